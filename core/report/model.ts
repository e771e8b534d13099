// What every prose document is made of. A string is always plain text: only the renderers write markup.
import type { Trajectory, TrajectoryEvent } from "../../schemas/trajectories.ts";
import type { SampleNovel } from "./samples/samples.ts";

export type Tone = "good" | "bad" | "warning" | "plain";

export type Span =
  | string
  | { code: string }
  | { strong: string }
  | { badge: string; tone: Tone }
  | { link: string; href: string };
export type Text = Span | Span[];

export type Grid = {
  kind: "table";
  /** A heading that starts with ">" is that of a column of numbers. */
  columns: string[];
  rows: Text[][];
};

export type Point = { x: number; y: number };

export type Chart =
  | { kind: "curve" | "curves" | "edits" | "reliability"; axis: string; main: Point[]; other: Point[] }
  | { kind: "ratings"; bars: { stars: number; simulated: number; target: number }[] }
  | { kind: "retention"; points: { turn: number; retained: number }[] }
  | { kind: "shares"; bars: { label: string; share: number }[] }
  | { kind: "intervals"; bars: { label: string; value: number; low: number; high: number }[] }
  | { kind: "ablation"; bars: { label: string; without: number; with: number }[] };

export const LEGENDS: Partial<Record<Chart["kind"], [main: string, other: string]>> = {
  ratings: ["Simulated", "Target"],
  ablation: ["With planner", "Without planner"],
  curves: ["ESUS", "Running means"],
  edits: ["CIPHER, k = 5", "No learning"],
  reliability: ["Stars", "Like"],
};

/** HTML draws the chart and folds the table away. Markdown has only the table. */
export type Figure = { title: string; caption: Text; chart: Chart; table?: Grid };

export type Fact = [label: string, value: Text];

/** Something to act on. Its facts say what is wrong, what follows from that, and what to do. */
export type Problem = { title: string; facts: Fact[] };

/** A trajectory on show. `events` may be only its first turns. */
export type ShownReading = {
  novel: SampleNovel;
  trajectory: Trajectory;
  events: TrajectoryEvent[];
  ending: Text;
};

export type Block =
  | Grid
  | { kind: "paragraph" | "notice"; text: Text }
  | { kind: "heading"; text: string }
  | { kind: "list"; items: Text[] }
  | { kind: "code"; language: string; text: string }
  | { kind: "counts"; counts: [label: string, value: string][] }
  | { kind: "figures"; figures: Figure[] }
  | ({ kind: "problem"; badge: string; tone: Tone } & Problem)
  /** HTML steps through the readings. Markdown has only their outline. */
  | { kind: "viewer"; readings: ShownReading[]; outline: Block[] }
  | { kind: "folded"; summary: string; blocks: Block[] };

export type Section = { title: string; blocks: Block[] };
export type Page = { title: string; lead: Block[]; sections: Section[] };

/** Our own wording, with `backticks` around code. Never give it a source's text. */
export function prose(wording: string): Span[] {
  return wording.split("`").map((part, i) => (i % 2 === 1 ? { code: part } : part));
}

/** A parser's note or reason, which puts backticks around a setting and may also name a user's file. */
export function noted(note: string): Span[] {
  return note
    .split(/(?<=^|[ (])`([a-z_]+(?:: [a-z_]+)?)`(?=[ ),]|\.?$)/)
    .map((part, i) => (i % 2 === 1 ? { code: part } : part));
}

export function paragraph(wording: string): Block {
  return { kind: "paragraph", text: prose(wording) };
}

export function heading(text: string): Block {
  return { kind: "heading", text };
}

export function table(columns: string[], rows: Text[][]): Grid {
  return { kind: "table", columns, rows };
}

/** An address from a manifest becomes a link only if it is plainly one to a web page. */
export function webLink(text: string, address: string | undefined): Span {
  return address && /^https?:\/\/[^\s\p{C}]+$/iu.test(address) ? { link: text, href: address } : text;
}

/** A link to another file of the release. */
export function fileLink(path: string): Span {
  return { link: path, href: path };
}

export function anchorOf(title: string): string {
  return title.toLowerCase().replaceAll(" ", "-");
}

export function joined(texts: Text[], separator: string): Span[] {
  return texts.flatMap((text, i) => (i > 0 ? [separator, text] : [text])).flat();
}

/** Control characters, and the marks that reorder a line, could disguise a page or drive a terminal. */
export function visible(text: string): string {
  return text.replace(/[\t-\r\u2028\u2029]+/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}
