// The words of a Markdown file, line for line.
import MarkdownIt from "markdown-it";
import type { ChapterText } from "../../../schemas/novels.ts";
import { followsStory } from "./apparatus.ts";
import { withoutAsides } from "./asides.ts";
import type { Span } from "./body.ts";
import { readFrontMatter } from "./markdown.ts";
import { readName } from "./names.ts";
import { readLabel } from "./read-label.ts";
import type { TextBlock } from "./sections.ts";
import { backMatterOf } from "./story.ts";
import { endsSentence, isRule } from "./wording.ts";

type Token = ReturnType<typeof parser.parse>[number];

const EXTENSION = /\.(?:md|markdown|mdown|mkd)(?:\.gz)?$/i;
/** A heading, a picture, a link to an address, or a footnote. */
const SYNTAX = /^#{1,6} +\S|!\[[^\]\n]{0,300}\][([]|\]\(https?:|^\[\^\w+\]:/m;
/** A game's `[Skill]: Fireball` and `[Health](10/10)` have the form of links, but no address. */
const ADDRESS =
  /^(?:$|[#/]|\.\.?\/|(?:https?|ftp|mailto|data|file):)|\.[a-z][a-z\d]{1,4}(?:$|[?#])|^[a-z][\w-]*\/[\w/-]+$/;

// An indent is a paragraph's, `---` under a sentence is a scene break, and HTML is read afterwards.
const parser = new MarkdownIt().disable(["code", "lheading", "entity"]);
parser.validateLink = (url: string): boolean => ADDRESS.test(url);

/** What a reader is not shown, or is shown apart from the story. CommonMark has no syntax for these. */
const NOTES = new RegExp(
  [
    // Footnotes with their further lines, and Pandoc's inline ones
    /^ {0,3}\[\^[^\]\n]{1,50}\]:.*(?:\n(?:[a-z].*|(?: {2,}|\n* {4,}|\n*\t)\S.*))*|\^\[[^\]\n]{1,1000}\]/,
    // Comments, of HTML and Obsidian
    /<!--(?:(?!<!--)[\s\S])*?-->|(?<!\S)%%[^%]{1,5000}%%/,
    /<(?<aside>(?:no)?script|style|svg|figcaption)\b[^<>]*>[\s\S]{0,20000}?<\/\k<aside>>/,
    /<(?<hidden>span|p|div)\s[^<>]*(?:display: ?none|visibility: ?hidden|(?<=\s)hidden(?=[\s>=]))[^<>]*>[\s\S]{0,20000}?<\/\k<hidden>>/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);
const EXTENSIONS = new RegExp(
  [
    // A footnote's mark, and pictures that are HTML's or Obsidian's
    /\[\^[^\]\s]{1,50}\]|!\[\[[^\]\n]{1,300}\]\]|<\/?(?:img|picture|source|figure|video|audio|iframe)\b(?:\s[^<>]*=[^<>]*)?>/,
    // Attributes and fenced divisions of Pandoc and kramdown, LaTeX's page breaks, and tags of Hugo and Jekyll
    /\{(?::? ?[#.][a-z]|width=|height=)[^{}\n]{0,200}\}|\{-\}$|^:{3,}.*|^\\(?:newpage|pagebreak|clearpage) *$/,
    /\{\{[<%][^{}]{0,500}[>%]\}\}|\{%[^{}]{0,500}%\}|<\/?details(?: open)?>|<summary>(?:[Ss]poilers?\b[^<]{0,60})?|<\/summary>/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);
/** Obsidian's `[[page|words]]` and `==highlight==`. */
const WIKI_LINK = /\[\[(?:[^[\]|\n]{1,200}\|)?([^[\]|#\n]{1,200})(?:#[^[\]|\n]{1,200})?\]\]/g;
const HIGHLIGHT = /(?<![=\w])==(?=[^\s=])([^=]{1,2000})(?<=\S)==(?!=)/g;
/** CommonMark leaves a picture as text if its address has a space, or its reference is not defined. */
const BROKEN_PICTURE = /(?<!\S)!\[[^\]\n]{0,300}\](?:\([^()\n]{0,500}\)|\[[^\]\n]{0,100}\])/g;
/** It also leaves emphasis that has a space inside its marks, or stands between punctuation and a Chinese character. */
const BROKEN_EMPHASIS = /(?<![*\w\\])(\*{2,3})([^*\n]*\p{L}[^*\n]*)\1(?![*\w])/gu;
/** Older Markdown needs no space after the marks. With one mark, the line may be a hashtag. */
const TIGHT_HEADING = /^(#{1,6})(\p{L}.{0,100})$/gmu;
const BOLD_LINE = /^(\*\*|__)[^*_[]+\1$/;

export function isMarkdown(name: string, text: string): boolean {
  return EXTENSION.test(name) || SYNTAX.test(text);
}

/** `notes` counts the characters of footnotes, comments, authors' notes and back matter that were left out. */
export type MarkdownText = { lines: string[]; notes: number };

/** Headings, bold lines and rules keep their marks, which the chapters are found by. */
export function readMarkdown(written: string[]): MarkdownText {
  const { omitted, author = "" } = readFrontMatter(written);
  const top = omitted[0]?.to ?? 0;
  let notes = 0;
  const source = written
    .map((line, index) => (index < top ? "" : line))
    .join("\n")
    .replace(NOTES, (note) => {
      notes += note.length;
      return lineEnds(note);
    })
    .replace(EXTENSIONS, lineEnds)
    .replace(WIKI_LINK, "$1")
    .replace(TIGHT_HEADING, (line, marks, title) =>
      marks !== "#" || readLabel(title) || readName(title) ? `${marks} ${title}` : line,
    );
  const lines = written.map((line, index) => (index < top || isRule(line.trim()) ? line : ""));
  const blocks = blocksOf(parser.parse(source, {}), source.split("\n"));
  const texts = withoutAsides(blocks);
  for (const { from, to } of backMatterOf(sectionsOf(blocks), author)) texts.fill("", from, to);
  for (const [index, { text, line, lead, trail }] of blocks.entries()) {
    notes += text.length - texts[index].length;
    if (texts[index] === "") continue;
    for (const [offset, piece] of `${lead}${texts[index]}${trail}`.split("\n").entries())
      lines[line + offset] = piece;
  }
  return { lines, notes };
}

/** A paragraph without the marks that it kept in case it was a chapter's title. */
export function withoutTitleMarks(paragraph: string): string {
  return paragraph.replace(/^#{1,6} +/, "").replace(/^\*\*([^*]+)\*\*/, "$1");
}

function lineEnds(text: string): string {
  return text.replace(/[^\n]+/g, "");
}

/** `lead` and `trail` are the indent or the marks that stand around the text. */
type Block = TextBlock & { line: number; lead: string; trail: string };

function blocksOf(tokens: Token[], source: string[]): Block[] {
  const blocks: Block[] = [];
  let [ruled, number] = [false, ""];
  /** Many authors put no blank line between paragraphs, so a block ends with each line that ends a sentence. */
  function add(lines: string[], first: number, level = 0): void {
    let open: Block | undefined;
    for (const [offset, piece] of lines.entries()) {
      const [line, text] = [first + offset, piece.trim()];
      if (text === "" || isRule(text)) {
        [ruled, open] = [ruled || text !== "", undefined];
        continue;
      }
      const indent = /^\s*/.exec(source[line])?.[0] ?? "";
      const bold = offset === 0 && BOLD_LINE.test(source[line].trim()) ? "**" : "";
      const heading = level || Number(bold !== "" && !endsSentence(text));
      if (open && !readLabel(text)) open.text += `\n${indent}${text}`;
      else {
        const lead = level ? `${"#".repeat(level)} ` : indent + bold;
        open = { text: number + text, heading, ruled, line, lead, trail: bold };
        blocks.push(open);
      }
      if (bold || endsSentence(text) || readLabel(text)) open = undefined;
      [ruled, number] = [false, ""];
    }
  }
  for (const [index, token] of tokens.entries()) {
    const { type, map, info, markup, content } = token;
    if (!map) continue;
    if (type === "hr") ruled = true;
    // A list's numbers are shown, and may be the chapters'.
    else if (type === "list_item_open" && info) number = `${info}${markup} `;
    else if (type === "fence") add(content.split("\n"), map[0] + 1);
    else if (type === "tr_open") add([cellsOf(tokens, index).join(" ")], map[0]);
    else if (type === "inline" && !/^t[dh]$/.test(tokens[index - 1].tag))
      add(wordsOf(token).split("\n"), map[0], Number(/^h(\d)$/.exec(tokens[index - 1].tag)?.[1] ?? 0));
    // A number alone on its line is a list's item with no text.
    if (number && type === "list_item_open" && tokens[index + 1].type === "list_item_close") {
      number = "";
      add([info + markup], map[0]);
    }
  }
  return blocks;
}

/** A heading right under another is its subtitle. */
function sectionsOf(blocks: Block[]): (ChapterText & Span)[] {
  const starts = [...blocks.keys()].filter(
    (at) => at === 0 || (blocks[at].heading && !blocks[at - 1].heading),
  );
  return starts.map((from, index) => {
    const to = starts[index + 1] ?? blocks.length;
    const [title, ...paragraphs] = blocks.slice(from, to).map(({ text }) => text);
    // A bold line or a minor heading, such as a game's "Credits", is often the story's.
    const counts =
      /^##? /.test(blocks[from].lead) || followsStory(title) || readLabel(title) || readName(title);
    return { title: counts ? title : "", paragraphs, from, to };
  });
}

function cellsOf(tokens: Token[], row: number): string[] {
  const cells: string[] = [];
  for (let index = row; tokens[index].type !== "tr_close"; index++) cells.push(wordsOf(tokens[index]));
  return cells.filter(Boolean);
}

function wordsOf({ children }: Token): string {
  const tokens = children ?? [];
  let words = "";
  /** Whether each open emphasis is the author's own stars, as in "d**n it, d**n" or "2*3 or 3*2". */
  const literal: boolean[] = [];
  for (const [index, { type, content, markup }] of tokens.entries()) {
    // A link whose words are an address, as in `<https://…>`, has none to keep.
    if (tokens[index - 1]?.type === "link_open" && /^\w+:\/\/\S+$/.test(content))
      words = words.replace(/ $/, "");
    else if (type === "text" || type === "code_inline") words += content;
    else if (type === "softbreak" || type === "hardbreak") words += "\n";
    else if (/^(?:em|strong)_open$/.test(type)) {
      literal.push(/\w/.test(words.slice(-1)) && /^\w+\W*\s/.test(tokens[index + 1].content));
      if (literal.at(-1)) words += markup;
    } else if (/^(?:em|strong)_close$/.test(type) && literal.pop()) words += markup;
  }
  return words
    .replace(BROKEN_PICTURE, "")
    .replace(HIGHLIGHT, "$1")
    .replace(BROKEN_EMPHASIS, "$2")
    .replace(/(?<=\S) {2,}/g, " ");
}
