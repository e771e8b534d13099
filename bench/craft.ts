// Prints the figures of craft in docs/features.md. Every novel here is by an author whom the tables were not made from.
// Usage: npx tsx bench/craft.ts
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { mean } from "simple-statistics";
import { rankCorrelation } from "../core/math/statistics.ts";
import { describeChapters } from "../core/text/features/describe.ts";
import { perceive } from "../core/text/features/perceive.ts";
import { Language } from "../schemas/common.ts";
import type { Craft } from "../schemas/novels.ts";
import { lossOf, readBook } from "./craft/losses.ts";
import { type Book, spoilers } from "./craft/nonsense.ts";
import { isHeldOut } from "./craft/novels.ts";
import { editedParagraphs, hannaStories, modernSerial, storyOf } from "./craft/texts.ts";
import { CORPUS } from "./features/corpus.ts";
import { seeded } from "./ingest/inputs.ts";

const READERS = 200;
/** Every third English novel is spoilt, and only its opening chapters. All are shuffled by chapter. */
const [EVERY, SPOILT_CHAPTERS, SHUFFLED_CHAPTERS] = [3, 8, 40];
const PARTS = ["fluency", "variety", "cohesion", "follows"] as const;

const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);
const soundness = ({ fluency, variety, cohesion }: Craft): number => fluency * variety * cohesion;

function craftIn(book: Book, language: Language): Craft[] {
  const chapters = book.map((paragraphs) => ({ title: "", paragraphs }));
  return describeChapters(chapters, language).map(({ craft }) => craft);
}

function printReal(name: string, crafts: Craft[]): void {
  const means = PARTS.map((part) => mean(crafts.map((craft) => craft[part])).toFixed(2));
  const unsound = crafts.filter((craft) => soundness(craft) < 0.8).length / crafts.length;
  row(name, crafts.length, ...means, `${(100 * unsound).toFixed(1)}%`);
}

function printLosses(books: Book[], language: Language): void {
  const openings = books
    .filter((_, at) => language === "zh" || at % EVERY === 0)
    .map((book) => book.slice(0, SPOILT_CHAPTERS));
  const read = (some: Book[]) => some.map((book) => readBook(book, language, READERS));
  const realOpenings = read(openings);
  for (const [name, spoil] of Object.entries(spoilers(language, seeded(1)))) {
    const isWhole = name === "shuffled chapters";
    const own = isWhole ? books.map((book) => book.slice(0, SHUFFLED_CHAPTERS)) : openings;
    const [real, spoilt] = [isWhole ? read(own) : realOpenings, read(own.map(spoil))];
    const { stars, margin, least } = lossOf(real, spoilt);
    const byBook = real.map((one, at) => lossOf([one], [spoilt[at]]).least);
    const losing = `${byBook.filter((loss) => loss > 0).length} of ${own.length}`;
    row(
      name,
      `${stars.toFixed(2)} ± ${margin.toFixed(2)}`,
      least.toFixed(2),
      Math.min(...byBook).toFixed(2),
      losing,
    );
  }
}

const held = Language.options.map((language) => {
  const files = readdirSync(join(CORPUS, "novels", language)).filter((file) => isHeldOut(language, file));
  return { language, books: files.sort().map((file) => storyOf(language, file)) };
});
const hanna = hannaStories().map((one) => ({ ...one, ...perceive(one.story, [], "en") }));

row("Real text", "Texts", ...PARTS, "Soundness under 0.8");
for (const { language, books } of held)
  printReal(
    `${books.length} novels, ${language}`,
    books.flatMap((book) => craftIn(book, language)),
  );
printReal("Huckleberry Finn", craftIn(storyOf("en", "76.txt"), "en"));
printReal("Modern serial", craftIn(modernSerial(), "en"));
printReal(
  "Edited paragraphs",
  editedParagraphs().map((text) => perceive(text, [], "en").craft),
);
printReal(
  "HANNA, by people",
  hanna.filter(({ writer }) => writer === "Human").map(({ craft }) => craft),
);

const coherence = hanna.map((one) => mean(one.coherence));
const against = (name: string, value: (one: (typeof hanna)[number]) => number): void =>
  row(name, rankCorrelation(hanna.map(value), coherence).toFixed(2));
row("HANNA", "Spearman with coherence");
against("soundness", ({ craft }) => soundness(craft));
for (const part of PARTS.slice(0, -1)) against(part, ({ craft }) => craft[part]);
against("length", ({ length }) => length);
against("length × soundness", ({ length, craft }) => length * soundness(craft));

for (const { language, books } of held) {
  row(
    `Stars lost, ${language}`,
    "All readers",
    "Least kind",
    "Least kind and book",
    "Books where every kind loses",
  );
  printLosses(books, language);
}
