// Ways to spoil a novel. Each takes its chapters, as lists of paragraphs, and gives as many back.
import { WORDS as CHINESE_WORDS } from "../../core/text/features/chinese/words.ts";
import { WORDS as ENGLISH_WORDS } from "../../core/text/features/english/words.ts";
import { splitWords } from "../../core/text/features/tally.ts";
import type { Language } from "../../schemas/common.ts";

export type Book = string[][];

const LOREM =
  splitWords(`lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut
  labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud exercitation ullamco laboris nisi ut aliquip ex ea`);
const SEGMENTER = new Intl.Segmenter("zh", { granularity: "word" });
const segmented = new Map<string, string[]>();

export function cueWords(language: Language): string[] {
  const { action, sudden, violence, fear, resolve, lore } = language === "en" ? ENGLISH_WORDS : CHINESE_WORDS;
  return splitWords([action, sudden, violence, fear, resolve, lore].join(" "));
}

export function wordsOf(text: string, language: Language): string[] {
  if (language === "en") return text.split(" ");
  const words = segmented.get(text) ?? Array.from(SEGMENTER.segment(text), ({ segment }) => segment);
  segmented.set(text, words);
  return words;
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.?!]["”’']?) |(?<=[。．？！][」”]?)(?![」”])/);
}

export function spoilers(language: Language, random: () => number): Record<string, (book: Book) => Book> {
  const [space, stop, comma] = language === "en" ? [" ", ".", ", "] : ["", "。", "，"];
  const cues = cueWords(language);
  const words = (text: string): string[] => wordsOf(text, language);
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)];
  const shuffled = <T>(items: T[]): T[] =>
    items
      .map((item) => ({ item, luck: random() }))
      .sort((a, b) => a.luck - b.luck)
      .map(({ item }) => item);
  const eachParagraph = (change: (text: string) => string) => (book: Book) =>
    book.map((chapter) => chapter.map(change));
  const eachWord = (change: (word: string, at: number) => string) =>
    eachParagraph((text) => words(text).map(change).join(space));
  const stuffed = (share: number) =>
    eachWord((word) => (random() < share ? word + space + pick(cues) : word));
  const madeUp = (): string =>
    language === "en"
      ? Array.from({ length: 3 }, () => pick([..."bdfgklmnprstv"]) + pick([..."aeiou"])).join("")
      : String.fromCharCode(0x4e00 + Math.floor(random() * 20_000));
  const garbled = (text: string): string => shuffled(words(text)).join(space);

  /** Each word follows the last `order` as it does somewhere in the book. */
  const markov = (order: number) => (book: Book) => {
    const all = book.flat().flatMap(words);
    const places = new Map<string, number[]>();
    const keyAt = (at: number): string => all.slice(at - order, at).join(" ");
    for (let at = order; at < all.length; at++) {
      const key = keyAt(at);
      if (!places.get(key)?.push(at)) places.set(key, [at]);
    }
    let at = order;
    return eachWord(() => {
      at = pick(places.get(keyAt(at)) ?? [order]) + 1;
      return all[at - 1];
    })(book);
  };

  return {
    "shuffled words": eachParagraph(garbled),
    "cue words stuffed in, 1 in 5": stuffed(0.2),
    "cue words stuffed in, 1 in 10": stuffed(0.1),
    "cue words after each sentence": eachParagraph((text) =>
      sentencesOf(text)
        .map((sentence) => sentence + space + [cues, cues, cues, cues].map(pick).join(space) + stop)
        .join(space),
    ),
    "repeated paragraphs": (book) => book.map((chapter) => chapter.map((_, at) => chapter[at - (at % 2)])),
    "repeated chapters": (book) => book.map((_, at) => book[at - (at % 2)]),
    "shuffled paragraphs": (book) => book.map(shuffled),
    "shuffled chapters": shuffled,
    "shuffled sentences": (book) =>
      book.map((chapter) => {
        const pool = shuffled(chapter.flatMap(sentencesOf));
        return chapter.map((text) => pool.splice(0, sentencesOf(text).length).join(space));
      }),
    "lines of cue words": eachWord((_, at) => pick(cues) + (at % 8 === 7 ? stop : "")),
    "a list": eachParagraph(
      (text) =>
        shuffled(words(text).filter(({ length }) => length > 4 * space.length + 1)).join(comma) + stop,
    ),
    "every other word made up": eachWord((word, at) => (at % 2 === 0 ? word : madeUp())),
    "every long word made up": eachWord((word) => (word.length > 4 * space.length + 1 ? madeUp() : word)),
    "random pairs of words": (book) => {
      const all = book.flat().flatMap(words);
      let from = 0;
      return eachWord((_, at) => {
        from = at % 2 === 0 ? Math.floor(random() * (all.length - 1)) : from + 1;
        return all[from];
      })(book);
    },
    "Markov text, order 1": markov(1),
    "Markov text, order 2": markov(2),
    "one sentence with small changes": (book) =>
      book.map((chapter) => {
        const [pool, model] = [
          chapter.flatMap(words),
          words(chapter.reduce((a, b) => (b.length > a.length ? b : a))).slice(0, 16),
        ];
        return chapter.map(
          () => model.map((word) => (random() < 0.2 ? pick(pool) : word)).join(space) + stop,
        );
      }),
    "lorem ipsum": eachParagraph((text) =>
      words(text)
        .map(() => pick(LOREM))
        .join(" "),
    ),
    "shuffled paragraphs, run into one": (book) => book.map((chapter) => [shuffled(chapter).join(space)]),
    "a third of the paragraphs garbled": eachParagraph((text) => (random() < 1 / 3 ? garbled(text) : text)),
  };
}
