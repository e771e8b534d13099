import { Kernel } from "../../kernel.ts";

/** What each byte may be, as bits of a table at the start of memory. The text follows it. */
const [ESCAPES_ITSELF, ESCAPES_CONTROL, HEX, LETTER, STARTS_PRINTABLE] = [1, 2, 4, 8, 16];
const CLASSES = [/["\\/]/, /[bfnrt]/, /[\da-f]/i, /[a-z]/i, /[2-7]/];
const TEXT_AT = 256;

const is = (kind: number, offset: number): string =>
  `(i32.and (i32.load8_u (i32.load8_u offset=${offset} (local.get $at))) (i32.const ${kind}))`;
const skip = (bytes: number): string => `(local.set $at (i32.add (local.get $at) (i32.const ${bytes})))`;

/** Gives the place of the closing quote, or 0. */
const SOURCE = `
(func (export "run") (param $at i32) (result i32)
  (local $sixteen v128) (local $special i32) (local $byte i32)
  (block $refuse
    (loop $next
      (local.set $sixteen (v128.load (local.get $at)))
      (local.set $special (i8x16.bitmask (v128.or
        (i8x16.lt_u (local.get $sixteen) (i8x16.splat (i32.const 0x20)))
        (v128.or
          (i8x16.eq (local.get $sixteen) (i8x16.splat (i32.const 0x22)))
          (i8x16.eq (local.get $sixteen) (i8x16.splat (i32.const 0x5c)))))))
      (if (i32.eqz (local.get $special)) (then ${skip(16)} (br $next)))
      (local.set $at (i32.add (local.get $at) (i32.ctz (local.get $special))))
      (local.set $byte (i32.load8_u (local.get $at)))
      ;; A quote ends it, a backslash starts an escape, and the rest are control characters.
      (if (i32.eq (local.get $byte) (i32.const 0x22)) (then (return (local.get $at))))
      (br_if $refuse (i32.ne (local.get $byte) (i32.const 0x5c)))
      (if ${is(ESCAPES_ITSELF, 1)} (then ${skip(2)} (br $next)))
      (if ${is(ESCAPES_CONTROL, 1)}
        (then ${skip(2)})
        (else
          ;; A "u" and four hex digits, other than "002" to "007" and one more.
          (br_if $refuse (i32.ne (i32.load8_u offset=1 (local.get $at)) (i32.const 0x75)))
          (br_if $refuse (i32.eqz (i32.and (i32.and ${is(HEX, 2)} ${is(HEX, 3)}) (i32.and ${is(HEX, 4)} ${is(HEX, 5)}))))
          (if (i32.eq (i32.load16_u offset=2 (local.get $at)) (i32.const 0x3030))
            (then (br_if $refuse ${is(STARTS_PRINTABLE, 4)})))
          ${skip(6)}))
      (br_if $next (i32.eqz ${is(LETTER, 0)}))))
  (i32.const 0))`;

let kernel: Kernel | undefined;

function newKernel(): Kernel {
  const made = new Kernel(SOURCE);
  const table = made.memory(TEXT_AT);
  for (let byte = 0; byte < 0x80; byte++) {
    for (const [bit, pattern] of CLASSES.entries())
      if (pattern.test(String.fromCharCode(byte))) table[byte] |= 1 << bit;
  }
  return made;
}

/**
 * The length of a JSON string's content that begins at `start`, or -1 if it is not valid and closed before `end`.
 * A review is searched with its escapes left in, so it is -1 too for those that could make or hide a cue: one that
 * stands for printable ASCII in hex, and one that ends in a letter or digit and runs into a word.
 */
export function searchableLength(bytes: Buffer, start: number, end: number): number {
  kernel ??= newKernel();
  const memory = kernel.memory(TEXT_AT + end - start);
  // A control character after the text ends the search.
  memory[TEXT_AT + bytes.copy(memory, TEXT_AT, start, end)] = 0;
  return Math.max(-1, kernel.run(TEXT_AT) - TEXT_AT);
}
