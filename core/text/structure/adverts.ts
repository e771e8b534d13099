// Lines that a site adds to every chapter.
import type { ChapterText } from "../../../schemas/novels.ts";
import { hasChinese, isTitleCase, lettersOf } from "./wording.ts";

/** An address, or the words of a site's links and appeals. Model-written. */
const SITE_WORDS =
  /https?:|www\W|\w\s*\.\s?(?:com|net|org|cc)\b|\b(?:(?:next|prev(?:ious)?|last) chapter|chapter (?:text|list)|table of contents|patreon|ko-fi|discord|advertisements?|translat(?:or|ed by))\b|^\W*(?:(?:prev(?:ious)?|next|index|toc)\W*)+$|[上下]一[章页頁]|返回目[录錄]|加入[书書][签簽架]|本章(?:完|未完)|最新章[节節]|最快更新|[无無][弹彈]窗|本站|求(?:月票|推[荐薦]|收藏)|手[机機].{0,4}[阅閱][读讀]/i;
/** Speech, a game's message, and the formula that closes the chapters of old Chinese novels. */
const STORY = /^["“‘'「『[【<]|下[回文卷]|分解/;

const MAX_LENGTH = 300;
const MIN_CHAPTERS = 3;
/** Without a site's words, a line must stand this near a chapter's start or end, and have this many letters. */
const EDGE_PARAGRAPHS = 3;
const MIN_LETTERS = { latin: 25, chinese: 10 };
/** Lines that make up more of a book than this are its text, however often they recur. */
const MAX_SHARE = 0.3;

/** Drops the paragraphs that most chapters have and that are no part of the story, and counts them. */
export function withoutAdverts<T extends ChapterText>(chapters: T[]): { chapters: T[]; dropped: number } {
  const keys = chapters.map(({ paragraphs }) =>
    paragraphs.map((text, i) => keyOf(text, Math.min(i, paragraphs.length - 1 - i) < EDGE_PARAGRAPHS)),
  );
  const uses = new Map<string, number>();
  for (const own of keys) for (const key of new Set(own)) if (key) uses.set(key, (uses.get(key) ?? 0) + 1);
  const least = Math.max(MIN_CHAPTERS, Math.floor(chapters.length / 2) + 1);
  if (![...uses.values()].some((count) => count >= least)) return { chapters, dropped: 0 };
  const cleaned = chapters.map((chapter, index) => {
    const paragraphs = chapter.paragraphs.filter((_, i) => (uses.get(keys[index][i]) ?? 0) < least);
    return paragraphs.length > 0 ? { ...chapter, paragraphs } : chapter;
  });
  const [before, after] = [chapters, cleaned].map((all) => all.flatMap(({ paragraphs }) => paragraphs));
  const [whole, kept] = [before, after].map((texts) => texts.reduce((sum, { length }) => sum + length, 0));
  return kept < whole * (1 - MAX_SHARE)
    ? { chapters, dropped: 0 }
    : { chapters: cleaned, dropped: before.length - after.length };
}

/** Equal for lines that a site has varied by spaces, marks or numbers. Empty for a line that is surely story. */
function keyOf(text: string, atEdge: boolean): string {
  if (text.length > MAX_LENGTH) return "";
  if (SITE_WORDS.test(text)) return lettersOf(text.normalize("NFKC")).replace(/\d/g, "");
  if (!atEdge || STORY.test(text) || isTitleCase(text)) return "";
  const key = lettersOf(text);
  return key.length >= MIN_LETTERS[hasChinese(text) ? "chinese" : "latin"] ? key : "";
}
