import type { Output, Split } from "../../schemas/common.ts";
import type { FileSettings } from "../../schemas/file-settings.ts";
import type { Fields } from "../io/formats/fields.ts";
import type { RecordSink, Refusal } from "../io/formats/records.ts";
import type { Store } from "../io/store/store.ts";
import type { Workspace } from "../io/store/workspace.ts";
import type { Layout, MergeInput, MergeResult, ParseInput, ParseResult } from "./parsed.ts";

/** What a part's records came to. */
export type Yield = Partial<Pick<ParseResult, "novels" | "partial" | "notes">>;

export type PartParser = RecordSink & {
  /** Called between batches of records, to write out what has gathered. */
  flush?(): Promise<void>;
  /** Is shown the records that are about to be quarantined, and may fail the file instead. */
  review?(refused: Refusal[]): void;
  finish(): Promise<Yield>;
};

/** The needed fields that no record of a file has, and what its records settle. */
export type Survey = Pick<Layout, "date_order"> & { lacks: string[] };

/** A record's person, if it has one, and its fields as they can be written to JSON and read again alike. */
export type PersonFinder = (fields: Fields) => { user?: string; fields: Fields };

/** One arrangement of columns that a kind of source comes in. */
export type Shape = {
  name: string;
  /** Columns without which it cannot be read. */
  needs: string[];
  /** Whatever else tells it from other shapes. The `shape` setting overrules this. */
  fits?(columns: string[]): boolean;
  /** For a shape whose fields may lie anywhere in a record, as the settings say. It replaces `needs` and `fits`. */
  mapped?: {
    fits(columns: string[], settings: FileSettings): boolean;
    survey(records: AsyncIterable<Fields>, settings: FileSettings): Promise<Survey>;
    people(settings: FileSettings, layout: Layout): PersonFinder;
    /** How to say where they lie. */
    hint: string;
  };
  /** Whose ids the file uses, judged by its columns and first records. */
  idSet?(columns: string[], sample: Fields[]): string;
  /** The file is one novel, so it is never cut into parts. */
  oneNovel?: true;
  /** Its records hold private notes, so quarantine keeps a bad one's position but not its content. */
  confidential?: true;
  /** Its records are only to be had under an agreement, so only a `granted` source may hold them. */
  grantedOnly?: true;
  open(input: ParseInput, workspace: Workspace): PartParser;
};

export type MergeFile = MergeInput["files"][number];

/** A source that passed the licence gate. Without `withText`, no row may hold its wording. */
export type MergedSource = { source_id: string; kind: string; withText: boolean; merged: Output };

export type TableRow = { table: string; split: Split; row: object };

type Basics = {
  /** The tables that it feeds. */
  yields: string[];
  /** Its files define tropes, in words that a licence may withhold. */
  defines?: true;
  /** How fast a dry run takes a function to parse it. */
  bytesASecond: number;
  /** For a kind whose parts give a `partial`: how those become rows. */
  partials?: {
    /** Joins one source's; by default end to end. `files` are distinct, in an order that the manifest has no say in. */
    merge?(files: MergeFile[], workspace: Workspace): Promise<MergeResult>;
    /** The rows that all the sources of this kind give together. They come in the order of their ids. */
    rows?(sources: MergedSource[], store: Store): AsyncIterable<TableRow>;
  };
};

/** A kind whose files are records. Its shapes are tried in order. */
export type RecordKind = Basics & {
  shapes: Shape[];
  /** The size from which a part is ended: some seconds of work, and far less than a task's memory. */
  partBytes: number;
  /** Its records are dealt out by person, in shares of about this much text, and a later stage makes the rows. */
  shareBytes?: number;
};

/** A kind whose files are each one text. */
export type TextKind = Basics & {
  parseText(text: string, input: ParseInput, workspace: Workspace): Promise<Yield>;
};

export type Kind = RecordKind | TextKind;

export function shapeOf(kind: RecordKind, layout: Layout): Shape {
  const shape = kind.shapes.find(({ name }) => name === layout.shape);
  if (!shape) throw new Error(`no shape is named ${layout.shape}`);
  return shape;
}

export async function joinPartials(files: MergeFile[], workspace: Workspace): Promise<MergeResult> {
  async function* all(): AsyncGenerator<Uint8Array> {
    for (const { key } of files.flatMap(({ partials }) => partials)) yield* workspace.store.read(key);
  }
  return { merged: await workspace.save("entries.jsonl", all()), notes: [] };
}
