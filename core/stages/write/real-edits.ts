// People's `edit` events, as rounds for the learner that simulated editors meet.
import * as z from "zod";
import { Count, Output } from "../../../schemas/common.ts";
import { isWritten } from "../../../schemas/human-rows.ts";
import { Consent, LEAST_PEOPLE } from "../../../schemas/personal.ts";
import { sentencesOf, wordsOf } from "../../agents/writing/prose.ts";
import { compareText } from "../../digest.ts";
import { levelsOf } from "../../feedback/levels.ts";
import type { CheckedStore } from "../../io/store/checked.ts";
import { type Entity, entityFinder } from "../../labels/people/entities.ts";
import { sendableEvents } from "../../labels/people/words.ts";
import type { Round } from "../../loop/writing/cipher.ts";
import { jaccardDistance } from "../../loop/writing/divergence.ts";
import { readShare } from "../../sources/reader-events/shares.ts";
import { type Library, maySend, readChapters } from "./texts.ts";

const MAX_PEOPLE = 100;
/** A longer edit is left out. */
const MAX_WORDS = 400;

export const Log = z.object({
  source_id: z.string(),
  consent: Consent,
  retained_from: Count,
  shares: z.array(Output),
  requests: Output.optional(),
});
export type Log = z.infer<typeof Log>;

type Edit = Entity & { content: string; paragraphs?: string[] };

/** Nobody's, unless enough people have agreed for a figure to be released. */
export async function realRounds(
  store: CheckedStore,
  library: Library,
  log: Log,
  rounds: number,
): Promise<Round[][]> {
  const people = await editsIn(store, library, log, rounds);
  if (people.length < LEAST_PEOPLE) return [];
  const texts = await readChapters(library, new Set(people.flat().map(({ chapter }) => chapter.chapter_id)));
  return people.map((edits) =>
    edits.map(({ novel: { language }, chapter, content, paragraphs: ids }): Round => {
      const all = texts.get(chapter.chapter_id) ?? [];
      const named = all.filter(({ id }) => ids?.includes(id));
      const passages = (named.length > 0 ? named : all).flatMap(({ text }) => [text, ...sentencesOf(text)]);
      const own = new Set(wordsOf(content));
      const distances = passages.map((passage) => jaccardDistance(own, new Set(wordsOf(passage))));
      const passage = passages[distances.indexOf(Math.min(...distances))];
      return {
        context: levelsOf(chapter.content_features),
        language,
        passage,
        standing: true,
        edit: () => content,
      };
    }),
  );
}

async function editsIn(store: CheckedStore, library: Library, log: Log, rounds: number): Promise<Edit[][]> {
  const find = entityFinder(library.world.novels);
  const people: Edit[][] = [];
  for (const share of log.shares) {
    for (const [, read] of [...(await readShare(store, share, log.requests))].sort(([a], [b]) =>
      compareText(a, b),
    )) {
      const edits = sendableEvents(read(), log, find).flatMap(({ type, about, details }) => {
        const { content, paragraphs } = details ?? {};
        const isUsable = type === "edit" && about && content && wordsOf(content).length <= MAX_WORDS;
        return isUsable && maySend(library, about.novel) && !isWritten(about.chapter.chapter_id)
          ? [{ ...about, content, paragraphs }]
          : [];
      });
      if (edits.length > 1 && people.push(edits.slice(0, rounds)) === MAX_PEOPLE) return people;
    }
  }
  return people;
}
