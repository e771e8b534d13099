// How far a text reads as a story. It is a floor against nonsense, and no judge of literature.
import type { Language } from "../../../schemas/common.ts";
import type { Craft } from "../../../schemas/novels.ts";
import { sumOf } from "../../math/numbers.ts";
import { cohesionOf } from "./cohesion.ts";
import { fluencyOf, type Loaded } from "./fluency.ts";
import { followsMeter } from "./follows.ts";
import { framesMeter } from "./frames.ts";
import { grammarOf, type LoadOf } from "./grammar.ts";
import { paragraphsOrBlocks, termsOf } from "./terms.ts";
import { varietyMeter } from "./variety.ts";

const rounded = (share: number): number => Math.round(100 * share) / 100;

/** Of chapters that are read in this order. Each is measured against those before it. */
export function craftOf(
  chapters: { paragraphs: string[]; loaded: Loaded }[],
  language: Language,
  loadOf?: LoadOf,
): Craft[] {
  const grammar = grammarOf(language, loadOf);
  const size = sumOf(chapters, ({ loaded }) => loaded.length);
  const [variety, follows] = [varietyMeter(language, size), followsMeter(language, size)];
  const frames = framesMeter();
  return chapters.map(({ paragraphs, loaded }) => {
    const tokens = grammar.tokenise(paragraphs);
    const terms = termsOf(tokens, paragraphsOrBlocks(tokens), language);
    const followsLast = follows(terms);
    return {
      fluency: rounded(fluencyOf(tokens, loaded, grammar, language)),
      variety: rounded(Math.min(variety(tokens), frames(tokens))),
      cohesion: rounded(cohesionOf(paragraphs, tokens, terms, language)),
      follows: rounded(followsLast),
    };
  });
}
