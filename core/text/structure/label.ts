/**
 * How far a label's wording can be trusted to start a chapter. A `chapter` says so itself and a `division`
 * (part, volume) groups chapters. A `counter` (`IV`, `Letter 4`) counts only within a sequence. So does a
 * `loose` label, which has running text on its line.
 */
type Kind = "chapter" | "division" | "counter" | "loose";

export type Label = {
  kind: Kind;
  /** Labels of one family are worded alike and numbered together. */
  family: string;
  /** Undefined for "the last". */
  number: number | undefined;
  /** Whether a title follows the number on the same line. */
  titled: boolean;
};

/** A line that may be a heading. `column` is above 0 where it starts in the middle of the line. */
export type Mark = Label & { line: number; column: number };

/** Whether a label is a number with no word before it, unlike `Letter 4` or `April 4`. */
export function isBare({ family }: Label): boolean {
  return /arabic|roman|spelled|chinese/.test(family);
}
