/** What a line looks like, whatever stands around it. */

const HAN = /[\u3400-\u9fff]/;
const SENTENCE_ENDS = new Set(".!?:\"'”’)]*_…。．！？：」』）】～~");
const DECORATIONS = new Set("-#*_=~—☆★◆◇●■ \t\u3000");
const CHINESE_SENTENCE = /[。．；]|[！？…][”」』]|[，：、]$|，.*，|^[“「『]/;
/** Words that stay in lower case in a title. */
const MINOR_WORD = /^(?:an?|and|as|at|but|by|de|for|from|in|into|is|o[fnr]|the|to|upon|with)$/;

const LIST_HEADING =
  /^(?:(?:table of |list of )?(?:contents|illustrations|chapters)(?: of vol.{1,12})?|目\s*[录錄次])[.:：]?$/i;

export const MAX_TITLE_LENGTH = 100;
const MAX_CHINESE_TITLE_LENGTH = 40;
/** A title in sentence case is told from a sentence only by its brevity and the lack of a full stop. */
const MAX_PLAIN_TITLE_WORDS = 10;
/** Even without a full stop, this many words in lower case are running text. */
const PROSE_WORDS = 12;

export function hasChinese(text: string): boolean {
  return HAN.test(text);
}

export function hasWords(text: string): boolean {
  return /[\p{L}\d]/u.test(text);
}

/** What is left to compare when case, spaces and punctuation do not count. */
export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\d]+/gu, "");
}

export function endsSentence(text: string): boolean {
  return SENTENCE_ENDS.has(text[text.length - 1]);
}

export function opensSpeech(text: string): boolean {
  return /^["“‘「『]/.test(text);
}

/** A line such as `-----` or `* * *`. */
export function isRule(text: string): boolean {
  return /^[-=*_~#＊－─━＝]/.test(text) && text.length >= 3 && !/[^-=*_~#＊－─━＝\s]/.test(text);
}

/** A short line without its Markdown, emphasis or framing dashes. */
export function undecorated(text: string): string {
  let from = 0;
  let to = text.length;
  while (from < to && DECORATIONS.has(text[from])) from++;
  while (from < to && DECORATIONS.has(text[to - 1])) to--;
  return text.slice(from, to);
}

export function announcesList(text: string): boolean {
  return text.length <= MAX_TITLE_LENGTH && LIST_HEADING.test(undecorated(text));
}

export function isCapitals(text: string): boolean {
  return !/[a-z]/.test(text) && /[A-Z]{2}/.test(text);
}

export function isTitleCase(text: string): boolean {
  return /^[^a-z]*[A-Z]/.test(text) && lowerCaseWords(text).every((word) => MINOR_WORD.test(word));
}

function lowerCaseWords(text: string): string[] {
  return text.match(/(?<!\S)[a-z]+/g) ?? [];
}

export function looksLikeTitle(text: string): boolean {
  if (hasChinese(text))
    return text.length <= MAX_CHINESE_TITLE_LENGTH && !CHINESE_SENTENCE.test(text) && !/[！？…]$/.test(text);
  if (text.length > 3 * MAX_TITLE_LENGTH || text.startsWith("[")) return false;
  const plain = undecorated(text);
  if (isCapitals(plain)) return true;
  if (!/^["“'‘]?[A-Z\d]/.test(plain) || /[,;:]$|[.!?,—-]["”'’]$/.test(plain)) return false;
  const words = plain.split(/\s+/).length;
  if (/[.!?…]$/.test(plain)) return words > 1 && isTitleCase(plain);
  return words <= MAX_PLAIN_TITLE_WORDS || isTitleCase(plain);
}

/** Running text or verse, as against the lines of a title page or a list. */
export function looksLikeProse(text: string): boolean {
  if (hasChinese(text)) return /[。．！？…]/.test(text) || text.length > MAX_CHINESE_TITLE_LENGTH;
  if (/^\[(?:illustration|picture|frontispiece)/i.test(text)) return false;
  const sample = text.slice(0, 1000);
  const words = sample.split(/\s+/).length;
  const lower = lowerCaseWords(sample);
  if (lower.length >= PROSE_WORDS && lower.length * 3 >= words) return true;
  const sentence = /[.!?…]["”'’_]?$/.test(sample) && !/^by /i.test(sample);
  return sentence && (/^["“'‘]/.test(sample) || lower.some((word) => !MINOR_WORD.test(word)));
}
