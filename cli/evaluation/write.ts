import { readFile } from "node:fs/promises";
import { openWritingArena, rowsOfWriters } from "../../api/arena.ts";
import { NOVELIST } from "../../api/paths.ts";
import { sha256 } from "../../core/digest.ts";
import { Failure } from "../../core/errors.ts";
import { WritingGame } from "../../core/loop/continuing/game.ts";
import {
  leadOf,
  passageLog,
  played,
  WRITING_SCORES,
  type WritingRow,
  type Writings,
} from "../../core/loop/continuing/scores.ts";
import { STANDING_NAMES, standingWritings } from "../../core/loop/continuing/standing.ts";
import { storiesPage } from "../../core/report/html/stories.tsx";
import { enter } from "../agent/entry.ts";
import { type Launch, launchOf } from "../agent/launch.ts";
import { columns, printResult, printWarning } from "../output.ts";
import { openReader, type ReaderWithModel, seat, withComments } from "./reader.ts";
import { leadLine, logLines, NOT_RUN, type Options, save, shown, YOURS } from "./shared.ts";

const HEADINGS = ["agent", "return", "gain", "personal", "craft", "copied"];
const LEGEND = [
  "return: the reader's total enjoyment. gain: less that of the author's own passages.",
  "personal: less that of what the same agent wrote for another reader.",
  "craft: how far it reads as a story, from 0 to 1. copied: the share that is in the release.",
  "Readers are simulated. Intervals are 95%, resampling novels and their readers.",
];

export async function evaluate(reference: string, options: Options): Promise<void> {
  const { readerEndpoint, readerName } = options;
  const byModel = readerEndpoint === undefined ? undefined : await openReader(readerEndpoint, readerName);
  await evaluateWith(reference, options, byModel).finally(() => byModel?.close());
}

async function evaluateWith(reference: string, options: Options, byModel?: ReaderWithModel): Promise<void> {
  const { against, writerEndpoint, writerModel } = options;
  // An agent inherits the environment.
  if (writerEndpoint) process.env.WRITER_ENDPOINT = writerEndpoint;
  if (writerModel) process.env.WRITER_MODEL = writerModel;
  const launch = await writerNamed(options.agent);
  const standing = STANDING_NAMES.find((name) => name === against);
  const otherLaunch = against === undefined || standing ? undefined : await writerNamed(against, true);
  const contest = await openWritingArena(reference, options);
  const { release, arena, readers } = contest;
  printWarning(contest.note);
  if (byModel) await seat(byModel, contest);
  const field = {
    ...contest,
    ...byModel?.hooks,
    game: (reader: number) => new WritingGame(arena, reader),
    server: writerEndpoint,
    setting: {
      perceiver: byModel?.identity,
      turns: arena.turns,
      writer_model: writerModel,
    },
  };
  const yours = await enter(field, launch, options);
  const gameOf = (reader: number): WritingGame => worded.get(reader) ?? played(arena, reader, yours.answers);
  const worded = new Map<number, WritingGame>();
  if (byModel) for (const reader of readers) worded.set(reader, await withComments(gameOf(reader), byModel));
  if (options.log !== undefined)
    await save(
      options.log,
      "--log",
      logLines(readers, (reader) => passageLog(gameOf(reader))),
    );
  const other = otherLaunch && (await enter(field, otherLaunch, { ...options, checkpoint: undefined }));

  const writers: [string, Writings][] = [[YOURS, yours.answers]];
  if (against && other) writers.push([against, other.answers]);
  const rows = await rowsOfWriters(contest, writers);
  const rival = other?.answers ?? (standing && standingWritings(arena, readers, standing));
  const comparison =
    against && rival ? { against, ...leadOf(arena, readers, yours.answers, rival) } : undefined;
  const table = [HEADINGS, ...rows.map(cellsOf)];
  if (options.page !== undefined) {
    const run = {
      release: release.name,
      agent: options.agent,
      table,
      legend: LEGEND,
      games: readers.map(gameOf),
    };
    await save(options.page, "--page", storiesPage(run));
  }
  const [{ name: _, ...own }, ...baselines] = rows;
  const result = {
    release: release.name,
    task: "write",
    agent: options.agent,
    split: options.split,
    language: options.language,
    turns: arena.turns,
    reader_model: options.readerModel,
    perceived_by: byModel?.name,
    writer_model: writerModel,
    resumed: yours.resumed,
    checkpoint: yours.checkpoint,
    ...own,
    baselines,
    comparison,
  };
  printResult(options, result, [
    ...columns(table),
    ...LEGEND,
    ...(comparison
      ? ["", leadLine(comparison.against, `return ${shown(comparison.return)}`, comparison)]
      : []),
    ...(yours.resumed === readers.length ? [NOT_RUN] : []),
  ]);
}

async function writerNamed(name: string, isRival = false): Promise<Launch> {
  if (name !== "novelist") return launchOf(name, ["novelist", ...(isRival ? STANDING_NAMES : [])]);
  if (process.env.WRITER_ENDPOINT)
    return { name, command: [process.execPath, NOVELIST], sha256: sha256(await readFile(NOVELIST)) };
  throw new Failure("bad_call", "the built-in writer needs a model", {
    hint: "Give --writer-endpoint a server's address or a GGUF file.",
  });
}

function cellsOf(row: WritingRow): string[] {
  return [
    row.name,
    ...WRITING_SCORES.map((score) => shown({ value: row[score], interval: row[`${score}_interval`] })),
  ];
}
