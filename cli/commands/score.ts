import { stat } from "node:fs/promises";
import { openNamed } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { Failure, problemsOf } from "../../core/errors.ts";
import { readLocal } from "../../core/io/mirror.ts";
import { FACET_NAMES } from "../../core/labels/scoring/label-scores.ts";
import { assertNotWithdrawn } from "../../core/release/read/open.ts";
import { filledLines } from "../../core/release/read/rows.ts";
import { type PairScores, scorePairs } from "../../core/release/score/pairs.ts";
import { type BadLines, type Coverage, readPredictions } from "../../core/release/score/predictions.ts";
import { scoreTurns, type TurnScores } from "../../core/release/score/turns.ts";
import { PREDICTORS, scoreUpdates, type UpdateScores } from "../../core/release/score/updates.ts";
import { counted, withInterval } from "../../core/report/numbers.ts";
import type { Split } from "../../schemas/common.ts";
import { columns, type OutputOptions, printResult } from "../output.ts";

const IDS_SHOWN = 5;
const LENGTH_TELLS =
  "A row of `observations` ends where its reader left. To report a score, use --table single_turns.";

type Options = OutputOptions & StoreOptions & { split?: Split | "all"; table: string; only?: string };

export async function run(reference: string, file: string, options: Options): Promise<void> {
  await assertFile(file);
  const only = options.only === undefined ? undefined : await idsIn(options.only);
  const release = await openNamed(reference, options);
  assertNotWithdrawn(release);
  const given = await readPredictions(() => readLocal(file), file).catch((error: unknown) => {
    throw error instanceof Failure ? new Failure(problemsOf(error, { file })) : error;
  });
  if (only && given.turns.size + given.pairs.size > 0)
    throw new Failure("bad_call", "--only is for predicted updates alone");
  const { split, table } = options;
  const [updateTable, turnTable] =
    table === "single_turns" ? (["state_updates", table] as const) : ([table, "observations"] as const);
  const updates =
    given.updates.size > 0 ? await scoreUpdates(release, given.updates, updateTable, split, only) : undefined;
  const turns = given.turns.size > 0 ? await scoreTurns(release, given.turns, turnTable, split) : {};
  const pairs = given.pairs.size > 0 ? await scorePairs(release, given.pairs, split) : undefined;
  const blocks = [
    ...(updates ? [updateLines(updates, release.name)] : []),
    ...Object.entries(turns).flatMap(([name, scores]) =>
      scores ? [turnLines(name, scores, release.name)] : [],
    ),
    ...(pairs ? [pairLines(pairs, release.name)] : []),
    ...(given.bad.count > 0 ? [badLines(given.bad)] : []),
  ];
  printResult(
    options,
    {
      effect: updates?.effect,
      exact: updates?.exact,
      release: release.name,
      ...updates,
      ...turns,
      pairs,
      bad_lines: given.bad,
    },
    blocks.flatMap((lines) => ["", ...lines]).slice(1),
  );
}

async function assertFile(file: string): Promise<void> {
  if (!(await stat(file).catch(() => undefined))?.isFile())
    throw new Failure("bad_call", `${file} is not a file`);
}

async function idsIn(file: string): Promise<Set<string>> {
  await assertFile(file);
  const ids = new Set<string>();
  for await (const { text } of filledLines(() => readLocal(file))) ids.add(text.trim());
  return ids;
}

function updateLines(result: UpdateScores, release: string): string[] {
  const { examples, splits, fitted_on, scores, effect, effects } = result;
  const rows = FACET_NAMES.map((facet) => [
    facet,
    ...PREDICTORS.map(
      (name) => `${scores[name][facet].accuracy.toFixed(3)} / ${scores[name][facet].macro_f1.toFixed(3)}`,
    ),
  ]);
  return [
    `${examples} examples of ${release} (${splits.join(", ")}); baselines fitted on ${fitted_on.join(", ")}`,
    ...columns([
      ["", ...PREDICTORS],
      [
        "effect",
        ...PREDICTORS.map((name) =>
          effects && effect.value !== null ? withInterval(effects[name], 2) : "-",
        ),
      ],
      ...rows,
    ]),
    effect.unmeasured
      ? `There is no \`effect\`: ${effect.unmeasured}.`
      : "Report `effect`: how much better the reader's next chapter is chosen, where no update is 0 and gold 1.",
    "The other rows are accuracy / macro-F1 against gold. `exact` needs the whole update to be right.",
    ...gaps(result),
  ];
}

function turnLines(name: string, scores: TurnScores, release: string): string[] {
  const { turns, splits, fitted_on, missing, predictions, baseline } = scores;
  const rows = Object.keys(predictions).map((figure) => [
    figure,
    ...[predictions, baseline].map((figures) => figures[figure]?.toFixed(3) ?? "-"),
  ]);
  return [
    `${turns} turns of ${release} (${splits.join(", ")}); baseline fitted on ${fitted_on.join(", ")}`,
    ...columns([[name, "predictions", "baseline"], ...rows]),
    ...(missing > 0 ? [`${missing} missing, and given the baseline's prediction`] : []),
    ...(name === "continue_next" && scores.table === "observations" ? [LENGTH_TELLS] : []),
    ...gaps({ ...scores, missing_ids: [] }),
  ];
}

function pairLines(scores: PairScores, release: string): string[] {
  const { pairs, splits, accuracy } = scores;
  return [
    `${pairs} pairs of ${release} (${splits.join(", ")}): accuracy ${accuracy.toFixed(3)}, against 0.5 by chance`,
    ...gaps(scores),
  ];
}

function badLines({ count, first }: BadLines): string[] {
  return [
    `${counted(count, "bad line")}, scored as missing:`,
    ...first.slice(0, IDS_SHOWN).map(({ line, message }) => `  line ${line}: ${message}`),
  ];
}

function gaps({ missing_ids, unknown_ids }: Coverage): string[] {
  return [
    ...listed(missing_ids, "missing, and counted as wrong"),
    ...listed(unknown_ids, "unknown in those splits, and not counted"),
  ];
}

function listed(ids: string[], what: string): string[] {
  if (ids.length === 0) return [];
  return [
    `${ids.length} ${what}: ${ids.slice(0, IDS_SHOWN).join(", ")}${ids.length > IDS_SHOWN ? " (--json lists all)" : ""}`,
  ];
}
