// Where the entries of an e-book's contents belong, which is not always where they point.
import { isApparatus, isApparatusOutside } from "./apparatus.ts";
import { chapterNumber } from "./located.ts";
import { readName } from "./names.ts";
import { readLabel } from "./read-label.ts";
import type { Ebook, PlacedBlock } from "./sections.ts";
import { lettersOf, looksLikeProse, MAX_TITLE_LENGTH } from "./wording.ts";

/** `at` counts the blocks of all pages. An entry for a page without text is `at` the next block. */
export type Entry = { label: string; depth: number; at: number; page: number };

/** A title may stand under this many other lines, such as a number and an epigraph. */
const OPENING_BLOCKS = 3;
/** Calibre reads small capitals as "P REFACE". */
const SPLIT_WORD = /\b([A-Z]) (?=[A-Z]{2})/g;
/** What tools call the place where reading starts. */
const PLACEHOLDER = /^(?:start|(?:start|begin) reading)$/i;

/** The entries in the order of reading, each at its chapter's start. */
export function placeEntries({ pages }: Ebook, blocks: PlacedBlock[]): Entry[] {
  let start = 0;
  const entries = pages.flatMap(({ number: page, blocks: own, entries: listed }) => {
    const placed = listed.map(({ label, depth, block }) => {
      const at =
        start +
        (block ??
          Math.max(
            0,
            own.findIndex(({ text }) => names(label, text)),
          ));
      return { label: mended(label, blocks[at]?.text), depth, at, page };
    });
    start += own.length;
    return placed.sort((a, b) => a.at - b.at || a.depth - b.depth);
  });
  moveToHeadings(entries, blocks);
  return withoutInner(entries, blocks);
}

function mended(label: string, text = ""): string {
  if (PLACEHOLDER.test(label)) return "";
  const joined = label.replace(SPLIT_WORD, "$1");
  if (joined === label) return label;
  if (lettersOf(text) === lettersOf(label) && !text.match(SPLIT_WORD)) return text;
  return isNamed(joined) && !isNamed(label) ? joined : label;
}

function isNamed(label: string): boolean {
  return isApparatus(label) || isApparatusOutside(label) || Boolean(readLabel(label) ?? readName(label));
}

/** Whether a line is the heading that an entry's label stands for. */
function names(label: string, text: string): boolean {
  if (text.length > MAX_TITLE_LENGTH) return false;
  const [listed, own] = [lettersOf(label), lettersOf(text)];
  if (listed === own) return own !== "";
  const [number, ownNumber] = [chapterNumber(label), chapterNumber(text)];
  if (number !== undefined && ownNumber !== undefined) return number === ownNumber;
  const [shorter, longer] = listed.length < own.length ? [listed, text] : [own, label];
  return shorter.length > 1 && lettersOf(longer).endsWith(shorter) && readLabel(longer) !== undefined;
}

/** A tool that cuts a chapter into documents copies its id into each, and the contents then point to the last. */
function moveToHeadings(entries: Entry[], blocks: PlacedBlock[]): void {
  const opening = (at: number): PlacedBlock[] => blocks.slice(at, at + OPENING_BLOCKS + 1);
  const astray = entries.map(
    ({ label, at, page }) => blocks[at]?.page === page && !opening(at).some(({ text }) => names(label, text)),
  );
  const above = (index: number, fits: (block: PlacedBlock) => boolean): number | undefined => {
    for (let at = entries[index].at - 1; astray[index] && at > (entries[index - 1]?.at ?? -1); at--)
      if (fits(blocks[at]) && opening(at).some(({ text }) => looksLikeProse(text))) return at;
    return undefined;
  };
  const headed = entries.map(({ at }, index) =>
    above(index, ({ heading, opens }) => heading > 0 && opens && !blocks[at].heading),
  );
  const habit = headed.filter((at) => at !== undefined).length > Math.max(1, entries.length / 2);
  for (const [index, entry] of entries.entries()) {
    const named = above(
      index,
      ({ text, heading, opens, page }) =>
        (opens || page === entry.page || (heading > 0 && !blocks[entry.at].heading)) &&
        names(entry.label, text),
    );
    let at = named ?? (habit ? headed[index] : undefined);
    if (at === undefined) continue;
    // A number may stand above the title.
    if (!blocks[at].opens && at - 1 > (entries[index - 1]?.at ?? -1) && readLabel(blocks[at - 1].text)) at--;
    // Where the entry pointed is inside its chapter, even if a heading stands there.
    blocks[entry.at].listed = true;
    [entry.at, entry.page] = [at, blocks[at].page];
  }
}

/** Drops the entries, such as a picture's or a page's, that point to running text inside a numbered chapter. */
function withoutInner(entries: Entry[], blocks: PlacedBlock[]): Entry[] {
  const numbers = entries.map(({ label }) => chapterNumber(label));
  let open: number | undefined;
  return entries.filter(({ label, at, page }, index) => {
    const block = blocks[at];
    const inProse =
      block?.page === page && !block.heading && looksLikeProse(block.text) && !names(label, block.text);
    if (numbers[index] !== undefined) {
      const goesOn = numbers[index] === open && /\bcont(?:inued|['’]?d)?\W*$|[续續]\W*$/i.test(label);
      open = numbers[index];
      return !(goesOn && inProse);
    }
    if (open === undefined || !inProse || block.opens) return true;
    const next = numbers.find((number, later) => later > index && number !== undefined);
    return (
      (isNamed(label) && !/^(?:page|p\.|illustration|fig)/i.test(label)) || (next ?? open + 1) !== open + 1
    );
  });
}
