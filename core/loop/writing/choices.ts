// Training data for adapters. A rater of each prototype compares the drafts that were written for one reader.
import type { Message } from "../../../schemas/answers.ts";
import { wishes } from "../../agents/writing/prompts.ts";
import { average } from "../../math/numbers.ts";
import { bookOrder } from "../../readers/rules/session.ts";
import type { Audience, Person } from "./audience.ts";
import type { Story } from "./story.ts";

const RATERS_A_PROTOTYPE = 12;
/** Raters are numbered from here, so that none is also a reader whom a story is written for. */
const FIRST_RATER = 1_000_000;
/** Drafts that are closer in utility make no pair. */
const MARGIN = 0.1;

export type Choice = { table: "sft" | "dpo" | "kto"; turn: number; columns: object };

/** For each prototype, its raters. */
export function ratersOf(audience: Audience): Person[][] {
  let number = FIRST_RATER;
  return audience.world.calibration.prototypes.map(({ name }) => {
    const raters: Person[] = [];
    for (; raters.length < RATERS_A_PROTOTYPE; number++)
      if (audience.prototypeOf(number) === name) raters.push(audience.person(number));
    return raters;
  });
}

export function* choicesIn({ seed, chapters }: Story, audience: Audience, rater: Person): Generator<Choice> {
  const [session, knowledge] = [
    audience.reading(rater, seed.novel, chapters.length),
    audience.knowledgeOf(rater, seed.novel.language),
  ];
  const about = {
    rater_id: rater.id,
    prototype: session.traits.prototype,
    preference: wishes(knowledge.rules(), seed.novel.language),
    user_embedding: knowledge.embedding(),
  };
  session.step(bookOrder(session));
  for (const [at, { prompt, drafts, kept }] of chapters.entries()) {
    const ranked = [...new Map(drafts.map((draft) => [draft.text, draft.facts]))]
      .map(([content, chapter]) => ({
        said: [{ role: "assistant", content }] satisfies Message[],
        utility: session.utilityOf({ chapter }),
      }))
      .sort((a, b) => b.utility - a.utility);
    const choice = (table: Choice["table"], columns: object): Choice => ({
      table,
      turn: at + 1,
      columns: { ...about, prompt, ...columns },
    });
    yield choice("sft", { completion: ranked[0].said });
    const mean = average(ranked.map(({ utility }) => utility));
    for (const [rank, { said, utility }] of ranked.entries()) {
      if (Math.abs(utility - mean) >= MARGIN / 2)
        yield choice("kto", { completion: said, label: utility > mean });
      for (const worse of ranked.slice(rank + 1))
        if (utility - worse.utility >= MARGIN) yield choice("dpo", { chosen: said, rejected: worse.said });
    }
    session.step({ chapter: kept.facts });
  }
}
