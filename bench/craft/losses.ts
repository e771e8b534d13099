// What the sample's readers take off a spoilt book.
import { total } from "../../core/math/numbers.ts";
import { receptionOf } from "../../core/readers/rules/reception.ts";
import { sampleReaders } from "../../core/readers/rules/sample-readers.ts";
import type { Language } from "../../schemas/common.ts";
import type { Reception } from "../../schemas/read.ts";
import type { Book } from "./nonsense.ts";

export function readBook(book: Book, language: Language, readers: number): Reception {
  const chapters = book.map((paragraphs) => ({ title: "", paragraphs }));
  return receptionOf({ title: "", language, complete: false, chapters }, sampleReaders(), readers);
}

export type Loss = {
  stars: number;
  /** Half of its 95% interval over readers. */
  margin: number;
  /** The kind of reader that takes off least. */
  least: number;
};

/** Each is over the same books, which the same readers read. */
export function lossOf(real: Reception[], spoilt: Reception[]): Loss {
  const drop = (figure: (one: Reception) => number): number =>
    (total(real.map(figure)) - total(spoilt.map(figure))) / real.length;
  const drops = real[0].ratings.map((_, reader) => drop(({ ratings }) => ratings[reader]));
  const stars = total(drops) / drops.length;
  const variance = total(drops.map((one) => (one - stars) * (one - stars))) / (drops.length - 1);
  const kinds = Object.keys(real[0].prototypes).map((name) =>
    drop(({ prototypes }) => prototypes[name].mean_rating),
  );
  return { stars, margin: 1.96 * Math.sqrt(variance / drops.length), least: Math.min(...kinds) };
}
