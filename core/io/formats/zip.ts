import { isUtf8 } from "node:buffer";
import { Readable } from "node:stream";
import {
  configure,
  ERR_UNSAFE_FILENAME,
  type FileEntry,
  Reader,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { codeOf, Failure, messageOf, Transient } from "../../errors.ts";
import { collect } from "../store/objects.ts";
import type { Chunks, Range } from "../store/store.ts";
import { guessEncoding } from "./encoding-guess.ts";
import { FREE_EXPANSION_BYTES, MAX_EXPANSION, MAX_MEMBERS, MIB, tooManyMembers } from "./limits.ts";
import type { Member } from "./members.ts";

configure({ useWebWorkers: false });

const WINDOW_BYTES = 4 * MIB;
/** 1 January 1980, the first date that a zip can state. */
const NO_DATE = 0x21 << 16;

/** Reads ahead, so that many small files in a row do not each cost requests to the store. */
class RangeReader extends Reader<unknown> {
  #window: { start: number; bytes: Buffer } = { start: 0, bytes: Buffer.alloc(0) };

  constructor(
    private readonly read: (range: Range) => Chunks,
    size: number,
  ) {
    super(undefined);
    this.size = size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    const end = Math.min(this.size, start + length);
    if (end <= start) return new Uint8Array();
    let window = this.#window;
    if (start < window.start || end > window.start + window.bytes.length) {
      const ahead = Math.min(this.size, Math.max(end, start + WINDOW_BYTES));
      window = this.#window = { start, bytes: await collect(this.read({ start, end: ahead })) };
    }
    return new Uint8Array(window.bytes.subarray(start - window.start, end - window.start));
  }
}

/** How many more bytes a zip, with the EPUBs inside it, may come to. */
export type Allowance = { bytes: number };

export function allowanceFor(size: number): Allowance {
  return { bytes: Math.max(FREE_EXPANSION_BYTES, MAX_EXPANSION * size) };
}

/** Lists a zip's files. One that is larger than it says, or fails its checksum, fails when it is read. */
export async function openZip(
  read: (range: Range) => Chunks,
  size: number,
  allowance: Allowance,
): Promise<Member[]> {
  const entries: FileEntry[] = [];
  try {
    for await (const entry of new ZipReader(new RangeReader(read, size), {
      checkCrc32: true,
    }).getEntriesGenerator()) {
      if (entry.directory) continue;
      if (entries.push(entry) > MAX_MEMBERS) throw tooManyMembers();
      if (entry.symlink) throw leaves(entry.filename, "is a link");
      if (entry.encrypted)
        throw new Failure("bad_input", "the zip needs a password", {
          hint: "Unpack it, and list the folder.",
        });
      allowance.bytes -= entry.uncompressedSize;
      if (allowance.bytes < 0) throw bomb();
    }
  } catch (error) {
    if (messageOf(error) === ERR_UNSAFE_FILENAME)
      throw leaves((error as FileEntry).filename, "leaves the archive");
    throw explained(error, "the file starts like a zip, a workbook or an EPUB, but is cut short or damaged");
  }
  const names = await namesOf(entries);
  const twice = names.toSorted().find((name, i, sorted) => name === sorted[i - 1]);
  if (twice)
    throw new Failure("bad_input", `the zip has two files named ${twice}`, { hint: "Pack it again." });
  return entries.map((entry, i) => ({
    name: names[i],
    bytes: entry.uncompressedSize,
    read: () => inflated(entry),
  }));
}

/** Windows writes names in the machine's own encoding, and some of its tools with backslashes. */
async function namesOf(entries: FileEntry[]): Promise<string[]> {
  const legacy = entries.filter(({ filenameUTF8, rawFilename }) => !filenameUTF8 && !isUtf8(rawFilename));
  const sample = legacy.flatMap(({ rawFilename }) => [rawFilename, Buffer.from("\n")]);
  const guess = await guessEncoding(Readable.from(sample)).catch(() => undefined);
  const decoder = /gb18030|big5/.test(guess?.encoding ?? "") ? new TextDecoder(guess?.encoding) : undefined;
  const decoded = new Map(legacy.map((entry) => [entry, decoder?.decode(entry.rawFilename)]));
  return entries.map((entry) =>
    (decoded.get(entry) ?? entry.filename)
      .replaceAll("\\", "/")
      .replace(/^(?:\.\/)+/, "")
      .normalize(),
  );
}

async function* inflated(entry: FileEntry): AsyncGenerator<Uint8Array> {
  let fail = (_: unknown): void => undefined;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start(controller) {
      fail = (error) => controller.error(error);
    },
  });
  const done = entry.getData(writable);
  done.catch(fail);
  try {
    yield* readable;
    await done;
  } catch (error) {
    throw explained(error, "the zip's copy of a file cannot be unpacked");
  }
}

/** A zip whose bytes depend on nothing but the members' names, order and contents. */
export async function* packed(members: Member[]): AsyncGenerator<Uint8Array> {
  const options = { level: 0, rawLastModDate: NO_DATE, extendedTimestamp: false, dataDescriptor: false };
  const writer = new ZipWriter(new Uint8ArrayWriter(), options);
  for (const { name, read } of members)
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(await collect(read()))));
  yield await writer.close();
}

/** The store's own errors say nothing about the zip. */
function explained(error: unknown, what: string): unknown {
  if (error instanceof Failure || error instanceof Transient || /^E[A-Z]+$/.test(codeOf(error) ?? ""))
    return error;
  return new Failure("bad_input", `${what} (${messageOf(error)})`, {
    hint: "Get a whole copy. If `unzip -t` accepts this one, unpack it and list the folder.",
  });
}

function leaves(name: string, how: string): Failure {
  return new Failure("bad_input", `the zip's path ${JSON.stringify(name)} ${how}`, {
    hint: "If you trust it, pack the files themselves again, with relative paths.",
  });
}

function bomb(): Failure {
  return new Failure("limit_exceeded", `the zip unpacks to over ${MAX_EXPANSION} times its size`, {
    hint: "No real data does. If you trust the file, unpack it yourself and list the folder.",
  });
}
