// For files that state no encoding.
import { isAscii, isUtf8 } from "node:buffer";
import { Failure } from "../../errors.ts";
import type { Chunks } from "../store/store.ts";
import { evenChunks } from "./chunks.ts";
import { UTF8 } from "./encodings.ts";
import { MIB } from "./limits.ts";
import { firstInvalidByte } from "./utf8.ts";

const SAMPLE_BYTES = 1 << 18;

/** With fewer bad bytes than this, a file that fits no other encoding is taken for damaged UTF-8. */
const MANY_BAD_BYTES = 32;

/** What Windows-1252 makes of other text: words of accents, Chinese punctuation, and signs rare in prose. */
const NOT_WESTERN =
  /[À-ÿ]{3,}|¡[¢-¾]|[ÂÃÌÏÐÒÕÙÛÝÞðýþÿ\x81\x83\x86-\x8b\x8d-\x90\x98\x9a\x9b\x9d-\x9f¤-¦¨ª¬¯²³µ¶¸-º÷]/g;

export class EncodingInDoubt extends Failure {}

/** Passes a file on, unless its first chunk that goes beyond ASCII is not plainly UTF-8. */
export async function* whileUtf8(chunks: Chunks): AsyncGenerator<Buffer> {
  let settled = false;
  for await (const chunk of evenChunks(chunks, MIB)) {
    if (!settled && !isAscii(chunk)) {
      if (!isUtf8(chunk)) throw new EncodingInDoubt("bad_input", "the file may not be UTF-8");
      settled = true;
    }
    yield chunk;
  }
}

export async function guessEncoding(chunks: Chunks): Promise<{ encoding: string; notes: string[] }> {
  const { sample, firstBadByte } = await linesBeyondAscii(chunks);
  const bytes = Buffer.from(sample, "latin1");
  const [bad, good] = [/\ufffd/g, /[^\p{ASCII}\ufffd]/gu].map((pattern) => count(bytes.toString(), pattern));
  // Legacy Chinese has well-formed UTF-8 in it by chance, but several bad bytes for each such character.
  if (bad <= good) return { encoding: UTF8, notes: [] };

  // In a bundle, a CommonJS module behind a dynamic import has nothing but `default`.
  const { default: chardet } = await import("chardet");
  // It passes over Chinese of up to ten characters, so a short sample is repeated.
  const guess = chardet.detect(Buffer.alloc(Math.max(bytes.length, 4096), bytes))?.toLowerCase() ?? UTF8;
  // An accent and the letter after it can pass for one Chinese character, but not for a run of them.
  const chinese = ["gb18030", "big5"].includes(guess) && /[\x80-\xff]{6}/.test(sample);
  // chardet judges western text by its ASCII words: it finds none among numbers, and passes any bytes among words.
  const western = 50 * good < bad && 20 * count(sample, NOT_WESTERN) <= bad;
  const encoding = chinese ? guess : "windows-1252";
  const note = `Byte ${firstBadByte} is not UTF-8, and the file was read as ${encoding} (\`encoding\` overrides that).`;
  if (chinese || western) return { encoding, notes: [note] };
  if (bad < MANY_BAD_BYTES) return { encoding: UTF8, notes: [] };
  throw new Failure("bad_input", "the file is not UTF-8, and its encoding cannot be told for certain", {
    hint: `Set \`encoding\`${/1252|8859-1|utf-8|ascii/.test(guess) ? "" : ` (it may be ${guess})`}, or save the file as UTF-8.`,
  });
}

/** `sample` has one character for each byte. */
async function linesBeyondAscii(chunks: Chunks): Promise<{ sample: string; firstBadByte: number }> {
  let [sample, firstBadByte, offset] = ["", -1, 0];
  for await (const chunk of evenChunks(chunks, MIB)) {
    if (firstBadByte < 0 && !isUtf8(chunk)) firstBadByte = offset + firstInvalidByte(chunk);
    const lines = isAscii(chunk) ? [] : chunk.toString("latin1").split(/^/m);
    sample += lines.filter((line) => /[\x80-\xff]/.test(line)).join("");
    if (sample.length >= SAMPLE_BYTES) break;
    offset += chunk.length;
  }
  return { sample, firstBadByte };
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.join("").length ?? 0;
}
