// The chapters that an e-book's contents miss, found by the rules for plain text.
import type { Language } from "../../../schemas/common.ts";
import { isApparatus, isApparatusOutside } from "./apparatus.ts";
import { median } from "./body.ts";
import type { Label } from "./label.ts";
import { readName } from "./names.ts";
import { findHeadings } from "./novel.ts";
import type { Heading } from "./outline.ts";
import { leadingLabel, readLabel } from "./read-label.ts";
import { type Cut, type PlacedBlock, repeats } from "./sections.ts";
import { lettersOf, looksLikeProse, MAX_TITLE_LENGTH } from "./wording.ts";

/** One entry of this many characters and this many times the median stands for several chapters. */
const GIANT = { size: 30_000, ratio: 5 };

/** A heading that the rules for plain text found, and its whole wording. */
type Found = { role: Heading["role"]; mark?: Label; title: string };

/** What the contents say around a cut. */
type Setting = {
  /** `other` is a part, or text without a title. */
  kind: "chapter" | "matter" | "other";
  /** The cut's own number, and the last one up to it. */
  number: number | undefined;
  last: number | undefined;
  /** How many numbers the contents skip after it. Undefined if no higher one follows. */
  missing: number | undefined;
  /** The listed chapters start at headings that the rules found, so the other ones head chapters, and not scenes. */
  agreed: boolean;
  /** The contents list hardly any chapter, or this cut is far longer than the rest. */
  lumped: boolean;
};

export function withUnlisted(cuts: Cut[], language: Language | undefined): Cut[] {
  const found = headingsOf(cuts, language);
  const titles = cuts.map(({ label, blocks }) => label || (blocks[0]?.heading ? blocks[0].text : ""));
  const kinds = titles.map(kindOf);
  const numbers = cuts.map(({ blocks }, index) =>
    kinds[index] === "chapter" ? (numberOf(titles[index]) ?? found.get(blocks[0])?.mark?.number) : undefined,
  );
  const story = cuts.filter(({ blocks }, index) => kinds[index] === "chapter" && blocks.length > 0);
  const agreed = story.filter(({ blocks }) => found.has(blocks[0])).length * 2 > story.length;
  const giant = Math.max(GIANT.size, median(story.map(sizeOf)) * GIANT.ratio);
  let last: number | undefined;
  return cuts.flatMap((cut, index) => {
    const [kind, number] = [kinds[index], numbers[index]];
    last = number ?? last;
    const next = numbers.find((later, at) => at > index && later !== undefined);
    const missing = next === undefined || next <= (last ?? 0) ? undefined : next - (last ?? 0) - 1;
    const setting = { kind, number, last, missing, agreed, lumped: story.length < 2 || sizeOf(cut) > giant };
    // A chapter's own title and subtitle stand above its prose. So does the first heading of a book in one entry.
    const isWhole = story.length < 2 && number === undefined;
    const top = kind === "chapter" && !isWhole ? cut.blocks.findIndex(({ text }) => looksLikeProse(text)) : 0;
    const starts = cut.blocks.filter((block, at) => {
      const heading = found.get(block);
      if (!heading || at < top || (at > 0 && block.listed)) return false;
      // An entry such as "Cover" may point to the first chapter, but its own heading starts none.
      if (at === 0 && titles[index] !== "" && (kind !== "matter" || repeats(block.text, titles[index])))
        return false;
      // Under a part's heading the numbers may start again.
      const opensPart = readLabel(cut.blocks[at - 1]?.text ?? "")?.kind === "division";
      return (opensPart && heading.mark?.kind === "chapter") || startsChapter(block, heading, setting);
    });
    if (starts.length > 0) return cutAt(cut, starts, found);
    // With no heading to go by, a gap in the numbering may call for just the documents that are there.
    const pages = cut.blocks.filter(({ opens }, at) => opens && at > 0);
    return pages.length > 0 && pages.length === missing ? cutAt(cut, pages, found) : [cut];
  });
}

function startsChapter(
  { opens, heading }: PlacedBlock,
  { role, mark, title }: Found,
  setting: Setting,
): boolean {
  const { kind, number, last, missing, agreed, lumped } = setting;
  const isSetOff = opens || heading > 0;
  if (!mark && readName(title)) return isSetOff || missing !== 0 || kind === "matter";
  if (missing === 0) return role === "division" && opens;
  if (kind === "other") return true;
  if (kind === "matter") return mark?.number !== undefined || opens || agreed || lumped;
  if (mark?.number === undefined && mark?.kind !== "chapter" && last !== undefined)
    return opens || (missing !== undefined && heading > 0);
  // A story within the story has numbers of its own.
  if (mark?.number !== undefined && number !== undefined && mark.number <= number && !lumped)
    return mark.number < number && opens;
  return mark?.kind === "chapter" || agreed || lumped;
}

function kindOf(title: string): Setting["kind"] {
  if (isApparatus(title) || isApparatusOutside(title)) return "matter";
  return title === "" || readLabel(title)?.kind === "division" ? "other" : "chapter";
}

function numberOf(title: string): number | undefined {
  const label = readLabel(title);
  return label?.kind === "chapter" || label?.kind === "counter" ? label.number : undefined;
}

/** Lays the book out as Markdown, with the wide space of a page break above each document. */
function headingsOf(cuts: Cut[], language: Language | undefined): Map<PlacedBlock, Found> {
  const lines: string[] = [];
  const blockAt = new Map<number, PlacedBlock>();
  const uses = new Map<string, number>();
  for (const block of cuts.flatMap(({ blocks }) => blocks)) {
    lines.push(...(block.opens ? ["", "", ""] : [""]));
    blockAt.set(lines.length, block);
    // The marks would make a part's heading the likeliest chapter's.
    const isMarked = block.heading > 0 && readLabel(block.text)?.kind !== "division";
    lines.push(
      isMarked ? `${"#".repeat(block.heading)} ${block.text}` : block.bold ? `**${block.text}**` : block.text,
    );
    if (block.text.length <= MAX_TITLE_LENGTH)
      uses.set(lettersOf(block.text), (uses.get(lettersOf(block.text)) ?? 0) + 1);
  }
  const found = new Map<PlacedBlock, Found>();
  for (const { from, to, role, mark } of findHeadings(lines, language)) {
    const block = blockAt.get(from);
    if (!block || mark?.kind === "loose") continue;
    // A heading that recurs names whose view a scene takes.
    if (mark?.number === undefined && (uses.get(lettersOf(block.text)) ?? 0) > 1) continue;
    const parts = Array.from({ length: to - from }, (_, i) => blockAt.get(from + i)?.text ?? []).flat();
    found.set(block, { role, mark, title: parts.join(" ") });
  }
  // A document that opens with the next number is a chapter, though its title is too long for those rules.
  let last: Label | undefined;
  for (const block of blockAt.values()) {
    const label = block.opens || found.has(block) ? leadingLabel(block.text) : undefined;
    if (label?.number === undefined || label.kind === "division" || label.kind === "loose") continue;
    if (!found.has(block) && label.family === last?.family && label.number - 1 === last.number)
      found.set(block, { role: "chapter", mark: label, title: block.text });
    if (found.has(block)) last = label;
  }
  return found;
}

function cutAt(cut: Cut, starts: PlacedBlock[], found: Map<PlacedBlock, Found>): Cut[] {
  const cuts: Cut[] = [{ ...cut, blocks: [] }];
  const wanted = new Set(starts);
  for (const block of cut.blocks) {
    if (wanted.has(block))
      cuts.push({ label: found.get(block)?.title ?? "", page: block.page, blocks: [], unlisted: true });
    cuts[cuts.length - 1].blocks.push(block);
  }
  return cuts.filter(({ label, blocks }) => label !== "" || blocks.length > 0);
}

function sizeOf({ blocks }: Cut): number {
  return blocks.reduce((sum, { text }) => sum + text.length, 0);
}
