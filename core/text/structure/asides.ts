// Authors' notes and footnotes that only their wording shows to be no story. The lists are model-written.
import { readLabel } from "./read-label.ts";
import type { TextBlock } from "./sections.ts";
import { opensSpeech } from "./wording.ts";

const WHOSE = "(?:author|translator|editor|tl|t/l)(?:['’]?s|s['’])?";
const LABEL = new RegExp(
  `^[\\s[(（【*_]*(?:${WHOSE} (?:notes?|thoughts|corner)|(?:a )?note from the author|[ate]/n|作者有[话話]要?[说說]|(?:作者|[译譯]者?|[编編]者)[注註按]|[题題]外[话話])` +
    `(?: ?\\d{1,2})?(?:[\\s*_\\])）】.]*$|[*_\\])】]*\\s*[:：–—]|\\s+-\\s|[\\]】])`,
  "i",
);
/** Only in capitals, and with a colon. */
const INITIALS = /^[[(]?(?:AN|TN|TLN):/;
/** A note inside a sentence. */
const BRACKETED = new RegExp(
  ` ?[[(（【](?:${WHOSE} note|[at]/n|tl?n|tl|(?:作者|[译譯]者?)[注註])\\s*[:：][^[\\]()（）【】]{1,500}[\\])）】]`,
  "gi",
);
/** What a note's further paragraphs speak of, and a story's seldom do. */
const TO_READERS =
  /\b(?:chapters?|readers|for reading|(?:please|leave a) (?:review|comment|rate|vote)|kudos|patreon|ko-fi|discord|hiatus|typos?|you (?:all|guys)|enjoy[!.]*$)|[本下上][一]?章|更新|收藏|月票|推[荐薦]票|[读讀]者/i;
const PERSONAL = /\b(?:I|[Mm]y|[Yy]ou|[Tt]hanks)\b|我|大家/;
const MARK = /^(?:\[\d{1,3}\]|[〔【（(][注註]\d{0,3}[〕】）)]|〔\d{1,3}〕|[①-⑳]|[⁰¹²³⁴-⁹]{1,3})/;
const FOOT_LABEL = /^(?:(?:foot|end)?notes?|[【[]?[注註][释釋解]?[】\]]?)[:：]?$/i;
/** More characters than this under a note's label are story. */
const MAX_NOTE_SIZE = 2000;
/** A rule further below its label than this ends the first scene, and not the note. */
const MAX_FENCED_BLOCKS = 4;

/** The text of each block of a chapter or a file without its notes: "" for a block that is one. */
export function withoutAsides(blocks: TextBlock[]): string[] {
  const texts = blocks.map(({ text }) => text.replace(BRACKETED, "").trim());
  const offsets = [0];
  for (const { text } of blocks) offsets.push(offsets[offsets.length - 1] + text.length);
  const size = (from: number, to: number): number => offsets[to] - offsets[from];
  let start = 0;
  for (let end = 1; end <= blocks.length; end++) {
    if (end < blocks.length && !opensChapter(blocks[end])) continue;
    for (let index = start; index < end; index++) {
      if (!isLabelled(texts[index])) continue;
      const to = noteEnd(blocks, index, { start, end, size });
      texts.fill("", index, to);
    }
    dropFootnotes(texts, start, end);
    start = end;
  }
  return texts;
}

function isLabelled(text: string): boolean {
  return LABEL.test(text) || INITIALS.test(text);
}

function opensChapter({ text, heading }: TextBlock): boolean {
  return heading ? !isLabelled(text) && !FOOT_LABEL.test(text) : readLabel(text)?.kind === "chapter";
}

/** `size` counts the characters of a range of blocks. */
type Chapter = { start: number; end: number; size(from: number, to: number): number };

/** A note takes the paragraphs under it only as far as is safe, since story may follow it with no break. */
function noteEnd(blocks: TextBlock[], first: number, { start, end, size }: Chapter): number {
  const isBare = blocks[first].text.replace(LABEL, "").replace(/[\s*_\])）】]/g, "") === "";
  // A heading of its own, late in the chapter, heads all the rest.
  if (blocks[first].heading && size(first, end) < size(start, first)) return end;
  let stop = first + 1;
  while (
    stop < end &&
    size(first + 1, stop) <= MAX_NOTE_SIZE &&
    !blocks[stop].ruled &&
    !opensSpeech(blocks[stop].text)
  )
    stop++;
  const [above, own, below] = [size(start, first), size(first + 1, stop), size(stop, end)];
  const closes = stop === end && own < above && (isBare || blocks[first].ruled);
  const isFenced =
    isBare &&
    blocks[stop]?.ruled &&
    stop - first <= MAX_FENCED_BLOCKS &&
    own * 2 < above + below &&
    blocks.slice(first + 2, stop).every(({ text }) => PERSONAL.test(text) || TO_READERS.test(text));
  if ((closes || isFenced) && own <= MAX_NOTE_SIZE) return stop;
  let to = Math.min(stop, first + (isBare ? 2 : 1));
  while (to < stop && TO_READERS.test(blocks[to].text)) to++;
  return to;
}

/** A chapter's last paragraphs are notes if each starts with a mark that stands inside an earlier one. */
function dropFootnotes(texts: string[], start: number, end: number): void {
  let last = end - 1;
  for (; last > start; last--) {
    if (texts[last] === "") continue;
    const mark = MARK.exec(texts[last])?.[0];
    const at = mark ? texts.slice(start, last).findLastIndex((text) => text.indexOf(mark) > 0) : -1;
    if (!mark || at < 0) break;
    texts[start + at] = texts[start + at].replace(mark, "");
    texts[last] = "";
  }
  if (last < end - 1 && FOOT_LABEL.test(texts[last])) texts[last] = "";
}
