// The planner turns an agent's state into one beat for each chapter that is still to be written.
import * as z from "zod";
import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { Answered, Completion, LanguageModel } from "../../../schemas/answers.ts";
import type { Language } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { objectIn } from "./json.ts";
import type { Manuscript } from "./manuscript.ts";
import { afterExample, messagesOf, quoted, sampled, wishes } from "./prompts.ts";
import { WORDING } from "./wording.ts";

/** A rule is one of sixteen, and a thread a name from the story. Nothing that a reader typed is here. */
export type State = { rules: Rule[]; threads: string[] };

export const NO_STATE: State = { rules: [], threads: [] };

/** A reader is taken to wait this many chapters for a name to come back. */
const PATIENCE = 3;
const LEAST_BEAT = 20;
/** A beat's length is given in English letters. */
const LETTERS_A_CHARACTER: Record<Language, number> = { en: 1, zh: 3 };

export function openThreads(events: ObservedEvent[]): string[] {
  const open = events
    .slice(-PATIENCE)
    .filter(({ hook }, at, recent) =>
      recent.slice(at + 1).every(({ names }) => !names.includes(hook.thread)),
    );
  return [...new Set(open.map(({ hook }) => hook.thread))].filter(Boolean);
}

export function askForBeats(
  model: LanguageModel,
  manuscript: Manuscript,
  { rules, threads }: State,
  wanted: { count: number; length: number; seedName: string },
): Promise<Answered<string[]>> {
  const { count, seedName } = wanted;
  const [say, density] = [WORDING[manuscript.language], LETTERS_A_CHARACTER[manuscript.language]];
  const question = messagesOf(
    say.planner,
    manuscript.leads.length > 0 && say.characters + quoted(manuscript.leads.join(", ")),
    say.soFar + quoted(manuscript.lately),
    threads.length > 0 && say.comeBack(quoted(threads.join(", "))),
    wishes(rules, manuscript.language),
    say.invent(count),
  );
  const { characters, soFar, plan } = say.planExample;
  const example = [say.characters + quoted(characters), say.soFar + quoted(soFar), say.invent(3)];
  const messages = afterExample(question, example, plan);
  const [least, length] = [LEAST_BEAT, wanted.length].map((letters) => Math.ceil(letters / density));
  const beat = { type: "string", minLength: least, maxLength: length };
  const beats = { type: "array", items: beat, minItems: count, maxItems: count };
  const schema = { type: "object", properties: { beats }, required: ["beats"], additionalProperties: false };
  return model.ask(
    {
      ...sampled(messages, (count + 1) * Math.ceil(wanted.length / 2), seedName),
      response_format: { type: "json_schema", json_schema: { name: "plan", schema } },
    },
    (answer) => beatsIn(answer, count, length),
  );
}

/** A server may ignore the schema, so it is enforced here. A beat that was cut loses its last word. */
function beatsIn({ text }: Completion, count: number, length: number): string[] | undefined {
  const Plan = z.strictObject({ beats: z.array(z.string().regex(/\p{L}/u)).length(count) });
  return objectIn(text, Plan)?.beats.map((beat) => {
    const whole =
      beat.length < length ? beat : `${beat.slice(0, length).replace(/[^\w\p{Script=Han}]+\w*$/u, "")}…`;
    return whole
      .toWellFormed()
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim();
  });
}
