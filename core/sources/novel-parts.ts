// The two objects that a part's novels are kept in. Facts are JSON lines. Text is a frame for each chapter:
// the frame's size, the number of strings and each one's length as 32-bit numbers, then the strings in UTF-16,
// which is how they lie in memory and so costs no more than a copy.
import type { Output } from "../../schemas/common.ts";
import type { ChapterText } from "../../schemas/novels.ts";
import { valuesOf } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import type { Sink, Workspace } from "../io/store/workspace.ts";
import { fingerprintOf } from "../text/shingles.ts";
import type { ParsedNovel, ParseResult } from "./parsed.ts";

const WORD = 4;

export type StoredNovel = ParsedNovel & { fingerprint: string };

export class NovelWriter {
  #sinks: { facts: Sink; text: Sink } | undefined;
  #facts: string[] = [];
  #chapters: ChapterText[] = [];
  #count = 0;

  /** `member` is the file or folder within a zip that the novels are of. It joins their names and locators. */
  constructor(
    private readonly workspace: Workspace,
    private readonly member?: string,
  ) {}

  add(about: Omit<ParsedNovel, "chapters">, chapters: (ChapterText & { locator: string })[]): void {
    const novel = { ...about, chapters: chapters.map(({ locator }) => ({ locator })) };
    this.#count++;
    const placed = this.member ? inMember(novel, this.member) : novel;
    this.#facts.push(`${JSON.stringify({ ...placed, fingerprint: fingerprintOf(chapters) })}\n`);
    for (const chapter of chapters) this.#chapters.push(chapter);
  }

  async flush(): Promise<void> {
    if (this.#facts.length === 0) return;
    this.#sinks ??= { facts: this.workspace.open("novels.jsonl"), text: this.workspace.open("text.bin") };
    await this.#sinks.facts.write(Buffer.from(this.#facts.splice(0).join("")));
    await this.#sinks.text.write(framesOf(this.#chapters.splice(0)));
  }

  async close(): Promise<ParseResult["novels"]> {
    await this.flush();
    if (!this.#sinks) return null;
    return {
      count: this.#count,
      facts: await this.#sinks.facts.close(),
      text: await this.#sinks.text.close(),
    };
  }
}

function inMember(novel: ParsedNovel, member: string): ParsedNovel {
  const placed = <T extends { locator: string }>(item: T): T => ({
    ...item,
    locator: `${member}, ${item.locator}`,
  });
  const name = novel.name ? `${member}/${novel.name}` : member;
  return { ...placed(novel), name, chapters: novel.chapters.map(placed) };
}

function framesOf(chapters: ChapterText[]): Buffer {
  const frames = chapters.map(({ title, paragraphs }) => [title, ...paragraphs]);
  const bytes = Buffer.allocUnsafe(frames.reduce((sum, strings) => sum + frameSize(strings), 0));
  let at = 0;
  for (const strings of frames) {
    at = bytes.writeUInt32LE(frameSize(strings), at);
    at = bytes.writeUInt32LE(strings.length, at);
    for (const { length } of strings) at = bytes.writeUInt32LE(length, at);
    at += bytes.write(strings.join(""), at, "utf16le");
  }
  return bytes;
}

function frameSize(strings: string[]): number {
  return strings.reduce((sum, { length }) => sum + WORD + 2 * length, 2 * WORD);
}

function chapterOf(frame: Buffer): ChapterText {
  const count = frame.readUInt32LE(WORD);
  const text = frame.toString("utf16le", WORD * (2 + count));
  let end = 0;
  const [title, ...paragraphs] = Array.from({ length: count }, (_, i) => {
    const start = end;
    end += frame.readUInt32LE(WORD * (2 + i));
    return text.slice(start, end);
  });
  return { title, paragraphs };
}

export function readParsedNovels(store: Store, facts: Output): AsyncGenerator<StoredNovel> {
  return valuesOf<StoredNovel>(store.read(facts.key));
}

/** The chapters of every novel of `facts`, in the same order. */
export async function* readChapterTexts(store: Store, text: Output): AsyncGenerator<ChapterText> {
  let held: Uint8Array[] = [];
  let [heldBytes, needed] = [0, WORD];
  for await (const chunk of store.read(text.key)) {
    held.push(chunk);
    heldBytes += chunk.length;
    if (heldBytes < needed) continue;
    let rest = Buffer.concat(held);
    for (;;) {
      needed = rest.length < WORD ? WORD : rest.readUInt32LE(0);
      if (rest.length < needed) break;
      yield chapterOf(rest.subarray(0, needed));
      rest = rest.subarray(needed);
    }
    [held, heldBytes] = [[rest], rest.length];
  }
}

export type NovelWithText = { novel: StoredNovel; texts: ChapterText[] };

/** A part's novels in order, one in memory at a time. */
export async function* readNovelsWithText(
  store: Store,
  part: { facts: Output; text: Output },
): AsyncGenerator<NovelWithText> {
  const chapters = readChapterTexts(store, part.text);
  try {
    for await (const novel of readParsedNovels(store, part.facts)) {
      const texts: ChapterText[] = [];
      for (const _ of novel.chapters) texts.push((await chapters.next()).value);
      yield { novel, texts };
    }
  } finally {
    await chapters.return(undefined);
  }
}
