import { codeUnits } from "../../code-units.ts";

const CODE_UNITS = 0x10000;

/** Every position where a word starts, with the row of each. `units` are the text's, and end in zeros. */
export type Finds = { starts: Int32Array; rows: Int32Array; units: Uint16Array };

/**
 * Finds words in a text by table look-ups alone. The table has a row for each prefix and a column for each
 * character, so keep the words to a few thousand.
 */
export class Trie<T> {
  /** By row: the value and the length of the longest word that its prefix starts with, or `none` and 0. */
  values: T[] = [];
  lengths: number[] = [];
  /** By code unit; 0 for one that is in no word. */
  readonly #columns = new Uint16Array(CODE_UNITS);
  #width = 0;
  /** For each row and column, the next row or 0. */
  #cells = new Uint16Array(0);
  /** For each column, a bit for each column (modulo 32) that may follow it at a word's start. */
  #followers = new Int32Array(0);
  /** The same for each row's prefix. It spares most reads of the cells, which are too many for the processor's cache. */
  #sequels = new Int32Array(0);
  #starts = new Int32Array(0);
  #rows = new Int32Array(0);

  constructor(private readonly none: T) {}

  /**
   * Replaces the words, which costs less than a new trie does. Each of `variants` is a pair of characters, of which the
   * first is read as the second.
   */
  load(words: ReadonlyMap<string, T>, variants: readonly string[] = []): this {
    const characters = [...words.keys()].join("");
    const columns = this.#columns.fill(0);
    let width = 1;
    for (let at = 0; at < characters.length; at++) columns[characters.charCodeAt(at)] ||= width++;
    for (const pair of variants) columns[pair.charCodeAt(0)] ||= columns[pair.charCodeAt(1)];
    const height = characters.length + 1;
    if (this.#cells.length < height * width) this.#cells = new Uint16Array(height * width);
    else this.#cells.fill(0, 0, height * width);
    this.#width = width;
    this.#followers = new Int32Array(width);
    this.#sequels = new Int32Array(height);
    this.values = [this.none];
    this.lengths = [0];
    for (const [word, value] of [...words].sort(([a], [b]) => a.length - b.length)) this.#insert(word, value);
    return this;
  }

  /** Valid until another text is read. */
  find(text: string): Finds {
    if (this.#starts.length < text.length)
      [this.#starts, this.#rows] = [new Int32Array(text.length), new Int32Array(text.length)];
    const units = codeUnits(text);
    const count = this.#follow(units, this.#listStarts(units, text.length));
    return { starts: this.#starts.subarray(0, count), rows: this.#rows.subarray(0, count), units };
  }

  /** Lists where a word may start. The list is always written to, as a branch would often be guessed wrong. */
  #listStarts(units: Uint16Array, length: number): number {
    const [columns, followers, starts] = [this.#columns, this.#followers, this.#starts];
    let count = 0;
    for (let at = 0, column = columns[units[0]]; at < length; at++) {
      const next = columns[units[at + 1]];
      starts[count] = at;
      count += (followers[column] >>> next) & 1;
      column = next;
    }
    return count;
  }

  /** Follows each listed start as far as a prefix goes, and keeps those that are a word's. */
  #follow(units: Uint16Array, listed: number): number {
    const [columns, cells, sequels, width] = [this.#columns, this.#cells, this.#sequels, this.#width];
    const [starts, rows, lengths] = [this.#starts, this.#rows, this.lengths];
    let count = 0;
    for (let index = 0; index < listed; index++) {
      let at = starts[index];
      starts[count] = at;
      let row = cells[columns[units[at]]];
      for (;;) {
        const column = columns[units[++at]];
        const next = (sequels[row] >>> column) & 1 && cells[row * width + column];
        if (next === 0) break;
        row = next;
      }
      rows[count] = row;
      count += (0 - lengths[row]) >>> 31;
    }
    return count;
  }

  /** Shorter words must come first. */
  #insert(word: string, value: T): void {
    const columnAt = (at: number): number => this.#columns[word.charCodeAt(at)];
    this.#followers[columnAt(0)] |= word.length === 1 ? ~0 : 1 << columnAt(1);
    let row = 0;
    for (let at = 0; at < word.length; at++) {
      const cell = row * this.#width + columnAt(at);
      this.#sequels[row] |= 1 << columnAt(at);
      if (this.#cells[cell] === 0) {
        this.lengths.push(this.lengths[row]);
        this.#cells[cell] = this.values.push(this.values[row]) - 1;
      }
      row = this.#cells[cell];
    }
    this.values[row] = value;
    this.lengths[row] = word.length;
  }
}
