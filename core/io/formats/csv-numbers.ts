export const BATCH_ROWS = 4096;

/** The largest number that a plain row can hold. */
export const MAX_PLAIN_NUMBER = 999_999_999;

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

  /** `maxima` has the largest acceptable value of each column. */
  constructor(delimiter: string, maxima: number[]) {
    this.#separator = delimiter.charCodeAt(0);
    this.#maxima = Int32Array.from(maxima);
    this.values = new Int32Array(BATCH_ROWS * maxima.length);
  }

  /** Reads a batch of rows from `start`, and gives the offset after the last of them. */
  read(bytes: Uint8Array, start: number): number {
    // A bundler turns a module's constants into variables, which the loop would have to load and check.
    const LF = 0x0a;
    const CR = 0x0d;
    const ZERO = 0x30;
    const MAX_DIGITS = 9;
    // "| 0" and Math.imul keep the arithmetic in 32 bits with no checks for overflow, which saves a third of the time.
    const values = this.values;
    const maxima = this.#maxima;
    const separator = this.#separator | 0;
    const last = (maxima.length - 1) | 0;
    // Every loop below ends at a line feed, so none reads past this one, which would slow all of them.
    const end = bytes.lastIndexOf(LF) | 0;
    let rowStart = start | 0;
    let rows = 0;
    let filled = 0;
    scan: for (; rows < BATCH_ROWS && rowStart < end; rows++) {
      let at = rowStart;
      for (let column = 0; column <= last; column++) {
        const first = at;
        let value = (bytes[at] - ZERO) | 0;
        if (value >>> 0 > 9) break scan;
        at = (at + 1) | 0;
        let byte = bytes[at];
        if ((byte - ZERO) >>> 0 <= 9) {
          if (value === 0) break scan;
          do {
            value = (Math.imul(value, 10) + byte - ZERO) | 0;
            at = (at + 1) | 0;
            byte = bytes[at];
          } while ((byte - ZERO) >>> 0 <= 9);
          if (at - first > MAX_DIGITS) break scan;
        }
        at = (at + 1) | 0;
        if (column < last) {
          if (byte !== separator) break scan;
        } else if (byte !== LF) {
          if (byte !== CR || bytes[at] !== LF) break scan;
          at = (at + 1) | 0;
        }
        if (value > maxima[column]) break scan;
        values[filled] = value;
        filled = (filled + 1) | 0;
      }
      rowStart = at;
    }
    this.count = rows;
    return rowStart;
  }
}
