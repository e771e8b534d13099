import { CR, LF } from "./positions.ts";

export const BATCH_ROWS = 4096;

/** The largest number that a plain row can hold. */
export const MAX_PLAIN_NUMBER = 999_999_999;

const ZERO = 0x30;

/**
 * Reads rows of nothing but whole numbers straight from their bytes, many times faster than papaparse.
 * It stops before any other row, such as one with a sign, a space or a leading zero, and leaves it to papaparse.
 */
export class NumberRows {
  /** The rows of the last call to `read`, one after another. */
  readonly values: Int32Array;
  count = 0;
  readonly #separator: number;
  readonly #maxima: Int32Array;
  /** A row that starts before the last line feed ends by it, so no byte past the end is read. */
  readonly #end: number;

  /** `maxima` has the largest acceptable value of each column. */
  constructor(
    private readonly bytes: Uint8Array,
    delimiter: string,
    maxima: number[],
  ) {
    this.#end = bytes.lastIndexOf(LF);
    this.#separator = delimiter.charCodeAt(0);
    this.#maxima = Int32Array.from(maxima);
    this.values = new Int32Array(BATCH_ROWS * maxima.length);
  }

  /** Reads a batch of rows from `start`, and gives the offset after the last of them. */
  read(start: number): number {
    const { bytes, values } = this;
    const [maxima, separator, end] = [this.#maxima, this.#separator, this.#end];
    const last = maxima.length - 1;
    let next = start;
    let filled = 0;
    let count = 0;
    rows: for (let at = start; at < end && count < BATCH_ROWS; count++, next = at) {
      for (let column = 0; column <= last; column++) {
        let value = bytes[at++] - ZERO;
        if (value >>> 0 > 9) break rows;
        let byte = bytes[at++];
        for (; (byte - ZERO) >>> 0 <= 9; byte = bytes[at++]) {
          if (value === 0 || value > (MAX_PLAIN_NUMBER - 9) / 10) break rows;
          value = 10 * value + byte - ZERO;
        }
        if (value > maxima[column]) break rows;
        values[filled++] = value;
        if (column < last ? byte !== separator : byte !== LF && (byte !== CR || bytes[at++] !== LF))
          break rows;
      }
    }
    this.count = count;
    return next;
  }
}
