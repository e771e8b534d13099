import * as z from "zod";
import { Count, Language, Output, Sha256 } from "../../schemas/common.ts";
import { DateOrder, FileSettings } from "../../schemas/file-settings.ts";
import { SYNTAXES } from "../io/formats/blocks.ts";
import { keys } from "../io/store/layout.ts";
import { sumOf } from "../math/numbers.ts";

/** A file in raw/. It names no source or licence, so that neither changes what is parsed. */
export const RawFile = z.object({
  kind: z.string(),
  name: z.string(),
  sha256: Sha256,
  bytes: Count,
  settings: FileSettings,
  /** Where it lies, if that is under personal/. `sha256` and `bytes` are then the stored copy's. */
  key: z.string().optional(),
});
export type RawFile = z.infer<typeof RawFile>;

/** Whether it is a copy from which people or old events have been erased. */
export function isRewritten({ key = "" }: RawFile): boolean {
  return key.startsWith(keys.rewritten(key.split("/")[1]));
}

/** Whether all of its records have been erased, which unlike an empty file is nobody's mistake. */
export function isEmptied(file: RawFile): boolean {
  return file.bytes === 0 && isRewritten(file);
}

/** How a file is written and what it holds, found once so that all of its parts are read alike. */
export const Layout = z.object({
  /** What the records mean: the name of one of the kind's shapes. */
  shape: z.string(),
  syntax: z.enum(SYNTAXES),
  gzip: z.boolean(),
  /** Of the raw file. Parts are always UTF-8. */
  encoding: z.string(),
  /** Between the fields of CSV; otherwise empty. */
  delimiter: z.string(),
  /** The header of CSV, in lower case with "_" between words; otherwise empty. */
  columns: z.array(z.string()),
  /** Files with the same `id_set` mean the same user or book by the same id. Empty where there are no ids. */
  id_set: z.string(),
  /** Of a log whose own dates settle it. */
  date_order: DateOrder.optional(),
  /** What was assumed about the file. The first part's result passes them on. */
  notes: z.array(z.string()),
});
export type Layout = z.infer<typeof Layout>;

/** For what is made of several files, and so has no syntax or encoding of its own. */
export function wholeLayout(shape: string, notes: string[]): Layout {
  return {
    shape,
    syntax: "text",
    gzip: false,
    encoding: "utf-8",
    delimiter: "",
    columns: [],
    id_set: "",
    notes,
  };
}

/** Whole records: the bytes from `start` up to `end` of one stored object. */
export const Part = z.object({
  index: Count,
  key: z.string(),
  start: Count,
  end: Count,
  /** Of those bytes alone. */
  sha256: Sha256,
  /** Where the part starts in the file's text, once that is inflated and in UTF-8. Lines count from 1. */
  line: Count,
  byte: Count,
  /** In a zip, the file or folder that the part is of. Positions are then that file's. */
  member: z.object({ name: z.string(), sha256: Sha256, layout: Layout }).optional(),
});
export type Part = z.infer<typeof Part>;

export const SplitResult = z.object({ layout: Layout, parts: z.array(Part) });
export type SplitResult = z.infer<typeof SplitResult>;

export const ParseInput = z.object({
  file: RawFile,
  layout: Layout,
  part: Part,
  /** For a kind with `shareBytes`: how many shares its people are dealt into, and what seeds the deal. */
  deal: z.object({ shares: z.int().positive(), salt: Count }).optional(),
});
export type ParseInput = z.infer<typeof ParseInput>;

/** One line of `ParseResult.novels.facts`. */
export const ParsedNovel = z.object({
  /** Tells apart the novels of one file; empty where the file is one novel. */
  name: z.string(),
  title: z.string(),
  author: z.string(),
  language: Language,
  complete: z.boolean(),
  locator: z.string(),
  chapters: z.array(z.object({ locator: z.string() })),
});
export type ParsedNovel = z.infer<typeof ParsedNovel>;

export const ParseResult = z.object({
  records_in: Count,
  records_kept: Count,
  records_quarantined: Count,
  /** Counts by reason. They are released, so a reason never quotes the file. */
  quarantine_reasons: z.record(z.string(), Count),
  /** The first few bad records with their positions, for the operator's eyes only. */
  quarantine_examples: z.array(z.string()),
  quarantine: Output.nullable(),
  /**
   * Doubts, such as an uneven chapter split. They are released, so a note never quotes the file.
   * Several parts may give the same note: a file's notes are the distinct ones.
   */
  notes: z.array(z.string()),
  novels: z.object({ count: Count, facts: Output, text: Output }).nullable(),
  /** Sums that the merge stage adds up. */
  partial: Output.nullable(),
});
export type ParseResult = z.infer<typeof ParseResult>;

/** All that was parsed from one source whose parts have a `partial`. */
export const MergeInput = z.object({
  kind: z.string(),
  files: z.array(z.object({ name: z.string(), sha256: Sha256, layout: Layout, partials: z.array(Output) })),
});
export type MergeInput = z.infer<typeof MergeInput>;

export const MergeResult = z.object({
  merged: Output,
  notes: z.array(z.string()),
  /** Of a kind with `shareBytes`: for each share, where its records lie. */
  shares: z.array(Output).optional(),
  /** Of a log: the `OtherEvents` that it has. */
  others: Output.optional(),
});
export type MergeResult = z.infer<typeof MergeResult>;

/** What a file's parts came to together. */
export type Totals = Omit<ParseResult, "quarantine" | "novels" | "partial">;

export const MAX_EXAMPLES = 5;

export function totalsOf(results: ParseResult[]): Totals {
  const reasons = [...new Set(results.flatMap((result) => Object.keys(result.quarantine_reasons)))].sort();
  return {
    records_in: sumOf(results, (result) => result.records_in),
    records_kept: sumOf(results, (result) => result.records_kept),
    records_quarantined: sumOf(results, (result) => result.records_quarantined),
    quarantine_reasons: Object.fromEntries(
      reasons.map((reason) => [reason, sumOf(results, (result) => result.quarantine_reasons[reason] ?? 0)]),
    ),
    quarantine_examples: results.flatMap((result) => result.quarantine_examples).slice(0, MAX_EXAMPLES),
    notes: [...new Set(results.flatMap((result) => result.notes))],
  };
}
