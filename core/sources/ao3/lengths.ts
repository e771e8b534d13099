import type { LengthPrior } from "../../../schemas/priors.ts";
import { compareText } from "../../digest.ts";
import { bandOf, hundredths, sumOf } from "../../math/numbers.ts";

type Count = { works: number; complete: number };
type Language = Count & { words: number; bands: Map<number, Count> };

/** Works by language and length, and how many of them were finished. */
export class Lengths {
  readonly #languages = new Map<string, Language>();

  add(code: string, complete: boolean, words: number | null): void {
    const language = this.#languages.get(code) ?? { works: 0, complete: 0, words: 0, bands: new Map() };
    this.#languages.set(code, language);
    language.works++;
    language.complete += Number(complete);
    if (words === null) return;
    language.words += words;
    const band = language.bands.get(bandOf(words)) ?? { works: 0, complete: 0 };
    language.bands.set(bandOf(words), band);
    band.works++;
    band.complete += Number(complete);
  }

  priors(): Omit<LengthPrior, "source_id">[] {
    return [...this.#languages]
      .sort(([a], [b]) => compareText(a, b))
      .map(([language, { works, complete, words, bands }]) => {
        const lengths = [...bands]
          .sort(([a], [b]) => a - b)
          .map(([from_words, band]) => ({ from_words, ...band }));
        const counted = sumOf(lengths, (band) => band.works);
        return {
          language,
          works,
          complete,
          mean_words: counted > 0 ? hundredths(words / counted) : null,
          lengths,
        };
      });
  }
}
