import { BadRecord, BrokenSyntax } from "./faults.ts";
import { MAX_NESTING } from "./limits.ts";
import { INCOMPLETE, type Scanner, skipSpace } from "./scanner.ts";

const [QUOTE, COMMA, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('",\\[]{}');

const TOO_DEEP = `JSON nested over ${MAX_NESTING} deep`;

/** Scans what follows an array's "[". A record is one element with the "," or "]" after it. */
export function arrayScanner(bytes: Buffer, final: boolean): Scanner {
  return (start) => {
    const end = findAtTop(bytes, start, false);
    if (end === INCOMPLETE) {
      if (final) throw cutShort(skipSpace(bytes, start));
      return INCOMPLETE;
    }
    if (bytes[end] === COMMA) return end + 1;
    if (bytes[end] !== CLOSE_ARRAY) throw new BrokenSyntax('a "}" that closes nothing', end);
    const after = skipSpace(bytes, end + 1);
    if (after < bytes.length) throw new BrokenSyntax("more text after the end of the JSON array", after);
    return final ? bytes.length : INCOMPLETE;
  };
}

export function cutShort(offset: number): BrokenSyntax {
  return new BrokenSyntax("the JSON is cut short, or a quote or bracket is unclosed, in the record", offset);
}

/** Scans objects that follow one another. */
export function sequenceScanner(bytes: Buffer, final: boolean): Scanner {
  return (start) => {
    const end = findAtTop(bytes, start, true);
    if (end !== INCOMPLETE) return end + 1;
    return final ? bytes.length : INCOMPLETE;
  };
}

/** The next comma or closing bracket outside every value; with `orValueEnd`, a value's own last bracket too. */
function findAtTop(bytes: Buffer, start: number, orValueEnd: boolean): number {
  let depth = 0;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      at = closingQuote(bytes, at);
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      if (++depth > MAX_NESTING) throw new BrokenSyntax(TOO_DEEP, at, "limit_exceeded");
    } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      if (--depth < (orValueEnd ? 1 : 0)) return at;
    } else if (byte === COMMA && depth === 0) {
      return at;
    }
  }
  return INCOMPLETE;
}

/** The end of the bytes, if the string is not closed. */
function closingQuote(bytes: Buffer, open: number): number {
  for (let at = bytes.indexOf(QUOTE, open + 1); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) {
    let backslashes = 0;
    while (bytes[at - 1 - backslashes] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return bytes.length;
}

/** Lines are cut without a look inside them, so their nesting is checked one by one. */
export function assertShallow(line: string): void {
  let brackets = 0;
  for (const bracket of "[{") {
    for (
      let at = line.indexOf(bracket);
      at >= 0 && brackets <= MAX_NESTING;
      at = line.indexOf(bracket, at + 1)
    )
      brackets++;
  }
  if (brackets <= MAX_NESTING) return;
  try {
    findAtTop(Buffer.from(line), 0, true);
  } catch {
    throw new BadRecord(TOO_DEEP);
  }
}

const STRING_OR_KEY = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

/** Whether `text` has more keys than the `value` that it was parsed to. Of two equal keys, JSON.parse keeps the last. */
export function repeatsKey(text: string, value: object): boolean {
  let spare = -keysIn(value);
  for (let at = text.indexOf(":"); at >= 0; at = text.indexOf(":", at + 1))
    if (text.charCodeAt(at - 1) <= QUOTE) spare++;
  // Each key's colon follows a quote or a space, and few others do. So most texts need no closer look.
  return spare > 0 && [...text.matchAll(STRING_OR_KEY)].filter(([, colon]) => colon).length > keysIn(value);
}

function keysIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let keys = 0;
  if (Array.isArray(value)) for (const item of value) keys += keysIn(item);
  else for (const key in value) keys += 1 + keysIn((value as Record<string, unknown>)[key]);
  return keys;
}

/** A string, or else a field's whole number of 16 digits or more, or else what Python writes for NaN and infinity. */
const STRING_OR_ODD_NUMBER =
  /"[^"\\]*(?:\\.[^"\\]*)*"?|(?<=:\s{0,9})(\d{16,})(?=\s{0,99}[,}])|(NaN|-?Infinity)/g;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJsonExactly(text);
  }
}

/** Gives as strings the numbers that JSON.parse refuses or would round, as it does an id above 2^53. */
export function parseJsonExactly(text: string): unknown {
  try {
    return JSON.parse(
      text.replace(STRING_OR_ODD_NUMBER, (all, long, odd) => (long || odd ? `"${all}"` : all)),
    );
  } catch {
    throw new BadRecord("not valid JSON");
  }
}
