// What an element's type, role or class says that it is. The lists of classes are model-written.
import { readLabel } from "../../../text/structure/read-label.ts";
import { closest, type Element, HEADING, textIn } from "./dom.ts";
import { isSpoilerBox } from "./hidden.ts";

/** Words of `epub:type` and `role`. */
const APPARATUS =
  /(?:^|\s|doc-)(?:frontmatter|backmatter|cover|(?:half)?titlepage|toc|landmarks|colophon|imprint|copyright-page|(?:foot|end|rear)notes?|noteref|annotation|annoref|backlink|tooltip|pagebreak)(?:\s|$)/;
const STORY = /\b(?:chapter|prologue|epilogue)\b/;

const CLASSES = [
  // Project Gutenberg
  "pg-boilerplate|pagenum|x-ebookmaker-pageno|fnanchor|transnote",
  // Footnotes of Duokan, InDesign, Word, LibreOffice, Pandoc and WordPress's plug-ins
  "(?:duokan-|_id|mso|sd|easy-|wp-block-)?(?:foot|end)-?notes?(?:[-_]?(?:text|content|item|body|list|ref|reference|link|anchor|anc|sym|marker|number|tooltip|wrapper))?",
  "modern-footnotes-footnote(?:__note)?|footnote_plugin_tooltip_text|footnotes_reference_container|fnote|noteref",
  // The class `tooltip` alone is on the word that has a note.
  "(?:\\S*[-_])?(?:tool-?tip|popover|pop-?up)[-_]*(?:text|content|body|inner|box|note)",
  // Authors' notes of Royal Road, Scribble Hub, Webnovel, WebToEpub and FanFicFare
  "(?:\\S*[-_])?(?:authors?|translators?|tl|editors?)[-_]?(?:notes?|comments?|thoughts?|says?)(?:[-_](?:portlet|body|container|content|box|wrapper|text|before|after|top|bottom))?",
  "wi_news|m-thou|fff_(?:head|foot|chapter)_(?:notes|summary)|(?:chapter|head|foot|end)[-_]notes",
  "about[-_]?(?:the[-_]?)?author|author[-_]?bio",
];
const APPARATUS_CLASS = new RegExp(`(?:^|\\s)(?:${CLASSES.join("|")})(?:\\s|$)`, "i");
const CAPTION = /(?:^|\s)(?:(?:fig|figure|image|img|illus|photo|wp)[-_]?)?caption(?:[-_]?text|\d+)?(?:\s|$)/i;
/** Archive of Our Own's pages. */
const ARCHIVE_NOTES = /\b(?:notes|summary) module\b/;
/** The label of a spoiler box, and its button. */
const CONTROL = /^\W*(?:spoilers?\b.{0,60}|(?:click|tap) (?:here|to) .{1,30}|show|hide|expand|collapse)\W*$/i;
const CONTROL_CLASS = /smalltext|sp-head|spdiv|title|head|label|toggle|button|btn/i;

/** Undefined for an element that is whatever the one around it is. */
export function markedAs(element: Element): "story" | "apparatus" | undefined {
  const { name, attribs } = element;
  const type = `${attribs["epub:type"] ?? ""} ${attribs.role ?? ""}`;
  // Publishers often put a prologue in the front matter.
  if (STORY.test(type)) return "story";
  const classes = attribs.class ?? "";
  const isNote =
    (name === "blockquote" && classes.includes("userstuff")) ||
    ARCHIVE_NOTES.test(classes) ||
    /^(?:foot|end)notes\d*$/.test(attribs.id ?? "");
  const isMarked =
    APPARATUS.test(type) || (!/^(?:has|no|with)[-_]/.test(classes) && APPARATUS_CLASS.test(classes));
  // Some books set their chapters' headings in the style of a caption.
  const isCaption =
    CAPTION.test(classes) && !HEADING.test(name) && readLabel(textIn(element, 300))?.kind !== "chapter";
  return /^(?:nav|figcaption|noscript)$/.test(name) || isCaption || isNote || isMarked || isControl(element)
    ? "apparatus"
    : undefined;
}

function isControl(element: Element): boolean {
  const may = element.name === "summary" || CONTROL_CLASS.test(element.attribs.class ?? "");
  return may && closest(element, isSpoilerBox) !== undefined && CONTROL.test(textIn(element, 100));
}
