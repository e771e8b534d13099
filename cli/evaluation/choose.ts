import { openArena } from "../../api/arena.ts";
import { inPairs, Match } from "../../core/loop/arena.ts";
import {
  ENTRANTS,
  entrantsLabelled,
  FEEDBACK_BLIND,
  labelOf,
  NO_UPDATE,
  type Played,
} from "../../core/loop/entrants.ts";
import { replay } from "../../core/loop/game.ts";
import { turnLog } from "../../core/loop/outside.ts";
import { Referee } from "../../core/loop/referee.ts";
import { Standings } from "../../core/loop/standings.ts";
import { MAIN, playAll, scorecards } from "../../core/loop/trials.ts";
import type { Answer } from "../../schemas/agent-protocol.ts";
import type { Gain } from "../../schemas/leaderboard.ts";
import { type Entry, enter } from "../agent/entry.ts";
import { launchOf } from "../agent/launch.ts";
import { columns, printResult, printWarning } from "../output.ts";
import { leadLine, logLines, NOT_RUN, type Options, save, shown, YOURS } from "./shared.ts";

/** Played on the same readers, for comparison. */
const RIVALS = entrantsLabelled(
  NO_UPDATE,
  "memory-only",
  "full-state-update + planner",
  "oracle",
  FEEDBACK_BLIND,
);
const OTHER = "the other agent";

const LEGEND =
  "personal: nDSTG over the same agent's picks for another reader. Intervals are 95%, resampling novels and their readers.";
const NO_RECAPS = "Your agent never set `recap`. Every built-in agent does, and gains much by it.";

export async function evaluate(reference: string, options: Options): Promise<void> {
  const { split, against, readerModel } = options;
  const launch = await launchOf(options.agent);
  const builtIn = ENTRANTS.find(
    (entrant) => labelOf(entrant).replaceAll(" ", "") === against?.replaceAll(" ", ""),
  );
  const otherLaunch =
    against === undefined || builtIn
      ? undefined
      : await launchOf(
          against,
          ENTRANTS.map((entrant) => labelOf(entrant).replaceAll(" ", "")),
        );
  const contest = await openArena(reference, options);
  printWarning(contest.note);
  const matchOf = (reader: number): Match => new Match(contest.arena, reader);
  const field = { ...contest, game: (reader: number) => new Referee(matchOf(reader)) };
  const yours = await enter(field, launch, options);
  const turnsOf = (reader: number): object[] => turnLog(matchOf(reader), yours.answers.get(reader) ?? []);
  if (options.log !== undefined) await save(options.log, "--log", logLines(contest.readers, turnsOf));
  const other = otherLaunch && (await enter(field, otherLaunch, { ...options, checkpoint: undefined }));

  const rivals = [...new Set([...RIVALS, builtIn ?? RIVALS[0]])];
  const standings = new Standings([{ name: OTHER, of: YOURS, over: builtIn ? labelOf(builtIn) : OTHER }]);
  const played = (match: Match): Record<string, Played> => ({
    ...playAll(match, rivals),
    [YOURS]: playedBy(yours, match),
    ...(other && { [OTHER]: playedBy(other, match) }),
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
    task: "choose",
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
    ...(comparison
      ? [
          "",
          leadLine(
            comparison.against,
            `return ${shown(comparison.return)}, nDSTG ${shown(comparison.ndstg)}`,
            comparison,
          ),
        ]
      : []),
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

function playedBy(entry: Entry<Answer>, match: Match): Played {
  const answers = entry.answers.get(match.number) ?? [];
  return { answers, tally: replay(new Referee(match), answers).tally() };
}

function gainRow(label: string, gain: Gain): string[] {
  const estimates = (["dstg", "ndstg", "personal_ndstg"] as const).map((name) =>
    shown({ value: gain[name], interval: gain[`${name}_interval`] }),
  );
  return [label, gain.return?.toFixed(2) ?? "-", ...estimates];
}
