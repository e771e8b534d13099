// Questions for a model that takes no part in writing or ranking. An answer is its chance of saying yes.
import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { Completion, LanguageModel } from "../../../schemas/answers.ts";
import { messagesOf, qualityOf, quoted } from "../../agents/writing/prompts.ts";
import { tailOf } from "../../agents/writing/prose.ts";
import { sumOf, tenThousandths } from "../../math/numbers.ts";

const WORDS_BEFORE = 25;
/** A judge may answer in the language of the passage. */
const YES = /^\P{L}*(?:(?:answer: \W*)?yes\b|是)/iu;
const NO = /^\P{L}*(?:(?:answer: \W*)?no\b|否|不)/iu;

/** Null if it said neither yes nor no. */
export type Chance = number | null;

export type Passage = { before: string; text: string };

export function coherenceOf(judge: LanguageModel, passage: Passage): Promise<Chance> {
  return agrees(judge, shown(passage), "Is the passage coherent, and does it follow from what came before?");
}

export function directionOf(judge: LanguageModel, passage: Passage, rule: Rule): Promise<Chance> {
  return agrees(judge, shown(passage), `Is the passage ${qualityOf(rule)}?`);
}

/** The passage comes before the question, so that a server's prompt cache serves both questions. */
function shown({ before, text }: Passage): string {
  return `Before: ${quoted(tailOf(before, WORDS_BEFORE))}\nPassage: ${quoted(text)}`;
}

async function agrees(judge: LanguageModel, subject: string, question: string): Promise<Chance> {
  const messages = messagesOf("Answer Yes or No.", subject, question);
  const chat = { messages, max_tokens: 1, temperature: 0, seed: 0, logprobs: true as const, top_logprobs: 5 };
  return (await judge.ask(chat, chanceIn)).value;
}

/** Without log-probabilities of either, the word itself counts as certain. */
function chanceIn({ text, first }: Completion): Chance {
  for (const tokens of [first, [{ token: text, logprob: 0 }]]) {
    const [yes, no] = [YES, NO].map((word) =>
      sumOf(tokens, ({ token, logprob }) => (word.test(token) ? Math.exp(logprob) : 0)),
    );
    if (yes + no > 0) return tenThousandths(yes / (yes + no));
  }
  return null;
}

/** Counts a judge's answers, so that a build can say how many were no verdict. */
export class Verdicts {
  asked = 0;
  missing = 0;

  counting(judge: LanguageModel): LanguageModel {
    return {
      ...judge,
      ask: async (chat, read) => {
        const answered = await judge.ask(chat, read);
        this.asked++;
        this.missing += Number(answered.value === null);
        return answered;
      },
    };
  }
}
