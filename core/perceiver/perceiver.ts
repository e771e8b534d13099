// A language model as a simulated reader's eyes and voice. The mind, and its hidden state, stay the simulator's.
import type { LanguageModel } from "../../schemas/answers.ts";
import type { Language } from "../../schemas/common.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import { type ChapterText, type ChapterTraits, isStory } from "../../schemas/novels.ts";
import { together } from "../agents/writing/together.ts";
import { classifyScene } from "../text/features/describe.ts";
import { reworded } from "./comments.ts";
import { type Ratings, ratingsOf } from "./ratings.ts";

/** The loop never waits for a reader. So `read` and `word` ask the model first, and `seen` and `said` look it up. */
export class Perceiver {
  readonly #ratings = new Map<string, Ratings>();
  readonly #comments = new Map<string, string | undefined>();

  constructor(readonly model: LanguageModel) {}

  async read(text: string): Promise<void> {
    if (!this.#ratings.has(text)) this.#ratings.set(text, await ratingsOf(this.model, text));
  }

  /** `traits` are what the word lists found in `text`. */
  seen<T extends ChapterTraits>(traits: T, text: string): T {
    const ratings = this.#ratings.get(text);
    if (!ratings) throw new Error("a text is seen before it has been read");
    return withRatings(traits, ratings);
  }

  async word(text: string, comment: string | null, language: Language): Promise<void> {
    if (comment !== null && !this.#comments.has(keyOf(text, comment)))
      this.#comments.set(keyOf(text, comment), await reworded(this.model, text, comment, language));
  }

  /** Null where the fixed phrase stands. */
  said(text: string, comment: string | null): string | null {
    return this.#comments.get(keyOf(text, comment)) ?? null;
  }

  /** The event with its comment in the model's words, if it has any for it. */
  async worded(event: ObservedEvent, text: string, language: Language): Promise<ObservedEvent> {
    const { explicit, implicit } = event.observed_feedback;
    await this.word(text, explicit.comment, language);
    const comment = this.said(text, explicit.comment) ?? explicit.comment;
    return { ...event, observed_feedback: { explicit: { ...explicit, comment }, implicit } };
  }
}

/** A novel's chapters as `model` perceives them. Nobody reads front matter, so it is not sent. */
export function perceivedChapters<T extends ChapterTraits>(
  model: LanguageModel,
  described: T[],
  texts: ChapterText[],
): Promise<T[]> {
  return together(described, async (traits, at) =>
    isStory(traits) ? withRatings(traits, await ratingsOf(model, texts[at].paragraphs.join("\n"))) : traits,
  );
}

/** Craft stays as it was counted, so that no text can talk a model into finding it sound. */
function withRatings<T extends ChapterTraits>(traits: T, ratings: Ratings): T {
  const content_features = { ...traits.content_features, ...ratings };
  return { ...traits, content_features, scene_class: classifyScene(content_features) };
}

function keyOf(text: string, comment: string | null): string {
  return `${comment}\0${text}`;
}
