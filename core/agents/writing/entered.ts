// The built-in writer in the writing task. It is told only what any outside agent is.
import type { WriteAnswer, WriteOffer, WriteStart } from "../../../schemas/agent-protocol.ts";
import type { LanguageModel } from "../../../schemas/answers.ts";
import type { Language } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { chapterOf, perceive } from "../../text/features/perceive.ts";
import { Cutter, passageFault, USUAL_LENGTH, unitsOf } from "../../text/passages.ts";
import { Knowledge } from "./knowledge.ts";
import { Novelist } from "./novelist.ts";
import { proseIn } from "./prose.ts";

const SETTINGS = { chapter_tokens: 400, candidates: 4 };

const ASK_LENGTH: Record<Language, string> = {
  en: `Write about ${USUAL_LENGTH.en} words.`,
  zh: `写${USUAL_LENGTH.zh}字左右。`,
};

type Entered = { write(offer: WriteOffer): Promise<WriteAnswer>; observe(event: ObservedEvent): void };

export function enteredNovelist(start: WriteStart, model: LanguageModel): Entered {
  const { reader_id, novel_id, language, opening, turns, population } = start;
  const novel = { novel_id, language, chapters: [perceive(opening, [], language)] };
  const knowledge = new Knowledge(population, undefined, [], language);
  const novelist = new Novelist(
    {
      model: withinLength(model, start),
      settings: { ...SETTINGS, chapters: turns },
      condition: "reranked",
      seed: { story_id: novel_id, novel, first: chapterOf(opening), opening },
      seeds: reader_id,
    },
    knowledge,
  );
  return {
    write: async ({ turn }) => ({
      ...(await novelist.write({ turn, candidates: [] })),
      rules: knowledge.rules(),
    }),
    observe: (event) => novelist.observe(event),
  };
}

/** A draft that is too long is cut, and one that the task would still refuse is asked for again. */
function withinLength(model: LanguageModel, { language, length }: WriteStart): LanguageModel {
  const fitted = (text: string): string =>
    unitsOf(text, language).length > length.most
      ? (new Cutter(chapterOf(text).paragraphs, language).cut() ?? "")
      : text;
  return {
    ...model,
    ask(chat, read) {
      if (chat.response_format) return model.ask(chat, read);
      const messages = chat.messages.map((message, at) =>
        at === chat.messages.length - 1
          ? { ...message, content: `${message.content} ${ASK_LENGTH[language]}` }
          : message,
      );
      return model.ask({ ...chat, messages }, (answer) => {
        const text = fitted(proseIn(answer) ?? "");
        return passageFault(text, language) ? undefined : read({ ...answer, text, cut: false });
      });
    },
  };
}
