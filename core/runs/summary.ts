import type { Outcome } from "../../schemas/request.ts";

export type Summary = { headline: string; facts: string[][] };

/** What the command prints and the stack announces of a build that succeeded. `release` is its address. */
export function summaryOf(outcome: Outcome, release: string): Summary {
  const { dataset, version, novel_count, failed_checks, records_quarantined, doubtful_files } = outcome;
  const doubts = [
    records_quarantined > 0 && `records quarantined: ${records_quarantined}`,
    doubtful_files > 0 && `files with a doubtful split into chapters: ${doubtful_files}`,
    outcome.verdicts_missing && `questions on which the judge gave no verdict: ${outcome.verdicts_missing}`,
    failed_checks.length > 0 && `quality checks failing: ${failed_checks.join(", ")}`,
  ].filter(Boolean);
  const holds = `${novel_count} ${novel_count === 1 ? "novel" : "novels"}, ${outcome.trajectory_count} trajectories, ${outcome.state_update_example_count} state-update examples`;
  return {
    headline: outcome.unchanged ? `${dataset}@${version} is unchanged.` : `Released ${dataset}@${version}.`,
    facts: [
      ["release", release],
      ["holds", holds],
      ["report", `${release}/data_build_report.html`],
      ...(doubts.length > 0 ? [["look at", doubts.join("; ")]] : []),
      ["content digest", outcome.content_digest],
      ["release digest", outcome.release_digest],
    ],
  };
}
