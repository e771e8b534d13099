import { listBits, roomForPositions } from "../code-units.ts";
import { splitWords } from "../tally.ts";
import { flagTable, isHan, simplify } from "./characters.ts";
import * as words from "./name-words.ts";
import { countVotes } from "./votes.ts";

// Assumed, then checked by reading the names found in the classics.
const MIN_VOTES = 2;
const MAX_CANDIDATES = 400;

const NEVER = 1;
const AFTER_SURNAME = 2;
const SURNAME = 4;
const AFTER_SUBJECT = 8;
const BREAK_SHIFT = 4;
/** Anything but a Chinese character. */
const BREAK = 1 << BREAK_SHIFT;
const FLAGS = flagTable([
  [NEVER, words.NEVER_IN_NAMES],
  [AFTER_SURNAME, words.ONLY_AFTER_SURNAMES],
  [SURNAME, words.SURNAMES],
  [AFTER_SUBJECT, words.AFTER_SUBJECTS],
]).map((flags, code) => (isHan(code) ? flags : NEVER | BREAK));

const NOT_NAMES = new Set(splitWords(words.NOT_NAMES));
const DESCRIPTION = new RegExp(`(?:${splitWords(words.DESCRIBING_ENDINGS).join("|")})$`);

export function hasSurname(name: string): boolean {
  return (FLAGS[name.charCodeAt(0)] & SURNAME) !== 0;
}

/** The words that most often open a clause as its subject, shortest first. `units` are those of `text`. */
export function nominate(text: string, units: Uint16Array): string[] {
  return countVotes(units, subjects(units, clauseStarts(units, text.length)), MIN_VOTES)
    .map(({ start, end, count }) => ({ subject: text.slice(start, end), count }))
    .filter(({ subject }) => !isCommonWord(subject))
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_CANDIDATES)
    .map(({ subject }) => subject)
    .sort((a, b) => a.length - b.length);
}

let room = new Int32Array(0);

/** The first two to four characters of each clause, where they could be its subject, as `countVotes` takes them. */
function subjects(units: Uint16Array, starts: Int32Array): Int32Array {
  if (room.length <= 3 * starts.length) room = new Int32Array(3 * starts.length + 1);
  const [table, stretches] = [FLAGS, room];
  let count = 0;
  // Nothing branches on a character, for speed.
  for (let index = 0; index < starts.length; index++) {
    const start = starts[index];
    let flags = table[units[start]];
    const barred = NEVER | (AFTER_SURNAME & (((flags & SURNAME) - 1) >> 31));
    let seen = flags | table[units[start + 1]];
    for (let beyondTwo = 0; beyondTwo < 3; beyondTwo++) {
      flags = table[units[start + 2 + beyondTwo]];
      stretches[count] = (start << 2) | beyondTwo;
      count += (((seen & barred) - 1) & (0 - (flags & AFTER_SUBJECT))) >>> 31;
      seen |= flags;
    }
  }
  return stretches.subarray(0, count);
}

/** The positions that follow no Chinese character and could start a name. */
function clauseStarts(units: Uint16Array, length: number): Int32Array {
  // Locals, as the bundler turns a module's constants into variables, which are slower to read.
  const [table, never, breakShift] = [FLAGS, NEVER, BREAK_SHIFT];
  const starts = roomForPositions(length);
  let count = 0;
  let afterBreak = 1;
  let flags = table[units[0]];
  for (let first = 0; first < length; first += 32) {
    let bits = 0;
    for (let at = first, stop = Math.min(length, first + 32); at < stop; at++) {
      const next = table[units[at + 1]];
      bits |= (afterBreak & ~(flags | next) & never) << at;
      afterBreak = flags >> breakShift;
      flags = next;
    }
    count = listBits(bits, first, starts, count);
  }
  return starts.subarray(0, count);
}

function isCommonWord(word: string): boolean {
  const simple = simplify(word);
  return NOT_NAMES.has(simple) || DESCRIPTION.test(simple);
}
