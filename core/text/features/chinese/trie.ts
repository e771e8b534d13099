import { Kernel } from "../../../kernel.ts";
import { loadUnits } from "../code-units.ts";

const CODE_UNITS = 0x10000;

// The kernel's memory begins with each code unit's column, and ends with the text and the two lists that it gives.
/** For each column, a bit for each column (modulo 32) that may follow it at a word's start. */
const FOLLOWERS_AT = 2 * CODE_UNITS;
/** The same for each row's prefix. It spares most reads of the cells, which are too many for the processor's cache. */
const SEQUELS_AT = FOLLOWERS_AT + 4 * CODE_UNITS;
/** For each row and column, the next row or 0. */
const CELLS_AT = SEQUELS_AT + 4 * CODE_UNITS;

const columnAt = (offset: number): string =>
  `(i32.load16_u (i32.shl (i32.load16_u offset=${2 * offset} (local.get $at)) (i32.const 1)))`;
const bitOf = (table: number, index: string, column: string): string =>
  `(i32.and (i32.shr_u (i32.load offset=${table} (i32.shl (local.get ${index}) (i32.const 2))) ${column}) (i32.const 1))`;
const cell = (index: string): string => `(i32.load16_u offset=${CELLS_AT} (i32.shl ${index} (i32.const 1)))`;
const CELL_INDEX = "(i32.add (i32.mul (local.get $row) (local.get $width)) (local.get $column))";

/** Lists starts and their rows, and gives their count. Few branches depend on the text, as they would be guessed wrong. */
const SOURCE = `
(func (export "run")
  (param $text i32) (param $end i32) (param $width i32) (param $starts i32) (param $rows i32) (result i32)
  (local $at i32) (local $filled i32) (local $start i32) (local $column i32) (local $row i32) (local $next i32)
  (local.set $at (local.get $text))
  (local.set $filled (local.get $starts))
  (local.set $column ${columnAt(0)})
  ;; Every place is written to the list, which moves on only if a word may start there.
  (loop $nextUnit
    (i32.store (local.get $filled) (local.get $at))
    (local.set $next ${columnAt(1)})
    (local.set $filled
      (i32.add (local.get $filled) (i32.shl ${bitOf(FOLLOWERS_AT, "$column", "(local.get $next)")} (i32.const 2))))
    (local.set $column (local.get $next))
    (br_if $nextUnit (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 2))) (local.get $end))))
  (local.set $start (local.get $starts))
  (block $done
    (loop $nextStart
      (br_if $done (i32.ge_u (local.get $start) (local.get $filled)))
      (local.set $at (i32.load (local.get $start)))
      (i32.store (local.get $start) (i32.shr_u (i32.sub (local.get $at) (local.get $text)) (i32.const 1)))
      (local.set $row ${cell(columnAt(0))})
      (loop $deeper
        (local.set $column ${columnAt(1)})
        ;; Without the column's bit this reads cell 0, which is empty.
        (local.set $next ${cell(`(i32.mul ${CELL_INDEX} ${bitOf(SEQUELS_AT, "$row", "(local.get $column)")})`)})
        (local.set $row (select (local.get $next) (local.get $row) (local.get $next)))
        (local.set $at (i32.add (local.get $at) (i32.const 2)))
        (br_if $deeper ${bitOf(SEQUELS_AT, "$next", columnAt(1))}))
      (i32.store (local.get $rows) (local.get $row))
      (local.set $rows (i32.add (local.get $rows) (i32.const 4)))
      (local.set $start (i32.add (local.get $start) (i32.const 4)))
      (br $nextStart)))
  (i32.shr_u (i32.sub (local.get $filled) (local.get $starts)) (i32.const 2)))`;

/** Every position where a word starts, and a few more, with the row of each. `units` are the text's, and end in zeros. */
export type Finds = { starts: Int32Array; rows: Int32Array; units: Uint16Array };

/**
 * Finds words in a text by table look-ups alone. The table has a row for each prefix and a column for each
 * character, so keep the words to a few thousand.
 */
export class Trie<T> {
  /** By row: the value and the length of the longest word that its prefix starts with, or `none` and 0. */
  values: T[] = [];
  lengths: number[] = [];
  private readonly kernel = new Kernel(SOURCE);
  private width = 0;
  private textAt = 0;

  constructor(private readonly none: T) {}

  /**
   * Replaces the words, which costs less than a new trie does. Each of `variants` is a pair of characters, of which the
   * first is read as the second.
   */
  load(words: ReadonlyMap<string, T>, variants: readonly string[] = []): this {
    const characters = [...words.keys()].join("");
    const columns = new Uint16Array(this.kernel.memory(CELLS_AT).buffer, 0, CODE_UNITS).fill(0);
    let width = 1;
    for (let at = 0; at < characters.length; at++) columns[characters.charCodeAt(at)] ||= width++;
    for (const pair of variants) columns[pair.charCodeAt(0)] ||= columns[pair.charCodeAt(1)];
    const sorted = [...words]
      .sort(([a], [b]) => a.length - b.length)
      .map(([word, value]) => ({ path: word.split("").map((unit) => columns[unit.charCodeAt(0)]), value }));

    const height = characters.length + 1;
    this.width = width;
    this.textAt = CELLS_AT + 4 * Math.ceil((height * width) / 2);
    this.values = [this.none];
    this.lengths = [0];
    const { buffer } = this.kernel.memory(this.textAt);
    const followers = new Int32Array(buffer, FOLLOWERS_AT, width).fill(0);
    const sequels = new Int32Array(buffer, SEQUELS_AT, height).fill(0);
    const cells = new Uint16Array(buffer, CELLS_AT, height * width).fill(0);
    for (const { path, value } of sorted) {
      followers[path[0]] |= path.length === 1 ? ~0 : 1 << path[1];
      this.insert(path, value, sequels, cells);
    }
    // To the kernel, row 0 is the end of a search.
    sequels[0] = 0;
    return this;
  }

  /** Valid until this trie's next call. */
  find(text: string): Finds {
    const { kernel, textAt, width } = this;
    const { units, lists } = loadUnits(kernel, text, textAt, 2);
    const count = kernel.run(textAt, textAt + 2 * text.length, width, ...lists);
    const [starts, rows] = lists.map((at) => new Int32Array(units.buffer, at, count));
    return { starts, rows, units };
  }

  /** Shorter words must come first. */
  private insert(path: number[], value: T, sequels: Int32Array, cells: Uint16Array): void {
    let row = 0;
    for (const column of path) {
      const at = row * this.width + column;
      sequels[row] |= 1 << column;
      if (cells[at] === 0) {
        this.lengths.push(this.lengths[row]);
        cells[at] = this.values.push(this.values[row]) - 1;
      }
      row = cells[at];
    }
    this.values[row] = value;
    this.lengths[row] = path.length;
  }
}
