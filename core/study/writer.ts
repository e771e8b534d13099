// Has a study's model write a turn's drafts. It is told a reader's own words only with their consent.

import { randomUUID } from "node:crypto";
import { MAX_LINE_LENGTH, type Study } from "../../schemas/pilot.ts";
import type { ModelSource } from "../../schemas/writing.ts";
import { askForDraft, chapterPrompt, soundest } from "../agents/writing/drafts.ts";
import { Manuscript } from "../agents/writing/manuscript.ts";
import { quoted, sampled } from "../agents/writing/prompts.ts";
import { contextWords } from "../agents/writing/sizes.ts";
import { together } from "../agents/writing/together.ts";
import type { Budget } from "../io/models/budget.ts";
import { openModel, unrecorded } from "../io/models/open.ts";
import { CANDIDATES } from "../loop/choosing.ts";
import { History } from "../readers/history.ts";
import type { StudyDatabase } from "./database.ts";
import { chooserFor, rulesFor, turnsIn, wishesFor } from "./design/agents.ts";
import type { Shelf } from "./design/shelf.ts";
import { seedFor } from "./design/stories.ts";
import type { Writer } from "./desk.ts";

const REQUESTS_AT_ONCE = 8;
/** Told of "the reader", a small model puts one into the story. */
const WISH = { en: "Wanted in the story: ", zh: "故事要求：" };

/**
 * Every agent gets as many drafts, and none is reused, so that the wait does not tell them apart. No answer is
 * recorded either: the chapter that is shown lies in the reader's row, and is erased with it.
 */
export async function writerOf(
  study: Study,
  source: ModelSource,
  shelf: Shelf,
  db: StudyDatabase,
  budget: Budget,
): Promise<Writer> {
  const model = openModel(source, { budget, concurrency: REQUESTS_AT_ONCE });
  // This loads the file, so that the researcher hears of a fault and the first reader does not.
  if (source.file) await model.tokenize("A story");
  return async (reader, { reading }) => {
    const manuscript = new Manuscript(seedFor(shelf, reader.seat), contextWords(study.chapter_tokens));
    const past = turnsIn(reader.steps, reading);
    for (const { written = "", chapter } of past) manuscript.add(written, chapter);
    const [system, { role, content }] = chapterPrompt(manuscript, "", [], rulesFor(shelf, reader, reading));
    const wishes = (reader.may_prompt ? wishesFor(reader, reading) : []).map(
      (words) => WISH[study.language] + quoted(words.slice(0, MAX_LINE_LENGTH)),
    );
    const prompt = [system, { role, content: [...wishes, content].join("\n") }];
    const isAllowed = (): boolean => db.reader(reader.token)?.may_prompt === true;
    const writer = wishes.length > 0 ? unrecorded(source, model.caller, isAllowed) : model;
    const drafts = await together([...Array(CANDIDATES).keys()], () =>
      askForDraft(writer, manuscript, sampled(prompt, study.chapter_tokens, randomUUID())),
    ).finally(() => {
      db.fact("tokens", String(budget.spent), true);
      model.caller.resume();
    });
    const kept = soundest(drafts);
    const history = new History(past.map(({ chapter }) => chapter));
    const offer = kept.map(({ facts, request_sha256 }) =>
      history.candidateOf({ ...facts, chapter_id: request_sha256 }),
    );
    const chapter = chooserFor(shelf, reader, reading)(offer);
    const { novel_id } = manuscript.seed.novel;
    return { kind: "turn", reading, offer, chapter, written: kept[offer.indexOf(chapter)].text, novel_id };
  };
}
