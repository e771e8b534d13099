// The text of a document that its styles keep from the reader, such as a site's watermark or a second copy.
import { readLabel } from "../../../text/structure/read-label.ts";
import { pixels, type Style, type StyleOf } from "./css.ts";
import { closest, type Document, type Element, HEADING, NEVER_TEXT, parentOf, textIn, walk } from "./dom.ts";

/** Boxes that open at a click: Royal Road's, Scribble Hub's and forums'. */
const SPOILER = /spoiler|(?:^|\s)(?:sp-(?:wrap|body)|collaps(?:e|ible)\S*)(?:\s|$)/i;
/** Text that is moved this many pixels is off the page. */
const FAR = 500;
/** Pages of a fixed layout have large offsets too, but no such round ones. */
const FAR_RIGHT = /^(?:9{4,}|10{4,})[a-z]+$/;
const MAX_UNREADABLE_PIXELS = 2;
const WHITE = /^(?:white|#fff(?:fff)?|rgb\(\s*255[\s,]+255[\s,]+255\s*\))$/;
const CLEAR = /^(?:transparent|(?:rgb|hsl)a?\((?:[^,]+,){3}\s*0(?:\.0+)?\s*\)|#[\da-f]{6}00)$/;
/** A hidden element with this many times the visible text is the chapter itself, which a script would show. */
const WHOLE_PAGE = { ratio: 4, size: 200 };

/** What an element passes on to those inside it. All but `gone` can be undone there. */
type Look = { gone: boolean; invisible: boolean; tiny: boolean; color: string; backed: boolean };

const PLAIN: Look = { gone: false, invisible: false, tiny: false, color: "", backed: false };

/** The elements whose own text is not shown. */
export function findHidden(document: Document, styleOf: StyleOf): Set<Element> {
  const shown = new Set<Element>();
  const first = survey(document, styleOf, shown);
  const least = Math.max(WHOLE_PAGE.size, first.visible * WHOLE_PAGE.ratio);
  // Where each paragraph is hidden by itself, it is their sum that is the chapter.
  if (first.unseen < least) return first.hidden;
  const large = first.outermost.filter((element) => textIn(element).length >= least);
  for (const element of large.length > 0 ? large : first.outermost) shown.add(element);
  return survey(document, styleOf, shown).hidden;
}

type Survey = { hidden: Set<Element>; outermost: Element[]; visible: number; unseen: number };

function survey(document: Document, styleOf: StyleOf, shown: Set<Element>): Survey {
  const found: Survey = { hidden: new Set(), outermost: [], visible: 0, unseen: 0 };
  const looks = [PLAIN];
  walk(document.children, {
    enter(element) {
      if (NEVER_TEXT.test(element.name)) return false;
      const outer = looks[looks.length - 1];
      let look = outer.gone ? outer : lookOf(element, styleOf(element), outer);
      if (isUnseen(look) && !isUnseen(outer)) {
        // A picture often stands in for a heading, which is hidden but still names the chapter.
        const isTitle = HEADING.test(element.name) && (found.visible === 0 || readLabel(textIn(element)));
        if (isTitle || shown.has(element) || isSpoiler(element)) look = outer;
        else found.outermost.push(element);
      }
      if (isUnseen(look)) found.hidden.add(element);
      looks.push(look);
      return true;
    },
    text(data) {
      found[isUnseen(looks[looks.length - 1]) ? "unseen" : "visible"] += data.trim().length;
    },
    leave: () => looks.pop(),
  });
  return found;
}

function isUnseen({ gone, invisible, tiny, color, backed }: Look): boolean {
  return gone || invisible || tiny || (!backed && (CLEAR.test(color) || WHITE.test(color)));
}

function lookOf({ name, attribs }: Element, style: Style, outer: Look): Look {
  const { visibility = "inherit", "font-size": size = "inherit", color = "inherit" } = style;
  const background =
    style["background-image"] ?? style.background ?? attribs.bgcolor?.toLowerCase() ?? "none";
  const relative = /^(?:inherit|smaller|larger|[\d.]+(?:em|ex|%))$/.test(size);
  return {
    gone:
      style.display === "none" ||
      Number.parseFloat(style.opacity ?? "") < 0.05 ||
      isClipped(style) ||
      isOffPage(style),
    invisible: visibility === "inherit" ? outer.invisible : visibility !== "visible",
    tiny: pixels(size) <= MAX_UNREADABLE_PIXELS || /^\d%$/.test(size) || (relative && outer.tiny),
    color: color === "inherit" ? outer.color : color,
    // An export may lose the colour behind a table of a game's figures.
    backed:
      outer.backed ||
      name === "table" ||
      !(background === "none" || WHITE.test(background) || CLEAR.test(background)),
  };
}

function isClipped(style: Style): boolean {
  const cuts = [style.overflow, style["overflow-x"], style["overflow-y"]].some((value) =>
    /hidden|clip/.test(value ?? ""),
  );
  const flat = [style.width, style.height, style["max-width"], style["max-height"]].some(
    (size) => pixels(size) <= 1,
  );
  return (
    (cuts && flat) ||
    /^rect\((?:\s*[01](?:px)?[\s,]*){4}\)$/.test(style.clip ?? "") ||
    /^(?:inset\((?:50|100)%\)|circle\(0\w*\))$/.test(style["clip-path"] ?? "") ||
    /\bscale[xy]?\(0[,)]/.test(style.transform ?? "")
  );
}

function isOffPage(style: Style): boolean {
  const offsets = /absolute|fixed|relative/.test(style.position ?? "")
    ? [style.left, style.right, style.top]
    : [];
  const moved = /translate[xy]?\(\s*([^,)]+)/.exec(style.transform ?? "")?.[1];
  return [...offsets, moved, style["text-indent"], style["margin-left"], style["margin-top"]].some(
    (length) => pixels(length) <= -FAR || FAR_RIGHT.test(length ?? ""),
  );
}

export function isSpoilerBox({ name, attribs }: Element): boolean {
  return name === "details" || SPOILER.test(`${attribs.class ?? ""} ${attribs.id ?? ""}`);
}

/** A spoiler box or its body, but not a watermark that stands in one. */
function isSpoiler(element: Element): boolean {
  const box = closest(element, isSpoilerBox);
  if (!box || box === element) return box === element;
  return (
    (element.name === "div" && parentOf(element) === box) || textIn(element).length * 2 > textIn(box).length
  );
}
