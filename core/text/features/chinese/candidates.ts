import { Kernel } from "../../../kernel.ts";
import { loadUnits } from "../code-units.ts";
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

/** The kernel's memory holds the flags, and then the text. */
const TEXT_AT = FLAGS.byteLength;

const flagsAt = (offset: number): string =>
  `(i32.load8_u (i32.load16_u offset=${2 * offset} (local.get $at)))`;

/** Keeps the stretch of `length` characters if none of them is barred, and the next is one that follows subjects. */
const stretchOf = (length: number): string => `
  (local.set $seen (i32.or (local.get $seen) ${flagsAt(length - 1)}))
  (i32.store (local.get $out) (i32.add (local.get $stretch) (i32.const ${length - 2})))
  (local.set $out (i32.add (local.get $out) (i32.shl (i32.and
    (i32.eqz (i32.and (local.get $seen) (local.get $barred)))
    (i32.ne (i32.and ${flagsAt(length)} (i32.const ${AFTER_SUBJECT})) (i32.const 0))) (i32.const 2))))`;

/**
 * Lists the first two to four characters of each clause where they could be its subject, as `countVotes` takes them,
 * and gives their count. Each list is always written to, but moves on only for what is kept, so no branch is guessed.
 */
const SOURCE = `
(func (export "run") (param $end i32) (param $start i32) (param $stretches i32) (result i32)
  (local $at i32) (local $filled i32) (local $out i32) (local $afterBreak i32)
  (local $flags i32) (local $next i32) (local $seen i32) (local $barred i32) (local $stretch i32)
  (local.set $at (i32.const ${TEXT_AT}))
  (local.set $filled (local.get $start))
  (local.set $afterBreak (i32.const 1))
  (local.set $flags ${flagsAt(0)})
  ;; First the places that follow no Chinese character, and whose two characters may be in a name.
  (loop $nextUnit
    (i32.store (local.get $filled) (local.get $at))
    (local.set $next ${flagsAt(1)})
    (local.set $filled (i32.add (local.get $filled) (i32.shl (i32.and (local.get $afterBreak)
      (i32.eqz (i32.and (i32.or (local.get $flags) (local.get $next)) (i32.const ${NEVER})))) (i32.const 2))))
    (local.set $afterBreak (i32.shr_u (local.get $flags) (i32.const ${BREAK_SHIFT})))
    (local.set $flags (local.get $next))
    (br_if $nextUnit (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 2))) (local.get $end))))
  (local.set $out (local.get $stretches))
  (block $done
    (loop $nextStart
      (br_if $done (i32.ge_u (local.get $start) (local.get $filled)))
      (local.set $at (i32.load (local.get $start)))
      (local.set $stretch (i32.shl (i32.sub (local.get $at) (i32.const ${TEXT_AT})) (i32.const 1)))
      (local.set $seen ${flagsAt(0)})
      (local.set $barred
        (select (i32.const ${NEVER}) (i32.const ${NEVER | AFTER_SURNAME}) (i32.and (local.get $seen) (i32.const ${SURNAME}))))
      ${[2, 3, 4].map(stretchOf).join("")}
      (local.set $start (i32.add (local.get $start) (i32.const 4)))
      (br $nextStart)))
  (i32.shr_u (i32.sub (local.get $out) (local.get $stretches)) (i32.const 2)))`;

let kernel: Kernel | undefined;

export function hasSurname(name: string): boolean {
  return (FLAGS[name.charCodeAt(0)] & SURNAME) !== 0;
}

/** The words that most often open a clause as its subject, shortest first. */
export function nominate(text: string): string[] {
  kernel ??= new Kernel(SOURCE).holding(FLAGS);
  const { units, lists } = loadUnits(kernel, text, TEXT_AT, 2);
  const count = kernel.run(TEXT_AT + 2 * text.length, ...lists);
  return countVotes(units, new Int32Array(units.buffer, lists[1], count), MIN_VOTES)
    .map(({ start, end, count }) => ({ subject: text.slice(start, end), count }))
    .filter(({ subject }) => !isCommonWord(subject))
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_CANDIDATES)
    .map(({ subject }) => subject)
    .sort((a, b) => a.length - b.length);
}

function isCommonWord(word: string): boolean {
  const simple = simplify(word);
  return NOT_NAMES.has(simple) || DESCRIPTION.test(simple);
}
