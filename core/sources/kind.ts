import type { Fields } from "../io/formats/fields.ts";
import type { RecordSink } from "../io/formats/records.ts";
import type { Workspace } from "../io/store/workspace.ts";
import type { Layout, MergeInput, MergeResult, ParseInput, ParseResult } from "./parsed.ts";

/** What a part's records came to. */
export type Yield = Partial<Pick<ParseResult, "novels" | "partial" | "notes">>;

export type PartParser = RecordSink & {
  /** Called between batches of records, to write out what has gathered. */
  flush?(): Promise<void>;
  finish(): Promise<Yield>;
};

/** One arrangement of columns that a kind of source comes in. */
export type Shape = {
  name: string;
  /** Columns without which it cannot be read. */
  needs: string[];
  /** Whatever else tells it from other shapes. The `shape` setting overrules this. */
  fits?(columns: string[]): boolean;
  /** Whose ids the file uses, judged by its columns and first records. */
  idSet?(columns: string[], sample: Fields[]): string;
  /** The file is one novel, so it is never cut into parts. */
  oneNovel?: true;
  /** Its records hold private notes, so quarantine keeps a bad one's position but not its content. */
  confidential?: true;
  open(input: ParseInput, workspace: Workspace): PartParser;
};

export type MergeFile = MergeInput["files"][number];

/** A kind whose files are records. Its shapes are tried in order. */
export type RecordKind = {
  shapes: Shape[];
  /** The size from which a part is ended: some seconds of work, and far less than a task's memory. */
  partBytes: number;
  /** `files` are distinct, and in an order that the manifest has no say in. */
  merge?(files: MergeFile[], workspace: Workspace): Promise<MergeResult>;
};

/** A kind whose files are each one text. */
export type TextKind = {
  parseText(text: string, input: ParseInput, workspace: Workspace): Promise<Yield>;
};

export type Kind = RecordKind | TextKind;

export function shapeOf(kind: RecordKind, layout: Layout): Shape {
  const shape = kind.shapes.find(({ name }) => name === layout.shape);
  if (!shape) throw new Error(`no shape is named ${layout.shape}`);
  return shape;
}
