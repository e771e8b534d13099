import { codeUnits } from "../../code-units.ts";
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
/** Anything but a Chinese character. */
const BREAK = 16;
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

/** The words that most often open a clause as its subject, shortest first. */
export function nominate(text: string): string[] {
  const units = codeUnits(text);
  return countVotes(units, subjectsIn(units, text.length), MIN_VOTES)
    .map(({ start, end, count }) => ({ subject: text.slice(start, end), count }))
    .filter(({ subject }) => !isCommonWord(subject))
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_CANDIDATES)
    .map(({ subject }) => subject)
    .sort((a, b) => a.length - b.length);
}

/** The first two to four characters of each clause where they could be its subject, as `countVotes` takes them. */
function subjectsIn(units: Uint16Array, length: number): Int32Array {
  const table = FLAGS;
  const stretches: number[] = [];
  for (const start of clauseStarts(units, length)) {
    const first = table[units[start]];
    const barred = first & SURNAME ? NEVER : NEVER | AFTER_SURNAME;
    if (first & barred) continue;
    for (let size = 2; size <= 4 && !(table[units[start + size - 1]] & barred); size++) {
      if (table[units[start + size]] & AFTER_SUBJECT) stretches.push(4 * start + size - 2);
    }
  }
  return Int32Array.from(stretches);
}

let starts = new Int32Array(0);

/** Each position is written, and kept by moving on, as a branch would often be guessed wrong. */
function clauseStarts(units: Uint16Array, length: number): Int32Array {
  if (starts.length < length) starts = new Int32Array(length);
  const [table, own, isBreak] = [FLAGS, starts, BREAK];
  let count = 0;
  for (let at = 0, before = isBreak; at < length; before = table[units[at++]]) {
    own[count] = at;
    count += -(before & isBreak) >>> 31;
  }
  return own.subarray(0, count);
}

function isCommonWord(word: string): boolean {
  const simple = simplify(word);
  return NOT_NAMES.has(simple) || DESCRIPTION.test(simple);
}
