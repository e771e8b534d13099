// The form of english.json and chinese.json, which bench/craft/tables.ts makes from public-domain novels.

/** Every list of numbers is a string, with a character for each. */
export type Table = {
  about: string;
  /** The vocabulary, commonest first, between spaces. A Chinese entry has each form of its character. */
  words: string;
  /** By id: its class. Words of a class keep the same company. */
  classes: string;
  /** By class: its group, of a few broad ones. */
  groups: string;
  /** A row for each class: how much likelier each class is after it than anywhere. */
  pairs: string[];
  /** A row for each two groups: how much likelier each group is after both than after the second. */
  triples: string[];
};

export const CLASSES = 192;
export const GROUPS = 32;

/** The first of a run of letters that JSON need not escape. */
const FIRST_INDEX = 0x100;
const FIRST_LOG = "0".charCodeAt(0);
/** Logarithms are kept in steps of a quarter, from -6 to 4. */
export const STEPS_A_NAT = 4;
const [LEAST_STEPS, MOST_STEPS] = [-24, 16];

export function packIndexes(values: ArrayLike<number>): string {
  return Array.from(values, (value) => String.fromCharCode(FIRST_INDEX + value)).join("");
}

export function unpackIndexes(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0) - FIRST_INDEX);
}

export function packLogs(logs: number[]): string {
  const steps = logs.map((log) => Math.max(LEAST_STEPS, Math.min(MOST_STEPS, Math.round(log * STEPS_A_NAT))));
  return String.fromCharCode(...steps.map((step) => FIRST_LOG + step - LEAST_STEPS));
}

/** In steps, so that their sums are integers. */
export function unpackLogs(rows: string[]): Int8Array {
  return new Int8Array(Buffer.from(rows.join(""), "latin1")).map((code) => code - FIRST_LOG + LEAST_STEPS);
}
