import { isAscii, isUtf8 } from "node:buffer";
import { Failure } from "../../errors.ts";
import { decodeSample } from "./encodings.ts";
import { LF } from "./positions.ts";
import { firstInvalidByte, tallyUtf8, withoutCutEdges } from "./utf8.ts";

const SAMPLE_BYTES = 1 << 18;

/** With fewer bad bytes than this, a file that fits no legacy encoding is taken for damaged UTF-8. */
const MANY_BAD_BYTES = 32;

/** Model-written: frequent characters and punctuation, simplified and traditional. */
const COMMON_CHINESE =
  /[，：！？的一是不了在人有我他她你这這个個们們中来來上大为為和国國到以说說时時要就出会會可也对對生能而子那得着著下自之年过過后後里道天心小么麼看好都然没沒第章回无無见見之曰]/g;

/** They make up about a third of Chinese prose, and about a hundredth of text that is wrongly decoded. */
const MIN_COMMON_SHARE = 0.12;
const MAX_KANA_SHARE = 0.35;

/** Letters and signs of western text. Those left out, such as ÿ, þ and Ã, are more often damage. */
const WESTERN =
  /[àáâãäåæçèéêëìíîïñòóôõöøùúûüßœÀÁÄÅÆÇÈÉÊËÍÎÑÓÔÖØÚÜŒ‘’‚“”„–—…•«»¡¿£€§©®™°±·´×½¼¾\u00a0\u00ad]/g;
const MIN_WESTERN_SHARE = 0.95;

/** Watches a file that states no encoding go by, to tell UTF-8, even if damaged, from a legacy encoding. */
export class EncodingSurvey {
  /** Lines that go beyond ASCII. */
  readonly #sample: Buffer[] = [];
  #sampleBytes = 0;
  #sawUtf8 = false;
  #bytes = 0;
  /** Where the first byte that is not UTF-8 lies, if the file has a legacy encoding. */
  firstBadByte: number | undefined;

  async *through(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      if (!this.#sawUtf8 && this.#sampleBytes < SAMPLE_BYTES && !isAscii(chunk)) this.#add(chunk);
      this.#bytes += chunk.length;
      yield chunk;
    }
  }

  #add(chunk: Buffer): void {
    const inner = withoutCutEdges(chunk);
    this.#sawUtf8 = this.#sampleBytes === 0 && !isAscii(inner) && isUtf8(inner);
    for (let at = 0; !this.#sawUtf8 && at < chunk.length && this.#sampleBytes < SAMPLE_BYTES; ) {
      const line = chunk.subarray(at, chunk.indexOf(LF, at) + 1 || chunk.length);
      at += line.length;
      if (isAscii(line)) continue;
      if (!isUtf8(line)) this.firstBadByte ??= this.#bytes + at - line.length + firstInvalidByte(line);
      this.#sample.push(Buffer.from(line));
      this.#sampleBytes += line.length;
    }
  }

  /** The legacy encoding of what went by, or undefined for UTF-8. It fails where it cannot tell which. */
  async legacyEncoding(): Promise<string | undefined> {
    const sample = Buffer.concat(this.#sample);
    const { valid, invalid } = tallyUtf8(sample);
    // Legacy Chinese has well-formed UTF-8 in it by chance, but several bad bytes for each such character.
    if (invalid <= valid) return undefined;
    const found = chineseEncoding(sample) ?? (valid * 50 < invalid ? westernEncoding(sample) : undefined);
    if (found || invalid < MANY_BAD_BYTES) return found;
    // In a bundle, a CommonJS module behind a dynamic import has nothing but `default`.
    const { default: chardet } = await import("chardet");
    const guess = chardet.detect(sample);
    throw new Failure("bad_input", "the file is not UTF-8, and its encoding cannot be told for certain", {
      hint: `Set \`encoding\`${guess ? ` (it may be ${guess.toLowerCase()})` : ""}, or save the file as UTF-8.`,
    });
  }
}

/** The share of the characters beyond ASCII that match. */
function shareOf(text: string, pattern: RegExp): number {
  const beyond = text.replace(/\p{ASCII}+/gu, "");
  return (beyond.match(pattern)?.length ?? 0) / Math.max(1, beyond.length);
}

function chineseEncoding(sample: Buffer): string | undefined {
  const [gb, big5] = ["gb18030", "big5"].map((name) => shareOf(decodeSample(sample, name), COMMON_CHINESE));
  if (Math.max(gb, big5) < Math.max(MIN_COMMON_SHARE, 3 * Math.min(gb, big5))) return undefined;
  // An accent and the letter after it can make one common character by chance, but not a run of them.
  if (!/[\x80-\xff]{6}/.test(sample.toString("latin1"))) return undefined;
  // EUC-JP has its kana where GB18030 does, and where Big5 has its commonest characters.
  if (shareOf(decodeSample(sample, "gb18030"), /[ぁ-ヶ]/g) > MAX_KANA_SHARE) return undefined;
  return gb > big5 ? "gb18030" : "big5";
}

function westernEncoding(sample: Buffer): string | undefined {
  // Other alphabets give whole words of accented letters, and Chinese punctuation gives "¡" and another sign.
  const text = decodeSample(sample, "windows-1252").replace(/[À-ÿ]{3,}|¡[¢-¾]/g, (run) =>
    "\ufffd".repeat(run.length),
  );
  return shareOf(text, WESTERN) >= MIN_WESTERN_SHARE ? "windows-1252" : undefined;
}
