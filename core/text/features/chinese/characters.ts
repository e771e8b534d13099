import { VARIANTS } from "../../variants.ts";

const CODE_UNITS = 0x10000;
const FIRST_HAN = 0x3400;
const LAST_HAN = 0x9fff;
const SIMPLIFIED = new Uint16Array(CODE_UNITS);
for (const pair of VARIANTS) SIMPLIFIED[pair.charCodeAt(0)] = pair.charCodeAt(1);

/** Enough to compare a word with our lists; it is no general converter. */
export function simplify(word: string): string {
  let simple = "";
  for (let at = 0; at < word.length; at++) {
    const code = word.charCodeAt(at);
    simple += String.fromCharCode(SIMPLIFIED[code] || code);
  }
  return simple;
}

export function isHan(code: number): boolean {
  return code >= FIRST_HAN && code <= LAST_HAN;
}

/** A table of eight bit flags by code unit. Characters are given in simplified form and flagged in both scripts. */
export function flagTable(flags: [flag: number, characters: string][]): Uint8Array {
  const table = new Uint8Array(CODE_UNITS);
  for (const [flag, characters] of flags) {
    for (const character of characters) table[character.charCodeAt(0)] |= flag;
  }
  for (const pair of VARIANTS) table[pair.charCodeAt(0)] |= table[pair.charCodeAt(1)];
  return table;
}
