import type { FileSettings } from "../../../schemas/file-settings.ts";
import { Failure } from "../../errors.ts";
import { type Block, blocksOf } from "../../io/formats/blocks.ts";
import { evenChunks, skipBytes } from "../../io/formats/chunks.ts";
import { type Fields, usualColumns } from "../../io/formats/fields.ts";
import { SAMPLE_RECORDS } from "../../io/formats/limits.ts";
import { structureIn } from "../../io/formats/nested-values.ts";
import { advance, describePosition, START } from "../../io/formats/positions.ts";
import { type Refusal, readRecords } from "../../io/formats/records.ts";
import { csvReadings, jsonReading, type Reading } from "../../io/formats/sniff.ts";
import type { Chunks } from "../../io/store/store.ts";
import type { RecordKind, Shape, Survey } from "../kind.ts";
import type { Unnested } from "./nested.ts";

const SAMPLE_CHUNK_BYTES = 1 << 16;
const COLUMNS_SHOWN = 60;
/** A log may begin with thousands of events that lack its usual fields. */
const RECORDS_LISTED = 10_000;

const LINES: Reading = { syntax: "json_lines", delimiter: "", columns: [], start: 0, titleRows: 0 };

/** With `nested`, `reading` is that of its text and not of the file's. */
export type Recognised = {
  reading: Reading;
  shape: Shape;
  idSet: string;
  nested?: Unnested;
  settled?: Omit<Survey, "lacks">;
};
type Sampled = { sample: Fields[]; refused: Refusal[] };

/** Finds a file's syntax and shape from how it starts. `text` gives the file in UTF-8, and `head` its start. */
export async function recognise(
  kind: RecordKind,
  head: Buffer,
  text: () => Chunks,
  settings: FileSettings,
): Promise<Recognised> {
  const shapes = candidates(kind, settings.shape);
  const shapeWith = (columns: string[]): Shape | undefined =>
    shapes.find(({ needs, fits, mapped }) =>
      mapped
        ? mapped.fits(columns, settings)
        : needs.every((name) => columns.includes(name)) &&
          (settings.shape !== undefined || (fits?.(columns) ?? true)),
    );

  async function judge(reading: Reading, sampled: Sampled, all: () => Chunks): Promise<Recognised> {
    const columns = reading.syntax === "csv" ? reading.columns : columnsOfJson(sampled);
    // Most records of a log may lack its fields, so its survey decides.
    const shape = shapeWith(columns) ?? shapes.find(({ mapped }) => mapped);
    if (!shape) throw unknownShape(columns, shapes, "Check the source's `kind`.");
    const idSet = shape.idSet ? (settings.id_set ?? shape.idSet(columns, sampled.sample)) : "";
    if (!shape.mapped) return { reading, shape, idSet };
    const { lacks, date_order } = await shape.mapped.survey(recordsIn(reading, head, all()), settings);
    if (lacks.length > 0)
      throw unknownShape(await pathsIn(recordsIn(reading, head, all())), [{ ...shape, needs: lacks }], "");
    return { reading, shape, idSet, settled: date_order && { date_order } };
  }

  const reading = jsonReading(head) ?? findHeader(csvReadings(head, settings.delimiter), shapes, shapeWith);
  const sampling = firstRecords(reading, head, text());
  // A first record that is over the limit may be a whole document.
  const overLimit = (error: unknown): boolean => error instanceof Failure && error.code === "limit_exceeded";
  const mayNest =
    reading.syntax !== "csv" && (await sampling.then((it) => isWrapper(it, shapeWith), overLimit));
  const nested = mayNest && (await (await import("./nested.ts")).unnest(text, shapeWith));
  if (!nested) return judge(reading, await sampling, text);
  return { ...(await judge(LINES, await firstRecords(LINES, head, nested.text()), nested.text)), nested };
}

/** Whether what was taken for the first records of JSON may be a document around the real ones. */
function isWrapper({ sample, refused }: Sampled, shapeWith: (columns: string[]) => unknown): boolean {
  // A document with a record on each line passes for JSON lines of which most are damaged.
  if (refused.length > sample.length && /^\s*\{.*[[{,:]\s*$/s.test(refused[0].bytes.toString())) return true;
  if (shapeWith(usualColumns(sample.map(Object.keys)))) return false;
  return sample.length === 0 || sample.flatMap(Object.values).some((value) => value instanceof Object);
}

function candidates({ shapes }: RecordKind, setting: string | undefined): Shape[] {
  const named = shapes.filter(({ name }) => setting === undefined || name === setting);
  if (named.length > 0) return named;
  throw new Failure("bad_manifest", `\`shape\` is "${setting}", which this kind of source does not have`, {
    hint: `Use one of ${shapes.map(({ name }) => name).join(", ")}.`,
  });
}

function findHeader(
  readings: Reading[],
  shapes: Shape[],
  shapeWith: (columns: string[]) => unknown,
): Reading {
  const header = readings.find(({ columns }) => shapeWith(columns));
  if (!header) {
    const known = new Set(shapes.flatMap(({ needs }) => needs));
    const score = ({ columns }: Reading): number => columns.filter((name) => known.has(name)).length;
    const nearest = readings.toSorted(
      (a, b) => score(b) - score(a) || b.columns.length - a.columns.length,
    )[0];
    const hint =
      "Check the source's `kind`. JSON must have nothing above it, and CSV needs a header row; " +
      "`delimiter` and `shape` settle what is not detected.";
    throw unknownShape(nearest?.columns ?? [], shapes, hint);
  }
  // Of two columns for one permission, the second would hide a no in the first.
  const needed = [
    ...shapes.flatMap(({ needs }) => needs),
    ...header.columns.filter((name) => name.includes("may_")),
  ];
  const twice = needed.find((name) => header.columns.indexOf(name) !== header.columns.lastIndexOf(name));
  if (twice) {
    throw new Failure("bad_input", `the header has two columns named ${twice}`, {
      hint: "Rename or remove one.",
    });
  }
  return header;
}

function blocksIn(reading: Reading, head: Buffer, text: Chunks): AsyncIterable<Block> {
  const chunks = evenChunks(skipBytes(text, reading.start), SAMPLE_CHUNK_BYTES);
  return blocksOf(chunks, reading, advance(START, head.subarray(0, reading.start)));
}

async function* recordsIn(reading: Reading, head: Buffer, text: Chunks): AsyncGenerator<Fields> {
  const found: Fields[] = [];
  for await (const block of blocksIn(reading, head, text))
    for (const _ of readRecords(block, reading, { add: (fields) => found.push(fields) }))
      yield* found.splice(0);
}

/** The records' fields, and then those one step inside them. */
async function pathsIn(records: AsyncIterable<Fields>): Promise<string[]> {
  const sample: Fields[] = [];
  for await (const fields of records) if (sample.push(fields) === RECORDS_LISTED) break;
  const inner = sample.flatMap(Object.entries).flatMap(([name, value]) => {
    const held = typeof value === "string" ? structureIn(value) : value;
    const keys = Array.isArray(held)
      ? held.flatMap((item) => item?.key ?? [])
      : held instanceof Object
        ? Object.keys(held)
        : [];
    return keys.map((key) => `${name}.${key}`);
  });
  return [...new Set([...sample.flatMap(Object.keys), ...inner])];
}

async function firstRecords(reading: Reading, head: Buffer, text: Chunks): Promise<Sampled> {
  const sample: Fields[] = [];
  let refused: Refusal[] = [];
  for await (const block of blocksIn(reading, head, text)) {
    for (const progress of readRecords(block, reading, { add: (fields) => sample.push(fields) })) {
      refused = refused.concat(progress.refused);
    }
    const enough = sample.length > 0 && block.at.byte > head.length;
    if (enough || sample.length + refused.length >= SAMPLE_RECORDS) break;
  }
  return { sample: sample.slice(0, SAMPLE_RECORDS), refused };
}

function columnsOfJson({ sample, refused }: Sampled): string[] {
  if (sample.length === 0) {
    throw new Failure("bad_input", "the file has no usable record", {
      details: refused.slice(0, 3).map(({ at, reason }) => `${describePosition(at)}: ${reason}`),
      hint: "It should be a JSON array, or JSON lines with one object on each.",
    });
  }
  return usualColumns(sample.map(Object.keys));
}

function unknownShape(columns: string[], shapes: Shape[], hint: string): Failure {
  const found = columns.slice(0, COLUMNS_SHOWN).map((name) => name.slice(0, 40));
  return new Failure("bad_input", "the file has none of the shapes that this kind of source comes in", {
    details: [
      `found: ${found.join(", ") || "no columns"}${columns.length > COLUMNS_SHOWN ? ", …" : ""}`,
      ...shapes.map(({ name, needs }) => `shape ${name} needs: ${needs.join(", ")}`),
    ],
    hint: [shapes[0].mapped?.hint, hint].filter(Boolean).join(" "),
  });
}
