import { type Body, joined, nextText, type Omission, type Span } from "./body.ts";
import type { Mark } from "./label.ts";
import { startsParagraph, type Wrapping } from "./paragraphs.ts";
import { readLabel } from "./read-label.ts";
import { announcesList, looksLikeProse, MAX_TITLE_LENGTH } from "./wording.ts";

/** More lines than this without a sentence are not a title page but text that we fail to recognise. */
const MAX_TITLE_PAGE_BLOCKS = 60;

/**
 * The title page and the contents, among the lines before the first chapter. Whatever reads as prose or
 * verse, such as a dedication or an epigraph, is not among them.
 */
export function findFrontMatter(
  body: Body,
  stretches: Span[],
  lists: Mark[][],
  wrapping: Wrapping,
): Omission[] {
  const end = stretches.at(-1)?.to ?? 0;
  const inList = new Uint8Array(end);
  for (const list of lists)
    if (list[0].kind === "chapter" || list.length > 2)
      inList.fill(1, list[0].line, list[list.length - 1].line + 1);
  return stretches.flatMap((stretch, index) => {
    const omitted: Omission[] = [];
    let what: Omission["what"] | undefined = index === 0 ? "title page" : undefined;
    let open: Omission | undefined;
    const found = blocks(body, stretch, wrapping);
    const prose = found.map((block) => looksLikeProse(joined(body, block)));
    for (const [count, block] of found.entries()) {
      const first = body.text[block.from];
      const announced = announcesList(first);
      const entry = inList[block.from] === 1 && (what !== undefined || readLabel(first)?.kind === "chapter");
      if (announced || entry || (what === "contents" && readLabel(first))) what = "contents";
      else if (
        prose[count] &&
        !(what === "contents" && isList(body, block, prose.slice(count + 1, count + 4).includes(false)))
      )
        what = undefined;
      else if (what === "title page" && count >= MAX_TITLE_PAGE_BLOCKS) what = undefined;
      if (!what) open = undefined;
      else if (open?.what === what) open.to = block.to;
      else {
        open = { ...block, what };
        omitted.push(open);
      }
    }
    return omitted;
  });
}

/** Entries in sentence case read as prose, but end in page numbers or each start with a capital. */
function isList(body: Body, { from, to }: Span, entryFollows: boolean): boolean {
  const lines = body.text.slice(from, to);
  if (lines.length === 1 && entryFollows && lines[0].length <= MAX_TITLE_LENGTH) return true;
  if (lines.filter((line) => /\s\s\d{1,4}$/.test(line)).length * 2 >= lines.length) return true;
  const capitalised = lines.filter((line) => /^["“‘']?[A-Z\d]/.test(line) && !/[,;]$/.test(line));
  return lines.length > 3 && capitalised.length * 5 > lines.length * 4;
}

function blocks(body: Body, { from, to }: Span, wrapping: Wrapping): Span[] {
  const found: Span[] = [];
  for (let line = nextText(body, from, to); line < to; line = nextText(body, line + 1, to)) {
    const open = found.at(-1);
    if (open && open.to === line && !startsParagraph(body, line - 1, line, wrapping)) open.to = line + 1;
    else found.push({ from: line, to: line + 1 });
  }
  return found;
}
