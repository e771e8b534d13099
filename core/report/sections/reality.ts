// How the simulator compares with people. The card and the build report share this.
import type { Comparison, LearnerOrder, Reality, TasteGain } from "../../../schemas/reality.ts";
import type { Contents } from "../contents.ts";
import { type Block, type Grid, heading, paragraph, type Section, table } from "../model.ts";
import { count, counted, percent, withInterval } from "../numbers.ts";

const LIMITS =
  "People rate books that they chose, whole and from memory. So this shows nothing about what happens within a " +
  "book: trust, fatigue, hooks, comments, dwell or leaving. Nor does it test which tastes are common.";

export function realitySentence(reality: Reality): string {
  const { taste_gain, compared, fitted } = reality;
  const scope = `${counted(reality.ratings, "rating")} of ${counted(reality.matched_novels, "novel")} here, by ${count(reality.people)} people`;
  if (taste_gain.people === null)
    return `There are ${scope}, but too few rated enough novels to measure their tastes.`;
  const whom =
    fitted.length > 0 ? `the ${count(compared.people)} people who were kept out of the fit` : "people";
  const before = fitted.length > 0 ? ` (${share(taste_gain.unfitted)} before the fit)` : "";
  return (
    `In ${scope}, a personal taste for the text's features explains ${share(taste_gain.people)} of what person and ` +
    `book leave unexplained for ${whom}, and ${share(taste_gain.simulated)} for simulated readers${before}.`
  );
}

export function realitySections({ reality }: Contents): Section[] {
  if (!reality) return [];
  const blocks = [
    paragraph(realitySentence(reality)),
    { kind: "notice", text: LIMITS } as const,
    paragraph(
      "Each person has a simulated twin who reads the same novels and rates each by its chapters' mean utility. " +
        "Brackets hold 95% intervals from resampling people, and n/a stands for fewer than ten people or nothing to measure.",
    ),
    ...differences(reality),
    ...gains(reality),
    ...learners(reality),
    ...learnedBlocks(reality),
    ...fittedBlocks(reality),
  ];
  return [{ title: "Reality check", blocks }];
}

function differences(reality: Reality): Block[] {
  const { agreement, variance } = reality;
  return [
    heading("Do readers differ as much?"),
    comparisons(reality, [
      ["Two readers put two novels in the same order", agreement],
      ["Variance due to the person", variance.person],
      ["Variance due to the book", variance.book],
      ["The rest: taste and noise", variance.rest],
    ]),
  ];
}

function gains(reality: Reality): Block[] {
  const points = [
    ...reality.taste_curve.map((gain) => ({ label: `After ${gain.after} ratings`, gain })),
    { label: "After all other ratings", gain: reality.taste_gain },
  ];
  const rows = [
    ...points.map(({ label, gain }): [string, TasteGain] => [label, gain]),
    ...points.map(({ label, gain }): [string, TasteGain] => [`${label}, held out by author`, gain.by_author]),
  ];
  const { columns, rows: cells } = comparisons(reality, rows);
  return [
    heading("Do the features carry taste?"),
    paragraph(
      "The share of held-out squared error that a personal model removes, beyond the book's mean and the person's bias.",
    ),
    table(
      [...columns, ">People, features shuffled"],
      cells.map((row, at) => [...row, share(rows[at][1].shuffled)]),
    ),
  ];
}

function learners(reality: Reality): Block[] {
  const { learners } = reality;
  const rowsOf = ({ agents }: LearnerOrder, note: string): [string, Comparison][] =>
    agents.map((agent) => [agent.name + note, agent]);
  const tau = (order: LearnerOrder): string =>
    withInterval({ value: order.kendall_tau, interval: order.kendall_tau_interval }, 2);
  return [
    heading("Does the order of learners hold?"),
    paragraph(
      "Each learner is shown five of a reader's ratings. This is the share of pairs of their other novels that it then " +
        `orders rightly; chance is 50%. Kendall's τ between the two orders of learners is ${tau(learners)}, and ` +
        `${tau(learners.by_author)} held out by author.`,
    ),
    comparisons(reality, [...rowsOf(learners, ""), ...rowsOf(learners.by_author, ", held out by author")]),
  ];
}

function learnedBlocks({ learned_reader }: Reality): Block[] {
  if (!learned_reader) return [];
  const { trained_on, tested_on, rating_nll, gain_from_simulated } = learned_reader;
  const shown = (nll: typeof gain_from_simulated): string => withInterval(nll, 3);
  return [
    heading("Does the learned reader predict people?"),
    paragraph(
      `Trained on ${count(trained_on)} people and tested on ${count(tested_on)} others. Training on simulated readers first ` +
        `lowers the NLL of a rating by ${shown(gain_from_simulated)}.`,
    ),
    table(
      ["Model", ">NLL"],
      Object.entries(rating_nll).map(([name, nll]) => [{ code: name }, shown(nll)]),
    ),
  ];
}

function fittedBlocks({ fitted }: Reality): Block[] {
  if (fitted.length === 0)
    return [paragraph("Taste and noise were not fitted to these ratings, and remain assumed.")];
  const rows = fitted.map(({ name, value, source }) => [{ code: name }, String(value), source]);
  return [heading("Fitted on the other people"), table(["Parameter", ">Value", "Source"], rows)];
}

function comparisons({ fitted }: Reality, rows: [string, Comparison][]): Grid {
  const ifFitted = (cell: string): string[] => (fitted.length > 0 ? [cell] : []);
  return table(
    ["Measure", ">Based on", ">People", ">Simulated", ...ifFitted(">Before the fit")],
    rows.map(([label, one]) => [
      label,
      one.based_on === null ? "n/a" : count(one.based_on),
      withInterval({ value: one.people, interval: one.people_interval }, share),
      withInterval({ value: one.simulated, interval: one.simulated_interval }, share),
      ...ifFitted(share(one.unfitted)),
    ]),
  );
}

function share(value: number | null): string {
  return value === null ? "n/a" : percent(value);
}
