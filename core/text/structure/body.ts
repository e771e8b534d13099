import type { Language } from "../../../schemas/common.ts";
import { isRule } from "./wording.ts";

/** The lines from `from` up to but not including `to`, counted from 0. */
export type Span = { from: number; to: number };

/** Lines that are in no chapter, and why. */
export type Omission = Span & {
  what: "title page" | "front matter" | "contents" | "producer's note" | "repeated heading" | "page number";
};

/** A file's lines under their own indices, with all that is not the book made blank. */
export type Body = Span & {
  language: Language | undefined;
  raw: string[];
  /** Trimmed. A rule such as `* * *` counts as blank. */
  text: string[];
  /** How much text precedes each line, in Latin characters or their equivalent. */
  offsets: Float64Array;
};

/** A Chinese character says about as much as three Latin ones, so one set of sizes serves both. */
const CHINESE_WEIGHT = 3;

export function weightOf(language: Language | undefined): number {
  return language === "zh" ? CHINESE_WEIGHT : 1;
}

export function readBody(raw: string[], span: Span, omitted: Span[], language: Language | undefined): Body {
  const text = raw.map((line, index) => {
    const trimmed = index < span.from || index >= span.to ? "" : line.trim();
    return isRule(trimmed) ? "" : trimmed;
  });
  for (const { from, to } of omitted) text.fill("", from, to);
  const weight = weightOf(language);
  const offsets = new Float64Array(raw.length + 1);
  for (let index = 0; index < raw.length; index++)
    offsets[index + 1] = offsets[index] + text[index].length * weight;
  return { ...span, language, raw, text, offsets };
}

export function sizeOf(body: Body, from = body.from, to = body.to): number {
  return Math.max(0, body.offsets[to] - body.offsets[from]);
}

/** The sizes of the text before the first heading and under each. */
export function pieces(body: Body, headings: { line: number }[]): number[] {
  const cuts = [body.from, ...headings.map(({ line }) => line), body.to];
  return cuts.slice(1).map((cut, index) => sizeOf(body, cuts[index], cut));
}

/** The first line with text at or after `from`, or `to` if there is none. */
export function nextText(body: Body, from: number, to = body.to): number {
  let index = from;
  while (index < to && body.text[index] === "") index++;
  return index;
}

/** The first blank line at or after `from`, or `to` if there is none. */
export function nextBlank(body: Body, from: number, to = body.to): number {
  let index = from;
  while (index < to && body.text[index] !== "") index++;
  return index;
}

export function joined(body: Body, { from, to }: Span): string {
  return body.text.slice(from, to).filter(Boolean).join(" ");
}

export function median(values: number[]): number {
  return Float64Array.from(values).sort()[Math.floor(values.length / 2)] ?? 0;
}
