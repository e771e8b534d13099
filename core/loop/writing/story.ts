// One reader's story under one condition. The writer never sees what its drafts were really worth.

import type { LanguageModel } from "../../../schemas/answers.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { Condition, WritingSettings } from "../../../schemas/writing.ts";
import type { Agent, Passage } from "../../agents/agent.ts";
import type { Rewarded } from "../../agents/writing/knowledge.ts";
import type { Seed } from "../../agents/writing/manuscript.ts";
import { type Composition, Novelist } from "../../agents/writing/novelist.ts";
import { together } from "../../agents/writing/together.ts";
import { tenThousandths } from "../../math/numbers.ts";
import type { Perceiver } from "../../perceiver/perceiver.ts";
import { bookOrder, type Session } from "../../readers/rules/session.ts";
import { continuing } from "../continuing.ts";
import { Episode, play } from "../episode.ts";
import type { Audience, Person } from "./audience.ts";

export type Studio = {
  model: LanguageModel;
  audience: Audience;
  settings: WritingSettings;
  perceiver?: Perceiver;
};

/** For the story's reader, after what they have read. `pays` is null unless it pays a thread or lets one drop. */
export type Draft = Rewarded & { utility: number; pays: boolean | null };

export type Written = Composition<Draft> & { observed: ObservedEvent };

export type Story = {
  seed: Seed;
  person: Person;
  condition: Condition;
  session: Session;
  chapters: Written[];
};

export function writeStory(studio: Studio, seed: Seed, person: Person, condition: Condition): Promise<Story> {
  const { model, audience, settings } = studio;
  const seeds = [audience.world.seed, seed.story_id, person.number].join(":");
  const writer = new Novelist(
    { model, settings, condition, seed, seeds },
    audience.knowledgeOf(person, seed.novel.language),
  );
  return playStory(studio, { seed, person, condition }, writer);
}

/** `person` reads what was written for another. */
export function lend(studio: Studio, { seed, chapters }: Story, person: Person): Promise<Story> {
  const knowledge = studio.audience.knowledgeOf(person, seed.novel.language);
  const copied: Composition[] = [];
  return playStory(
    studio,
    { seed, person, condition: "other_reader" },
    {
      chapters: copied,
      observe: (event) => knowledge.observe(event),
      write({ turn }) {
        const kept = knowledge.rewarded(chapters[turn - 1].kept);
        copied.push({ ...chapters[turn - 1], drafts: [kept], kept });
        return kept;
      },
    },
  );
}

async function playStory(
  { audience, settings, perceiver }: Studio,
  story: Pick<Story, "seed" | "person" | "condition">,
  writer: Extract<Agent<Passage>, { write: unknown }> & { chapters: Composition[] },
): Promise<Story> {
  const session = audience.reading(story.person, story.seed.novel, settings.chapters);
  writer.observe(session.step(bookOrder(session)).observed);
  const weigh = (draft: Rewarded): Draft => {
    const facts = perceiver?.seen(draft.facts, draft.text) ?? draft.facts;
    const { utility, paid, broken } = session.appraisalOf({ chapter: facts });
    return { ...draft, facts, utility: tenThousandths(utility), pays: paid ? true : broken ? false : null };
  };
  const weighed: Composition<Draft>[] = [];
  const episode = new Episode(continuing(story.seed, settings.chapters, perceiver), session, ({ turn }) => {
    const chapter = writer.chapters[turn - 1];
    weighed.push({ ...chapter, drafts: chapter.drafts.map(weigh), kept: weigh(chapter.kept) });
  });
  await play(episode, {
    observe: (event) => writer.observe(event),
    async write(offer) {
      const passage = await writer.write(offer);
      await together(writer.chapters[offer.turn - 1].drafts, async ({ text }) => perceiver?.read(text));
      return passage;
    },
  });
  const chapters = episode.turns.map(({ observed }, at) => ({ ...weighed[at], observed }));
  return { ...story, session, chapters };
}
