import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import * as z from "zod";
import { openModel } from "../../api/open-model.ts";
import type { StoreOptions } from "../../api/target.ts";
import { codeOf, Failure, problemsOf } from "../../core/errors.ts";
import { headOf } from "../../core/io/formats/chunks.ts";
import { inflate, isGzip } from "../../core/io/formats/gzip.ts";
import { readLocal } from "../../core/io/mirror.ts";
import type { Chunks } from "../../core/io/store/store.ts";
import { printable } from "../../core/problem-text.ts";
import { predictReading } from "../../core/readers/learned/predict.ts";
import { esus } from "../../core/readers/learned/predictor.ts";
import { exampleOf, rowOf } from "../../core/readers/learned/training/example.ts";
import { filledLines, tryRow } from "../../core/release/read/rows.ts";
import { LoggedReading } from "../../schemas/model.ts";
import { type OutputOptions, printResult } from "../output.ts";

const HINT =
  "Each line must be a row of `observations`: {trajectory_id, language, events: […]}, or of `single_turns`.";

const OneTurn = z.looseObject({ history: z.array(z.unknown()), turn: z.int(), chapter: z.looseObject({}) });

/** A reading, and the position of the first turn to print. A row of `single_turns` asks only for its last. */
const Row = z.unknown().transform((row, context) => {
  const { data: one } = OneTurn.safeParse(row);
  const { data: reading, error } = LoggedReading.safeParse(
    one ? { ...one, events: [...one.history, { ...one.chapter, turn: one.turn }] } : row,
  );
  if (reading) return { reading, first: one?.history.length ?? 0 };
  for (const { path, message } of error.issues) context.addIssue({ code: "custom", path, message });
  return z.NEVER;
});

type Options = OutputOptions & StoreOptions & { inputs?: boolean };

export async function run(reference: string, file: string, options: Options): Promise<void> {
  const found = await stat(file).catch(() => undefined);
  if (!found?.isFile()) throw new Failure("bad_call", `${file} is not a file`);
  const predictor = esus((await openModel(reference, options)).weights);
  const all: object[] = [];
  async function* lines(size: number): AsyncGenerator<string> {
    for await (const { reading, first } of readingsIn(file, size)) {
      const predictions = predictReading(predictor, reading);
      const turns = (options.inputs ? withInputs(predictions, reading) : predictions).slice(first);
      if (options.json) all.push(...turns);
      else yield turns.map((turn) => `${printable(JSON.stringify(turn))}\n`).join("");
    }
  }
  await pipeline(lines(found.size), process.stdout, { end: false }).catch((error: unknown) => {
    if (codeOf(error) === "EPIPE") return;
    throw error instanceof Failure ? new Failure(problemsOf(error, { file })) : error;
  });
  if (options.json) printResult(options, all, []);
}

async function* readingsIn(file: string, size: number): AsyncGenerator<z.infer<typeof Row>> {
  const gzipped = isGzip(await headOf(readLocal(file), 2));
  const open = (): Chunks => (gzipped ? inflate((range) => readLocal(file, range), size) : readLocal(file));
  let rows = 0;
  for await (const { text, number } of filledLines(open)) {
    const { row, fault = "" } = tryRow(text, Row);
    if (!row) throw new Failure("bad_input", fault, { line: number, hint: HINT });
    rows++;
    yield row;
  }
  if (rows === 0) throw new Failure("bad_input", "it holds no rows", { hint: HINT });
}

function withInputs(predictions: object[], reading: LoggedReading): object[] {
  const example = exampleOf(reading);
  return predictions.map((prediction, at) => ({
    ...prediction,
    inputs: { chapter: rowOf(example, example.chapters, at), feedback: rowOf(example, example.feedback, at) },
  }));
}
