// What is known of a language before any text is read. It is unpacked when it is first needed.
import type { Language } from "../../../schemas/common.ts";
import CHINESE from "./chinese.json" with { type: "json" };
import ENGLISH from "./english.json" with { type: "json" };
import { CLASSES, STEPS_A_NAT, type Table, unpackIndexes, unpackLogs } from "./table.ts";
import { chineseIds, SHAPES, Shape, type Tokeniser, tokeniserOf } from "./tokens.ts";

/** How a word moves a chapter's features. */
export enum Load {
  none,
  cue,
  valence,
}

/** Chinese has none: its cues are words, and a token is only a character of one. */
export type LoadOf = (word: string) => Load;

export type Grammar = {
  tokenise: Tokeniser;
  /** These three are by id. */
  classes: Uint8Array;
  groups: Uint8Array;
  loads: Uint8Array;
  pairs: Int8Array;
  triples: Int8Array;
};

const TABLES: Record<Language, Table> = { en: ENGLISH, zh: CHINESE };
const grammars: Partial<Record<Language, Grammar>> = {};

export function grammarOf(language: Language, loadOf?: LoadOf): Grammar {
  grammars[language] ??= unpack(language, loadOf);
  return grammars[language];
}

function unpack(language: Language, loadOf?: LoadOf): Grammar {
  const table = TABLES[language];
  const words = table.words.split(" ");
  const [classes, groups] = [table.classes, table.groups].map(unpackIndexes);
  const loads = new Uint8Array(classes.length);
  if (loadOf) loads.set(words.map(loadOf), SHAPES);
  return {
    tokenise: tokeniserOf(language, words),
    classes,
    groups: classes.map((wordClass) => groups[wordClass]),
    loads,
    pairs: unpackLogs(table.pairs),
    triples: unpackLogs(table.triples),
  };
}

let chinese: { classes: Uint8Array; pairs: Int8Array } | undefined;

/** The mean nats of the pairs at the two edges of a Chinese word, which lies from `start` to `end` in `text`. */
export function chineseFit(text: string, start: number, end: number): number {
  chinese ??= byCodeUnit(grammarOf("zh"));
  const { classes, pairs } = chinese;
  const before = start > 0 ? classes[text.charCodeAt(start - 1)] : Shape.stop;
  const after = end < text.length ? classes[text.charCodeAt(end)] : Shape.stop;
  const opening = pairs[before * CLASSES + classes[text.charCodeAt(start)]];
  return (opening + pairs[classes[text.charCodeAt(end - 1)] * CLASSES + after]) / 2 / STEPS_A_NAT;
}

function byCodeUnit({ classes, pairs }: Grammar): { classes: Uint8Array; pairs: Int8Array } {
  const ids = chineseIds(CHINESE.words.split(" "));
  return { classes: Uint8Array.from(ids, (id) => classes[id] ?? Shape.stop), pairs };
}
