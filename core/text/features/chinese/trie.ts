import { listBits, roomForPositions } from "../code-units.ts";

const CODE_UNITS = 0x10000;

/**
 * Finds words in a text by table look-ups alone. The table has a row for each prefix and a column for each
 * character, so keep the words to a few thousand. Texts are code units that end in zeros.
 */
export class Trie<T> {
  /** By row: the value and the length of the longest word that its prefix starts with, or `none` and 0. */
  values: T[] = [];
  lengths = new Uint8Array(0);
  private readonly columns = new Uint16Array(CODE_UNITS);
  private width = 0;
  private cells = new Uint16Array(0);
  /** For each character, a bit for each character (by column, modulo 32) that may follow it at a word's start. */
  private followers = new Int32Array(0);
  /** The same for each row's prefix. It spares most reads of `cells`, which is too large for the processor's cache. */
  private sequels = new Int32Array(0);
  private rows = new Uint16Array(0);

  constructor(private readonly none: T) {}

  /**
   * Replaces the words, which costs less than new tables do. Each of `variants` is a pair of characters, of which the
   * first is read as the second.
   */
  load(words: ReadonlyMap<string, T>, variants: readonly string[] = []): this {
    const characters = [...words.keys()].join("");
    const columns = this.columns.fill(0);
    let width = 1;
    for (let at = 0; at < characters.length; at++) columns[characters.charCodeAt(at)] ||= width++;
    for (const pair of variants) columns[pair.charCodeAt(0)] ||= columns[pair.charCodeAt(1)];
    const size = (characters.length + 1) * width;
    this.width = width;
    this.cells = size > this.cells.length ? new Uint16Array(size) : this.cells.fill(0, 0, size);
    this.followers = new Int32Array(width);
    this.sequels = new Int32Array(characters.length + 1);
    this.lengths = new Uint8Array(characters.length + 1);
    this.values = [this.none];
    for (const [word, value] of [...words].sort(([a], [b]) => a.length - b.length)) this.insert(word, value);
    return this;
  }

  /** Every position where a word starts, and a few more, with the row of each. Valid until the next search of any text. */
  find(units: Uint16Array, length: number): { count: number; starts: Int32Array; rows: Uint16Array } {
    const starts = roomForPositions(length);
    const count = this.findStarts(units, length, starts);
    if (this.rows.length < count) this.rows = new Uint16Array(length);
    this.findRows(units, starts, count);
    return { count, starts, rows: this.rows };
  }

  private findStarts(units: Uint16Array, length: number, starts: Int32Array): number {
    const { columns, followers } = this;
    let count = 0;
    let column = columns[units[0]];
    for (let first = 0; first < length; first += 32) {
      let bits = 0;
      for (let at = first, stop = Math.min(length, first + 32); at < stop; at++) {
        const next = columns[units[at + 1]];
        bits |= ((followers[column] >> next) & 1) << at;
        column = next;
      }
      count = listBits(bits, first, starts, count);
    }
    return count;
  }

  /** Most words have one or two characters, so the step to the second is taken with masks and no branch. */
  private findRows(units: Uint16Array, starts: Int32Array, count: number): void {
    const { columns, cells, sequels, width, rows } = this;
    for (let index = 0; index < count; index++) {
      const at = starts[index];
      const first = cells[columns[units[at]]];
      const column = columns[units[at + 1]];
      const second = cells[(Math.imul(first, width) + column) & (0 - ((sequels[first] >> column) & 1))];
      const hasSecond = (0 - second) >> 31;
      const goesOn = (sequels[second] >> columns[units[at + 2]]) & hasSecond & 1;
      rows[index] = goesOn ? this.follow(second, units, at + 2) : second | (first & ~hasSecond);
    }
  }

  private follow(row: number, units: Uint16Array, at: number): number {
    const next = this.cells[row * this.width + this.columns[units[at]]];
    return next === 0 ? row : this.follow(next, units, at + 1);
  }

  /** Shorter words must come first. */
  private insert(word: string, value: T): void {
    const column = (at: number): number => this.columns[word.charCodeAt(at)];
    this.followers[column(0)] |= word.length === 1 ? ~0 : 1 << column(1);
    let row = 0;
    for (let at = 0; at < word.length; at++) {
      const cell = row * this.width + column(at);
      this.sequels[row] |= 1 << column(at);
      if (this.cells[cell] === 0) {
        this.lengths[this.values.length] = this.lengths[row];
        this.cells[cell] = this.values.push(this.values[row]) - 1;
      }
      row = this.cells[cell];
    }
    this.values[row] = value;
    this.lengths[row] = word.length;
  }
}
