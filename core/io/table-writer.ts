import { finished } from "node:stream/promises";
import { createGzip, type Gzip } from "node:zlib";
import * as z from "zod";
import { Count, Output, Sha256, Split } from "../../schemas/common.ts";
import { Meter } from "../digest.ts";
import type { Sink, Workspace } from "./store/workspace.ts";

/** Gzipped JSON lines that a task wrote, to become one file of a release. */
export const TablePart = Output.extend({
  table: z.string(),
  split: Split,
  rows: Count,
  content_sha256: Sha256,
});
export type TablePart = z.infer<typeof TablePart>;

type Piece = string | Uint8Array;

/** Rows are hashed and compressed in blocks of up to this many bytes. */
const BLOCK = 1 << 19;
/** The most bytes of UTF-8 that one UTF-16 code unit takes. */
const BYTES_PER_UNIT = 3;
const NEWLINE = 10;
export const GZIP_LEVEL = 4;

/**
 * Writes a task's rows as gzipped JSON lines, one part for each table and split that gets a row.
 * Await each call before making the next.
 */
export class TableWriter {
  readonly #files = new Map<string, SplitFile>();

  constructor(readonly workspace: Workspace) {}

  add(table: string, split: Split, row: object): Promise<void> {
    return this.addJson(table, split, JSON.stringify(row));
  }

  /** One row, whose JSON may come in pieces of text and of UTF-8. */
  addJson(table: string, split: Split, ...pieces: Piece[]): Promise<void> {
    const name = `${table}.${split}.jsonl.gz`;
    const file = this.#files.get(name) ?? new SplitFile(this.workspace.open(name), table, split);
    this.#files.set(name, file);
    return file.add(pieces);
  }

  /** By split, because the quality checks take readers in the order of the parts. */
  close(): Promise<TablePart[]> {
    const files = Split.options.flatMap((name) =>
      [...this.#files.values()].filter(({ split }) => split === name),
    );
    return Promise.all(files.map((file) => file.close()));
  }
}

class SplitFile {
  readonly #content = new Meter();
  readonly #gzip: Gzip = createGzip({ level: GZIP_LEVEL, chunkSize: 1 << 17 });
  readonly #compressed: Buffer[] = [];
  readonly #sink: Sink;
  readonly #block = Buffer.allocUnsafe(BLOCK);
  #filled = 0;
  #rows = 0;

  constructor(
    sink: Sink,
    readonly table: string,
    readonly split: Split,
  ) {
    this.#sink = sink;
    this.#gzip.on("data", (chunk: Buffer) => this.#compressed.push(chunk));
  }

  /** Each row is encoded on its own: joined, one Chinese row would make the whole block a slow two-byte string. */
  async add(pieces: Piece[]): Promise<void> {
    let most = 1;
    for (const piece of pieces) most += piece.length * (typeof piece === "string" ? BYTES_PER_UNIT : 1);
    this.#rows++;
    if (this.#filled + most > BLOCK) await this.#flush();
    if (most > BLOCK)
      return this.#compress(Buffer.concat([...pieces, "\n"].map((piece) => Buffer.from(piece))));
    for (const piece of pieces) {
      if (typeof piece === "string") this.#filled += this.#block.write(piece, this.#filled);
      else {
        this.#block.set(piece, this.#filled);
        this.#filled += piece.length;
      }
    }
    this.#block[this.#filled++] = NEWLINE;
  }

  async close(): Promise<TablePart> {
    await this.#flush();
    await finished(this.#gzip.end());
    await this.#drain();
    const { table, split } = this;
    return {
      ...(await this.#sink.close()),
      table,
      split,
      rows: this.#rows,
      content_sha256: this.#content.read().sha256,
    };
  }

  async #flush(): Promise<void> {
    await this.#compress(this.#block.subarray(0, this.#filled));
    this.#filled = 0;
  }

  async #compress(bytes: Buffer): Promise<void> {
    this.#content.add(bytes);
    await new Promise<void>((resolve, reject) => {
      this.#gzip.write(bytes, (error) => (error ? reject(error) : resolve()));
    });
    await this.#drain();
  }

  async #drain(): Promise<void> {
    if (this.#compressed.length > 0) await this.#sink.write(Buffer.concat(this.#compressed.splice(0)));
  }
}
