// The HTML that is left in text saved from a web page.
import { decodeHTMLStrict } from "entities/decode";

/** Only HTML's own names, with attributes that have values: `<Skill: Fireball>` and `<I see>` are the story's. */
const tag = (names: string): string =>
  `</?(?:${names})(?:\\s+(?:[\\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\\s"'<>]+)|data-[\\w-]+))*\\s*/?>`;
const SCRIPT = /<(script|style)\b[^<>]*>[^<]*<\/\1>|<!--[^<>]*-->/gi;
const HEADING = /<h([1-6])\b[^<>]*>/gi;
const BLOCK = new RegExp(
  tag("p|div|h[1-6]|hr|li|[ou]l|blockquote|center|section|article|table|tbody|tr"),
  "gi",
);
const BREAK = new RegExp(tag("br"), "gi");
/** In capitals, `<A>` and `<S>` are more often a rank than a tag. */
const INLINE = new RegExp(
  tag("[abisu]|em|strong|span|font|su[bp]|small|big|img|del|ins|t[dh]|o:p|FONT|SPAN"),
  "g",
);
const PAIRED = /<([BIU]|EM|STRONG)>([^<]*)<\/\1>/g;
const RAISED = /<sup>([^<]*)<\/sup>/g;
const ENTITY = /&#?\w{2,31};|&nbsp/;

export type PlainText = {
  lines: string[];
  /** The file's line, from 1, that each of `lines` comes from. Undefined if no line had markup. */
  numbers: number[] | undefined;
  /** How many of the file's lines had markup. */
  changed: number;
};

/** Some of Project Gutenberg's files were converted to CRLF twice. */
export const LINE_END = /\r{0,2}\n|\r/;

/** A text's lines, with entities decoded, tags that end a paragraph made line ends, and other tags removed. */
export function plainLines(text: string): PlainText {
  const written = text.split(LINE_END);
  if (!text.includes("<") && !ENTITY.test(text)) return { lines: written, numbers: undefined, changed: 0 };
  const [lines, numbers]: [string[], number[]] = [[], []];
  let changed = 0;
  for (const [index, line] of written.entries()) {
    // Sites often escape twice: `&amp;nbsp;`, `&lt;br&gt;`.
    const plain = /[<&]/.test(line) ? withoutMarkup(withoutMarkup(line)) : line;
    if (plain !== line) changed++;
    // The line's own end follows a last break.
    for (const piece of plain === line ? [line] : plain.replace(/\n[ \t]*$/, "").split(LINE_END)) {
      lines.push(piece);
      numbers.push(index + 1);
    }
  }
  return { lines, numbers, changed };
}

/** Raised text as plain text: a number keeps its height, or 10² would read as 102. */
export function raised(text: string): string {
  if (!/^\s*[-−]?\d+\s*$/.test(text)) return text;
  return text.replace(/\S/g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻");
}

function withoutMarkup(line: string): string {
  const text = line
    .replace(SCRIPT, "")
    .replace(HEADING, (_, level) => `\n\n${"#".repeat(Number(level))} `)
    .replace(BLOCK, "\n\n")
    .replace(BREAK, "\n")
    .replace(RAISED, (_, text) => raised(text))
    .replace(INLINE, "")
    .replace(PAIRED, "$2")
    .replace(/&nbsp(?!;)/g, "&nbsp;");
  return decodeHTMLStrict(text);
}
