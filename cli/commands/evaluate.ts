import { open } from "node:fs/promises";
import { openArena } from "../../api/arena.ts";
import type { StoreOptions } from "../../api/target.ts";
import { Failure, messageOf } from "../../core/errors.ts";
import { inPairs, Match } from "../../core/loop/arena.ts";
import {
  ENTRANTS,
  entrantsLabelled,
  FEEDBACK_BLIND,
  labelOf,
  NO_UPDATE,
  type Played,
} from "../../core/loop/entrants.ts";
import { turnLog } from "../../core/loop/outside.ts";
import { type Paired, Standings } from "../../core/loop/standings.ts";
import { MAIN, playAll, scorecards } from "../../core/loop/trials.ts";
import type { ReaderModelName } from "../../core/readers/readers.ts";
import { withInterval } from "../../core/report/numbers.ts";
import type { Split } from "../../schemas/common.ts";
import type { Estimate, Gain } from "../../schemas/leaderboard.ts";
import { type Contest, type Entry, enter } from "../agent/entry.ts";
import { launchOf } from "../agent/launch.ts";
import { columns, type OutputOptions, printResult, printWarning } from "../output.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;
const MAX_TIMEOUT_SECONDS = 86_400;

/** Played on the same readers, for comparison. */
const RIVALS = entrantsLabelled(
  NO_UPDATE,
  "memory-only",
  "full-state-update + planner",
  "oracle",
  FEEDBACK_BLIND,
);
const YOURS = "your agent";
const OTHER = "the other agent";

const LEGEND =
  "personal: nDSTG over the same agent's picks for another reader. Intervals are 95%, resampling novels and their readers.";
const NO_RECAPS = "Your agent never set `recap`. Every built-in agent does, and gains much by it.";
const NOT_RUN = "The agent was not run: all of this is from the checkpoint. --fresh runs it again.";

type Options = OutputOptions &
  StoreOptions & {
    agent: string;
    against?: string;
    split: Split | "all";
    readers?: number;
    readerModel: ReaderModelName;
    timeout?: number;
    checkpoint?: string;
    fresh?: boolean;
    log?: string;
  };

export async function run(reference: string, options: Options): Promise<void> {
  const { split, against, readerModel, timeout = DEFAULT_TIMEOUT_SECONDS } = options;
  if (!(timeout > 0 && timeout <= MAX_TIMEOUT_SECONDS)) {
    throw new Failure("bad_call", `--timeout must be above 0 and at most ${MAX_TIMEOUT_SECONDS} seconds`);
  }
  const launch = await launchOf(options.agent);
  const builtIn = ENTRANTS.find(
    (entrant) => labelOf(entrant).replaceAll(" ", "") === against?.replaceAll(" ", ""),
  );
  const otherLaunch = against === undefined || builtIn ? undefined : await launchOf(against);
  const contest = await openArena(reference, options);
  printWarning(contest.note);
  // An agent inherits the environment.
  delete process.env[contest.release.manifest.parameters.evaluation?.secret_seed_env ?? ""];
  const yours = await enter(contest, launch, { ...options, timeout });
  if (options.log !== undefined) await writeLog(options.log, contest, yours);
  const other =
    against && otherLaunch
      ? await enter(contest, otherLaunch, { agent: against, readerModel, timeout, fresh: options.fresh })
      : undefined;

  const rivals = [...new Set([...RIVALS, builtIn ?? RIVALS[0]])];
  const standings = new Standings([{ name: OTHER, of: YOURS, over: builtIn ? labelOf(builtIn) : OTHER }]);
  const played = (match: Match): Record<string, Played> => ({
    ...playAll(match, rivals),
    [YOURS]: yours.finished.get(match.number) as Played,
    ...(other && { [OTHER]: other.finished.get(match.number) as Played }),
  });
  for (const pair of inPairs(contest.readers))
    for (const card of scorecards(MAIN, contest.arena, pair, played)) standings.add(card);
  const standing = standings.standing(YOURS);
  const baselines = rivals.map(({ name, planner }) => ({
    name,
    planner,
    ...standings.gain(labelOf({ name, planner })),
  }));
  const comparison = against === undefined ? undefined : { against, ...standings.paired(OTHER) };
  const result = {
    release: contest.release.name,
    agent: options.agent,
    split,
    reader_model: readerModel,
    resumed: yours.resumed,
    checkpoint: yours.checkpoint,
    ...standing,
    baselines,
    comparison,
  };
  printResult(options, result, [
    ...columns([
      ["agent", "return", "DSTG", "nDSTG", "personal"],
      gainRow(YOURS, standing),
      ...(against && other ? [gainRow(against, standings.gain(OTHER))] : []),
      ...baselines.map((rival) => gainRow(labelOf(rival), rival)),
    ]),
    LEGEND,
    ...(comparison ? ["", comparisonLine(comparison)] : []),
    "",
    ...columns(
      Object.entries(standing.metrics).map(([metric, { value }]) => [
        metric,
        value?.toFixed(3) ?? "not measured",
      ]),
    ),
    ...(standing.metrics.recap_rate.value === 0 ? [NO_RECAPS] : []),
    ...(yours.resumed === contest.readers.length ? [NOT_RUN] : []),
  ]);
}

async function writeLog(path: string, { arena, readers }: Contest, { finished }: Entry): Promise<void> {
  const file = await open(path, "w").catch((error: unknown) => {
    throw new Failure("bad_call", messageOf(error), {
      hint: "Name another file with --log. No answer is lost.",
    });
  });
  try {
    for (const reader of readers) {
      const turns = turnLog(new Match(arena, reader), finished.get(reader)?.answers ?? []);
      await file.appendFile(turns.map((turn) => `${JSON.stringify(turn)}\n`).join(""));
    }
  } finally {
    await file.close();
  }
}

function shown(estimate: Estimate): string {
  return estimate.value === null ? "-" : withInterval(estimate, 2);
}

function gainRow(label: string, gain: Gain): string[] {
  const estimates = (["dstg", "ndstg", "personal_ndstg"] as const).map((name) =>
    shown({ value: gain[name], interval: gain[`${name}_interval`] }),
  );
  return [label, gain.return?.toFixed(2) ?? "-", ...estimates];
}

function comparisonLine({
  against,
  return: lead,
  ndstg,
  wins,
  losses,
}: Paired & { against: string }): string {
  const [won, lost] = [wins, losses].map((share) => Math.round(100 * (share ?? 0)));
  return `Less ${against}, reader by reader: return ${shown(lead)}, nDSTG ${shown(ndstg)}; ahead with ${won}% of readers, behind with ${lost}%`;
}
