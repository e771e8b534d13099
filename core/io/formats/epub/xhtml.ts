// The text of one of an EPUB's documents, without what is hidden, front matter or notes.
import { DomUtils } from "htmlparser2";
import { raised } from "../../../text/markup.ts";
import { readLabel } from "../../../text/structure/read-label.ts";
import type { TextBlock } from "../../../text/structure/sections.ts";
import {
  endsSentence,
  hasChinese,
  isRule,
  looksLikeTitle,
  MAX_TITLE_LENGTH,
} from "../../../text/structure/wording.ts";
import type { StyleOf } from "./css.ts";
import { BLOCK, closest, type Document, type Element, HEADING, NEVER_TEXT, textIn, walk } from "./dom.ts";
import { findHidden } from "./hidden.ts";
import { type Initial, initialOf, LETTER, withInitial } from "./initials.ts";
import { markedAs } from "./marked.ts";

/** Soft hyphens and word joiners guide a renderer, and would split words here. */
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
/** A line that stands above notes. The first two are Archive of Our Own's. */
const NOTE_LABEL =
  /^(?:(?:Chapter )?(?:Summary|(?:End |Foot|End)?Notes)|A note from .{1,40}|[【[]?(?:[注註][释釋解]|脚注)[】\]]?)[:：]?$/i;

/** `anchors` gives the index of the block at or after each id. `omitted` counts characters. */
export type Page = {
  blocks: TextBlock[];
  anchors: Map<string, number>;
  omitted: { apparatus: number; hidden: number };
};

type Open = {
  apparatus: boolean;
  hidden: boolean;
  heading: number;
  bold: boolean;
  pre: boolean;
  sup: boolean;
};

/** `notes` are the elements that only their links show to be notes. */
export function readPage(document: Document, styleOf: StyleOf, notes: Set<Element>): Page {
  const page: Page = { blocks: [], anchors: new Map(), omitted: { apparatus: 0, hidden: 0 } };
  const hidden = findHidden(document, styleOf);
  const open: Open[] = [{ apparatus: false, hidden: false, heading: 0, bold: false, pre: false, sup: false }];
  let text = "";
  /** The line above, if only a `<br>` has ended it. */
  let above = "";
  /** A drop capital that waits for the rest of its word. */
  let initial: Initial | undefined;
  let ruled = false;
  let allBold = true;
  /** An anchor often ends the paragraph before its heading, so it belongs to the text that follows. */
  let waiting: string[] = [];
  let anchored: string[] = [];
  let words: Set<string> | undefined;

  /** Only words after a space count, so that the rest of a drop capital's word does not. */
  function isWord(word: string): boolean {
    if (!words) {
      const texts: string[] = [];
      walk(document.children, { text: (data) => texts.push(data.trim().toLowerCase()) });
      words = new Set(texts.join("|").match(/(?<=\s)\p{L}+/gu));
    }
    return words.has(word);
  }
  function endLine(): void {
    const { heading } = open[open.length - 1];
    let line = tidied(text);
    const bold = allBold && line.length <= MAX_TITLE_LENGTH;
    allBold = true;
    if (line === "" || isRule(line)) {
      if (!heading) above = "";
      [text, ruled] = [initial ? "\n" : "", ruled || line !== ""];
      return;
    }
    const last = page.blocks.at(-1);
    if (initial) line = tidied(withInitial(initial, text, isWord));
    [text, initial] = ["", undefined];
    if (last && !last.heading && !heading && LETTER.test(last.text) && /^\p{Ll}/u.test(line))
      last.text = withInitial({ letter: last.text, mayRepeat: false }, `\n${line}`, isWord);
    else if (last && above && (heading || runsOn(above, line))) last.text += ` ${line}`;
    else page.blocks.push({ text: line, heading, ...(ruled && { ruled }), ...(bold && { bold }) });
    for (const id of anchored) page.anchors.set(id, page.blocks.length - 1);
    [above, anchored, ruled] = [line, [], false];
  }
  function endBlock(): void {
    endLine();
    above = "";
  }
  function add(data: string): void {
    text += data;
    if (waiting.length > 0 && data.trim() !== "") [anchored, waiting] = [anchored.concat(waiting), []];
  }
  function dropNoteLabel(): void {
    const last = page.blocks.at(-1);
    if (!last || !NOTE_LABEL.test(last.text) || (last.heading && page.blocks.length === 1)) return;
    page.blocks.pop();
    page.omitted.apparatus += last.text.length;
  }

  walk(document.children, {
    enter(element) {
      const { name, attribs } = element;
      const outer = open[open.length - 1];
      const isHidden = hidden.has(element);
      // What is hidden inside a sentence does not break it.
      const isBlock = BLOCK.test(name) && !isHidden;
      if (isBlock && !outer.heading) endBlock();
      else if (name === "br" && !isHidden && !(outer.apparatus && text !== "")) endLine();
      else if (isBlock || ((name === "td" || name === "th") && !initial)) text += " ";
      if (name === "hr") ruled = true;
      for (const id of [attribs.id, attribs.name]) if (id) waiting.push(id);
      if (NEVER_TEXT.test(name)) return false;
      const marked = notes.has(element) ? "apparatus" : markedAs(element);
      const apparatus = marked ? marked === "apparatus" : outer.apparatus;
      if (apparatus && isBlock) dropNoteLabel();
      const heading = outer.heading || (HEADING.test(name) ? Number(name[1]) || 1 : 0);
      if (!apparatus && !HEADING.test(name) && text.length < 200 && /^\s*["“‘]?$/.test(text)) {
        const letter =
          heading && name !== "img"
            ? ""
            : initialOf(element, () => isHidden || styleOf(element).float === "left");
        if (letter) {
          const quoted = text.trim() + letter;
          initial = { letter: LETTER.test(quoted) ? quoted : letter, mayRepeat: isHidden || name === "img" };
          text = isBlock ? "\n" : (/ $/.exec(DomUtils.textContent(element))?.[0] ?? "");
          return false;
        }
        if (heading && isPictureOfTitle(element)) add(attribs.alt);
      }
      const bold =
        outer.bold ||
        /^(?:b|strong)$/.test(name) ||
        /^(?:bold|[6-9]00)/.test(styleOf(element)["font-weight"] ?? "");
      const sup = outer.sup || name === "sup" || styleOf(element)["vertical-align"] === "super";
      open.push({ apparatus, hidden: isHidden, heading, bold, pre: outer.pre || name === "pre", sup });
      return true;
    },
    text(data) {
      const { apparatus, hidden, bold, pre, sup } = open[open.length - 1];
      if (apparatus || hidden) {
        page.omitted[apparatus ? "apparatus" : "hidden"] += data.trim().length;
        // A size of 0 hides the spaces between boxes that have a size of their own.
        if (!apparatus && data.trim() === "") text += data;
        return;
      }
      for (const [index, line] of (pre ? data.split("\n") : [data]).entries()) {
        if (index > 0) endLine();
        add(sup ? raised(line) : line);
        allBold &&= bold || line.trim() === "";
      }
    },
    leave(element) {
      if (BLOCK.test(element.name) && !open.at(-2)?.heading && !hidden.has(element)) endBlock();
      open.pop();
    },
  });
  endBlock();
  for (const id of [...anchored, ...waiting]) page.anchors.set(id, page.blocks.length);
  return page;
}

/** Whether a picture is all of its heading, and its description is a chapter's label. */
function isPictureOfTitle(element: Element): boolean {
  if (element.name !== "img" || readLabel(element.attribs.alt ?? "")?.kind !== "chapter") return false;
  const heading = closest(element, ({ name }) => HEADING.test(name));
  return heading !== undefined && textIn(heading) === "";
}

function tidied(text: string): string {
  return text
    .replace(INVISIBLE, "")
    .replace(/[^\S\u3000]+/g, " ")
    .trim();
}

/** Exports from sites part paragraphs with `<br>`, and books break lines inside a sentence with it. */
function runsOn(above: string, line: string): boolean {
  return !endsSentence(above) && !hasChinese(above) && (/^[a-z]/.test(line) || !looksLikeTitle(above));
}
