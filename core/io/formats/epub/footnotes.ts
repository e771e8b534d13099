// Notes that no type or class marks, known by the link or the raised number that leads to them.
import { DomUtils } from "htmlparser2";
import { readLabel } from "../../../text/structure/read-label.ts";
import { looksLikeProse } from "../../../text/structure/wording.ts";
import type { StyleOf } from "./css.ts";
import { BLOCK, closest, type Document, type Element, HEADING, NEVER_TEXT, textIn, walk } from "./dom.ts";
import { linkOf } from "./package.ts";

/** A mark that is a note's wherever it stands. */
const SIGN =
  /^(?:[[(（〔【]\s*(?:note\s*|[注註]\s*)?[\da-z*]{0,4}\s*[\])）〕】]|[*†‡§※①-⑳⁰¹²³⁴-⁹]{1,3}|[注註]\d{0,3})$/i;
/** A mark that is a note's if it is raised, or follows a word without a space. */
const COUNT = /^(?:\d{1,4}|[a-z]|[ivx]{1,5})$/;
const BACK = /^\W*(?:[↩↑←⤴^]|back\b|return\b|返回)/i;
const EXTERNAL = /^[a-z]+:/i;
const ITEM = /^(?:li|aside|dd|tr)$/;
/** A link to more text than this leads to a part of the book. */
const MAX_NOTE_SIZE = 3000;

/** `from` is the document with the link. */
type Reference = { from: string; isMark: boolean };

/** Reads a book's documents in order, since a note may stand in a later one than its mark. */
export class Footnotes {
  /** By the `path#id` that they lead to. */
  #references = new Map<string, Reference>();

  /** The notes in the document at `path`, and the marks that lead to notes. */
  find(document: Document, path: string, styleOf: StyleOf): Set<Element> {
    const found = new Set<Element>();
    /** Raised marks without a link, by their text. */
    const raised = new Map<string, Element>();
    /** Linked numbers that are marks only if a note links back to them. */
    const numbers = new Map<Reference, Element>();
    /** The last text of the block so far. */
    let before = "";
    walk(document.children, {
      enter: (element) => {
        const { name, attribs } = element;
        if (NEVER_TEXT.test(name) || found.has(element)) return false;
        if (BLOCK.test(name)) before = "";
        const reference = before === "" && this.#references.get(`${path}#${attribs.id ?? attribs.name}`);
        const note = reference && noteAt(element, reference, path);
        if (note) {
          found.add(note).add(numbers.get(reference) ?? note);
          return false;
        }
        if (name === "a" && before !== "" && attribs.href?.includes("#") && !EXTERNAL.test(attribs.href)) {
          const text = textIn(element, 100);
          const isMark = isNoteMark(element, text, before, styleOf);
          if (isMark) found.add(element);
          const { path: to, id } = linkOf(path, attribs.href);
          const own = { from: path, isMark };
          if (COUNT.test(text)) numbers.set(own, element);
          if (isMark || (!BACK.test(text) && looksLikeProse(textIn(blockOf(element), 1000))))
            this.#references.set(`${to}#${id}`, own);
          return !isMark;
        }
        const mark = name === "sup" ? textIn(element, 100) : "";
        if (SIGN.test(mark) || COUNT.test(mark)) {
          const first = raised.get(mark);
          if (before !== "") raised.set(mark, element);
          else if (first && isNoteSized(blockOf(element))) found.add(first).add(blockOf(element));
        }
        return true;
      },
      text(data) {
        if (before !== "" || data.trim() !== "") before = data;
      },
      leave({ name }) {
        if (BLOCK.test(name)) before = "";
      },
    });
    return found;
  }
}

/** "Turn to 12" is the story's, though the number is a link. */
function isNoteMark(link: Element, text: string, before: string, styleOf: StyleOf): boolean {
  if (text === "") return DomUtils.existsOne(({ name }) => name === "img", link.children);
  if (!COUNT.test(text)) return SIGN.test(text);
  const isRaised = (element: Element): boolean =>
    element.name === "sup" || /super|top/.test(styleOf(element)["vertical-align"] ?? "");
  return (
    /\S$/.test(before) || Boolean(closest(link, isRaised)) || DomUtils.existsOne(isRaised, link.children)
  );
}

/** The note that starts at a link's target, if it is one. A word's link leads to a note only if that links back. */
function noteAt(target: Element, { from, isMark }: Reference, path: string): Element | undefined {
  const next = DomUtils.nextElementSibling(target);
  const isAbove = next && BLOCK.test(next.name) && textIn(target, 1) === "" && !BLOCK.test(target.name);
  const block = isAbove ? next : blockOf(target);
  const item = closest(block, ({ name }) => ITEM.test(name));
  const note = item && isNoteSized(item) ? item : block;
  if (!isNoteSized(note)) return undefined;
  const linksBack = DomUtils.existsOne((link) => {
    const { href } = link.attribs;
    const text = href?.includes("#") && linkOf(path, href).path === from ? textIn(link, 100) : undefined;
    return text !== undefined && (BACK.test(text) || SIGN.test(text) || COUNT.test(text.replace(/\.$/, "")));
  }, note.children);
  return isMark || linksBack ? note : undefined;
}

function blockOf(element: Element): Element {
  return closest(element, ({ name }) => BLOCK.test(name)) ?? element;
}

/** Whether an element is small enough for a note, and is no chapter or heading of one. */
function isNoteSized(element: Element): boolean {
  const text = textIn(element, MAX_NOTE_SIZE);
  if (element.name === "body" || text.length > MAX_NOTE_SIZE || readLabel(text)?.kind === "chapter")
    return false;
  return element.name === "aside" || !DomUtils.existsOne(({ name }) => HEADING.test(name), [element]);
}
