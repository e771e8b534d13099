// The planner turns an agent's state into one beat for each chapter that is still to be written.
import * as z from "zod";
import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { Answered, Completion, LanguageModel } from "../../../schemas/answers.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { Manuscript } from "./manuscript.ts";
import { afterExample, messagesOf, quoted, sampled, wishes } from "./prompts.ts";

/** A rule is one of sixteen, and a thread a name from the story. Nothing that a reader typed is here. */
export type State = { rules: Rule[]; threads: string[] };

export const NO_STATE: State = { rules: [], threads: [] };

/** A reader is taken to wait this many chapters for a name to come back. */
const PATIENCE = 3;
const LEAST_BEAT = 20;

export function openThreads(events: ObservedEvent[]): string[] {
  const open = events
    .slice(-PATIENCE)
    .filter(({ hook }, at, recent) =>
      recent.slice(at + 1).every(({ names }) => !names.includes(hook.thread)),
    );
  return [...new Set(open.map(({ hook }) => hook.thread))].filter(Boolean);
}

function invent(count: number): string {
  return `Invent the next ${count} ${count === 1 ? "event" : "events"}, one short sentence each, as JSON.`;
}

export function askForBeats(
  model: LanguageModel,
  manuscript: Manuscript,
  { rules, threads }: State,
  wanted: { count: number; length: number; seedName: string },
): Promise<Answered<string[]>> {
  const { count, length, seedName } = wanted;
  const question = messagesOf(
    "You are a novelist. You plan what happens next in a story.",
    manuscript.leads.length > 0 && `Characters: ${quoted(manuscript.leads.join(", "))}`,
    `The story so far: ${quoted(manuscript.lately)}`,
    threads.length > 0 && `Come back to ${quoted(threads.join(", "))}.`,
    wishes(rules),
    invent(count),
  );
  const messages = afterExample(
    question,
    ['Characters: "Tom, Ida"', 'The story so far: "The mill had stood still all week."', invent(3)],
    '{"beats": ["Tom finds a key in the wheel.", "Ida unlocks the cellar.", "They meet the lost miller."]}',
  );
  const beat = { type: "string", minLength: LEAST_BEAT, maxLength: length };
  const beats = { type: "array", items: beat, minItems: count, maxItems: count };
  const schema = { type: "object", properties: { beats }, required: ["beats"], additionalProperties: false };
  return model.ask(
    {
      ...sampled(messages, (count + 1) * Math.ceil(length / 2), seedName),
      response_format: { type: "json_schema", json_schema: { name: "plan", schema } },
    },
    (answer) => beatsIn(answer, count, length),
  );
}

/** A server may ignore the schema, so it is enforced here. A beat that was cut loses its last word. */
function beatsIn({ text }: Completion, count: number, length: number): string[] | undefined {
  const Plan = z.strictObject({ beats: z.array(z.string().regex(/\p{L}/u)).length(count) });
  try {
    return Plan.parse(JSON.parse(text.trim().replace(/^```\w*|```$/g, ""))).beats.map((beat) => {
      const whole = beat.length < length ? beat : `${beat.slice(0, length).replace(/\W+\w*$/, "")}…`;
      return whole
        .toWellFormed()
        .replace(/[\s\p{Cc}]+/gu, " ")
        .trim();
    });
  } catch {
    return undefined;
  }
}
