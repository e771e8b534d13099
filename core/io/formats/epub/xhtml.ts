// The text of one of an EPUB's documents, without what its markup calls front matter or notes.
import { Parser } from "htmlparser2";
import type { TextBlock } from "../../../text/structure/sections.ts";
import { endsSentence, hasChinese, isRule, looksLikeTitle } from "../../../text/structure/wording.ts";

const BLOCK =
  /^(?:p|div|h[1-6r]|hgroup|li|d[dt]|tr|pre|blockquote|section|article|header|footer|aside|center|body)$/;
const HEADING = /^(?:h[1-6]|hgroup)$/;
const NEVER_TEXT = /^(?:head|script|style|svg|r[pt])$/;
/** Words of `epub:type` and `role`. */
const APPARATUS =
  /(?:^|\s|doc-)(?:frontmatter|backmatter|cover|(?:half)?titlepage|toc|landmarks|colophon|imprint|copyright-page|(?:foot|end|rear)notes?|noteref|pagebreak)(?:\s|$)/;
const STORY = /\b(?:chapter|prologue|epilogue)\b/;
/** Classes of Project Gutenberg's, and of serial sites' exports. */
const APPARATUS_CLASS =
  /(?:^|\s)(?:pg-boilerplate|pagenum|x-ebookmaker-pageno|footnotes?|fnanchor|transnote|endnote-link|author-note(?:-portlet)?|fff_(?:head|foot|chapter)_(?:notes|summary))(?:\s|$)/;
/** Soft hyphens and word joiners guide a renderer, and would split words here. */
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
/** Archive of Our Own puts such a line above an author's note. */
const NOTE_LABEL = /^(?:Chapter )?(?:Summary|(?:End )?Notes)$/;

/** `anchors` gives the index of the block at or after each id. `omitted` counts characters of apparatus. */
export type Page = { blocks: TextBlock[]; anchors: Map<string, number>; omitted: number };

type State = "text" | "apparatus" | "hidden";

export function readPage(html: string): Page {
  const page: Page = { blocks: [], anchors: new Map(), omitted: 0 };
  const open: { state: State; heading: boolean; pre: boolean }[] = [
    { state: "text", heading: false, pre: false },
  ];
  let text = "";
  /** The line above, if only a `<br>` has ended it. */
  let above = "";
  /** An anchor often ends the paragraph before its heading, so it belongs to the text that follows. */
  let waiting: string[] = [];
  let anchored: string[] = [];

  function endLine(): void {
    const { heading } = open[open.length - 1];
    const line = tidied(text);
    text = "";
    if (line === "" || isRule(line)) {
      if (!heading) above = "";
      return;
    }
    if (above && (heading || runsOn(above, line))) page.blocks[page.blocks.length - 1].text += ` ${line}`;
    else page.blocks.push({ text: line, heading });
    for (const id of anchored) page.anchors.set(id, page.blocks.length - 1);
    [above, anchored] = [line, []];
  }
  function endBlock(): void {
    endLine();
    above = "";
  }
  function add(data: string): void {
    text += data;
    if (waiting.length > 0 && data.trim() !== "") [anchored, waiting] = [anchored.concat(waiting), []];
  }

  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const outer = open[open.length - 1];
        if (BLOCK.test(name) && !outer.heading) endBlock();
        else if (name === "br") endLine();
        else if (BLOCK.test(name) || name === "td" || name === "th") text += " ";
        for (const id of [attributes.id, attributes.name]) if (id) waiting.push(id);
        const state = stateOf(name, attributes, outer.state);
        const last = page.blocks.at(-1);
        if (
          state === "apparatus" &&
          BLOCK.test(name) &&
          last &&
          !last.heading &&
          NOTE_LABEL.test(last.text)
        ) {
          page.blocks.pop();
          page.omitted += last.text.length;
        }
        open.push({
          state,
          heading: outer.heading || HEADING.test(name),
          pre: outer.pre || name === "pre",
        });
      },
      ontext(data) {
        const { state, pre } = open[open.length - 1];
        if (state === "apparatus") page.omitted += data.trim().length;
        if (state !== "text") return;
        for (const [index, line] of (pre ? data.split("\n") : [data]).entries()) {
          if (index > 0) endLine();
          add(line);
        }
      },
      onclosetag(name) {
        if (BLOCK.test(name) && !open.at(-2)?.heading) endBlock();
        if (open.length > 1) open.pop();
      },
    },
    { recognizeSelfClosing: true, recognizeCDATA: true },
  );
  parser.end(html);
  endBlock();
  for (const id of [...anchored, ...waiting]) page.anchors.set(id, page.blocks.length);
  return page;
}

function stateOf(name: string, attributes: Record<string, string>, outer: State): State {
  if (outer === "hidden" || NEVER_TEXT.test(name)) return "hidden";
  const type = `${attributes["epub:type"] ?? ""} ${attributes.role ?? ""}`;
  // Publishers often put a prologue in the front matter.
  if (STORY.test(type)) return "text";
  const classes = attributes.class ?? "";
  const isNote = name === "blockquote" && classes.includes("userstuff");
  return name === "nav" || isNote || APPARATUS.test(type) || APPARATUS_CLASS.test(classes)
    ? "apparatus"
    : outer;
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
