// Has a study's model write a turn's drafts. It is told fixed rules, and never a word that a reader typed.

import { randomUUID } from "node:crypto";
import type { Completion, LanguageModel } from "../../schemas/answers.ts";
import type { Study } from "../../schemas/pilot.ts";
import type { ModelSource } from "../../schemas/writing.ts";
import { askForDraft, chapterPrompt, soundest } from "../agents/writing/drafts.ts";
import { Manuscript } from "../agents/writing/manuscript.ts";
import { sampled } from "../agents/writing/prompts.ts";
import { contextWords } from "../agents/writing/sizes.ts";
import { together } from "../agents/writing/together.ts";
import { digestOf } from "../digest.ts";
import { Budget } from "../io/models/budget.ts";
import { Caller } from "../io/models/caller.ts";
import { completing } from "../io/models/recorder.ts";
import { CANDIDATES } from "../loop/choosing.ts";
import { History } from "../readers/history.ts";
import type { StudyDatabase } from "./database.ts";
import { chooseFrom, rulesFor, turnsIn } from "./design/agents.ts";
import { seedFor } from "./design/seed.ts";
import type { Shelf } from "./design/shelf.ts";
import type { Writer } from "./desk.ts";

const REQUESTS_AT_ONCE = 8;

/**
 * Every agent gets as many drafts, and none is reused, so that the wait does not tell them apart. No answer is
 * recorded either: the chapter that is shown lies in the reader's row, and is erased with it.
 */
export function writerOf(study: Study, source: ModelSource, shelf: Shelf, db: StudyDatabase): Writer {
  const budget = new Budget(study.max_tokens, Number(db.fact("tokens", "0")));
  let caller: Caller | undefined;
  const model: Pick<LanguageModel, "ask"> = {
    async ask(chat, read) {
      caller ??= new Caller(budget, REQUESTS_AT_ONCE, () => Number.POSITIVE_INFINITY);
      const answers: Completion[] = [];
      await caller
        .call({ ...completing(source, chat, read), keep: async (answer) => void answers.push(answer) })
        .finally(() => db.fact("tokens", String(budget.spent), true));
      return {
        value: read(answers[0]) as NonNullable<ReturnType<typeof read>>,
        request_sha256: digestOf(chat),
      };
    },
  };
  return async (reader, { reading }) => {
    const manuscript = new Manuscript(
      seedFor(shelf, reader.seat, study.chapter_tokens),
      contextWords(study.chapter_tokens),
    );
    const past = turnsIn(reader.steps, reading);
    for (const { written = "", chapter } of past) manuscript.add(written, chapter);
    const prompt = chapterPrompt(manuscript, "", [], rulesFor(shelf, reader, reading));
    const drafts = await together([...Array(CANDIDATES).keys()], () =>
      askForDraft(model, manuscript, sampled(prompt, study.chapter_tokens, randomUUID())),
    ).catch((error: unknown) => {
      // A caller that has failed sends nothing more.
      caller = undefined;
      throw error;
    });
    const kept = soundest(drafts);
    const history = new History(past.map(({ chapter }) => chapter));
    const offer = kept.map(({ facts, request_sha256 }) =>
      history.candidateOf({ ...facts, chapter_id: request_sha256 }),
    );
    const chapter = chooseFrom(shelf, reader, reading, offer);
    return { kind: "turn", reading, offer, chapter, written: kept[offer.indexOf(chapter)].text };
  };
}
