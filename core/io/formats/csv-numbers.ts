import { Kernel } from "../../kernel.ts";
import { CR, LF } from "./positions.ts";

export const BATCH_ROWS = 4096;

/** The largest number that a plain row can hold. */
export const MAX_PLAIN_NUMBER = 999_999_999;

const WORD = Int32Array.BYTES_PER_ELEMENT;

const POWERS = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8];

/** Memory holds the count of rows read, the powers of ten, each column's maximum, a batch's values, and the text. */
const POWERS_AT = WORD;
const MAXIMA_AT = POWERS_AT + WORD * POWERS.length;

/** Reads rows from `row` up to the line feed at `end`, and gives where the first that it left begins. */
const SOURCE = `
(func (export "run") (param $row i32) (param $end i32) (param $values i32) (param $separator i32) (result i32)
  (local $at i32) (local $out i32) (local $maximum i32) (local $rows i32)
  (local $value i32) (local $byte i32) (local $digits i32) (local $eight i64)
  (local.set $out (local.get $values))
  (block $stop
    (loop $nextRow
      (br_if $stop (i32.ge_u (local.get $row) (local.get $end)))
      (local.set $at (local.get $row))
      (local.set $maximum (i32.const ${MAXIMA_AT}))
      (loop $nextCell
        (local.set $value (i32.sub (i32.load8_u (local.get $at)) (i32.const 0x30)))
        (br_if $stop (i32.gt_u (local.get $value) (i32.const 9)))
        (local.set $byte (i32.load8_u offset=1 (local.get $at)))
        (if (i32.gt_u (i32.sub (local.get $byte) (i32.const 0x30)) (i32.const 9))
          (then (local.set $at (i32.add (local.get $at) (i32.const 2))))
          (else
            (br_if $stop (i32.eqz (local.get $value)))
            ;; The eight bytes after the first digit, in which each digit becomes its value.
            (local.set $eight (i64.xor (i64.load offset=1 (local.get $at)) (i64.const 0x3030303030303030)))
            ;; The high bit of a byte is set if it is above 9, and the first such ends the number.
            (local.set $digits (i32.wrap_i64 (i64.shr_u
              (i64.ctz (i64.and (i64.const 0x8080808080808080)
                (i64.or (local.get $eight) (i64.add (local.get $eight) (i64.const 0x7676767676767676)))))
              (i64.const 3))))
            ;; Drop what follows the digits, then add them up in pairs, fours and eights.
            (local.set $eight (i64.shl (local.get $eight)
              (i64.extend_i32_u (i32.sub (i32.const 64) (i32.shl (local.get $digits) (i32.const 3))))))
            (local.set $eight (i64.and (i64.const 0x00ff00ff00ff00ff)
              (i64.shr_u (i64.mul (local.get $eight) (i64.const ${10 * 0x100 + 1})) (i64.const 8))))
            (local.set $eight (i64.and (i64.const 0x0000ffff0000ffff)
              (i64.shr_u (i64.mul (local.get $eight) (i64.const ${100 * 0x1_0000 + 1})) (i64.const 16))))
            (local.set $eight
              (i64.shr_u (i64.mul (local.get $eight) (i64.const ${10_000 * 0x1_0000_0000 + 1})) (i64.const 32)))
            (local.set $value (i32.add (i32.wrap_i64 (local.get $eight))
              (i32.mul (local.get $value) (i32.load offset=${POWERS_AT} (i32.shl (local.get $digits) (i32.const 2))))))
            (local.set $at (i32.add (local.get $at) (i32.add (local.get $digits) (i32.const 2))))
            ;; A tenth digit is no separator, and so stops the batch below.
            (local.set $byte (i32.load8_u (i32.sub (local.get $at) (i32.const 1))))))
        (br_if $stop (i32.gt_s (local.get $value) (i32.load (local.get $maximum))))
        (i32.store (local.get $out) (local.get $value))
        (local.set $out (i32.add (local.get $out) (i32.const ${WORD})))
        (if (i32.lt_u (local.tee $maximum (i32.add (local.get $maximum) (i32.const ${WORD}))) (local.get $values))
          (then
            (br_if $nextCell (i32.eq (local.get $byte) (local.get $separator)))
            (br $stop))))
      (if (i32.ne (local.get $byte) (i32.const ${LF}))
        (then
          (br_if $stop (i32.ne (local.get $byte) (i32.const ${CR})))
          (br_if $stop (i32.ne (i32.load8_u (local.get $at)) (i32.const ${LF})))
          (local.set $at (i32.add (local.get $at) (i32.const 1)))))
      (local.set $row (local.get $at))
      (br_if $nextRow (i32.lt_u (local.tee $rows (i32.add (local.get $rows) (i32.const 1))) (i32.const ${BATCH_ROWS})))))
  (i32.store (i32.const 0) (local.get $rows))
  (local.get $row))`;

let kernel: Kernel | undefined;
/** Whose columns and text are in the kernel's memory. */
let loaded: { reader: NumberRows; bytes: Uint8Array; end: number } | undefined;

/**
 * Reads rows of nothing but whole numbers straight from their bytes, many times faster than papaparse.
 * It stops before any other row, such as one with a sign, a space or a leading zero, and leaves it to papaparse.
 */
export class NumberRows {
  /** The rows of the last call to `read`, one after another. They are valid until any reader's next call. */
  values: Int32Array = new Int32Array(0);
  count = 0;
  readonly #separator: number;
  readonly #valuesAt: number;
  readonly #textAt: number;

  /** `maxima` has the largest acceptable value of each column. */
  constructor(
    delimiter: string,
    private readonly maxima: number[],
  ) {
    this.#separator = delimiter.charCodeAt(0);
    this.#valuesAt = MAXIMA_AT + WORD * maxima.length;
    this.#textAt = this.#valuesAt + WORD * BATCH_ROWS * maxima.length;
  }

  /** Reads a batch of rows from `start`, and gives the offset after the last of them. */
  read(bytes: Uint8Array, start: number): number {
    kernel ??= new Kernel(SOURCE);
    const text = this.#textAt;
    const memory = kernel.memory(text + bytes.length);
    if (loaded?.reader !== this || loaded.bytes !== bytes) {
      loaded = { reader: this, bytes, end: bytes.lastIndexOf(LF) };
      new Int32Array(memory.buffer, POWERS_AT).set([...POWERS, ...this.maxima]);
      memory.set(bytes, text);
      this.values = new Int32Array(memory.buffer, this.#valuesAt, BATCH_ROWS * this.maxima.length);
    }
    const next = kernel.run(text + start, text + loaded.end, this.#valuesAt, this.#separator);
    this.count = memory.readInt32LE(0);
    return next - text;
  }
}
