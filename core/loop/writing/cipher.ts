// Learning a style from edits, after CIPHER (Gao et al. 2024): a preference in words for each context, merged over
// the most similar ones.
import type { LanguageModel, Message } from "../../../schemas/answers.ts";
import type { Language } from "../../../schemas/common.ts";
import type { EditCurve, EditMethod } from "../../../schemas/writing.ts";
import { afterExample, messagesOf, quoted, sampled } from "../../agents/writing/prompts.ts";
import { editDistance, proseIn, sentencesOf, wordsOf } from "../../agents/writing/prose.ts";
import { together } from "../../agents/writing/together.ts";
import { WORDING } from "../../agents/writing/wording.ts";
import { average, hundredths, sumOf, total } from "../../math/numbers.ts";
import { estimateOver, meanOver } from "./figures.ts";

const PREFERENCE_TOKENS = 24;
const TOKENS_A_WORD = 1.5;

/** How many stored preferences each learner merges. One that ignores the context takes the latest. */
const NEIGHBOURS: Partial<Record<EditMethod, number>> = { "one-preference": 5, "cipher-1": 1, "cipher-5": 5 };

/** `context` is the features of the passage's chapter. Without `truth`, the hidden preference, there is no oracle. */
export type Round = {
  context: number[];
  language: Language;
  passage: string;
  /** The passage is shown unchanged while nothing has been learned. */
  standing?: true;
  truth?: string;
  edit(draft: string): string;
};

export async function editCurves(
  model: LanguageModel,
  people: Round[][],
  methods: EditMethod[],
): Promise<EditCurve[]> {
  const costs = await together(methods, (method) =>
    together(people, async (rounds) => (await roundsUnder(model, rounds, method)).map(({ cost }) => cost)),
  );
  const unlearned = costs[methods.indexOf("no-learning")];
  const length = Math.max(...people.map((rounds) => rounds.length));
  return methods.map((method, at) => ({
    method,
    cumulative: Array.from({ length }, (_, round) =>
      hundredths(average(costs[at].map((own) => total(own.slice(0, round + 1))))),
    ),
    saved: estimateOver(
      people.length,
      meanOver(costs[at].map((own, who) => [total(unlearned[who]) - total(own)])),
    ),
  }));
}

/** What a round cost the editor, and the preference that its draft followed. */
type Outcome = { cost: number; preference: string | undefined };

export async function roundsUnder(
  model: LanguageModel,
  rounds: Round[],
  method: EditMethod,
): Promise<Outcome[]> {
  const [outcomes, learned] = [[] as Outcome[], [] as { context: number[]; preference: string }[]];
  const neighbours = NEIGHBOURS[method] ?? 0;
  for (const [at, { context, language, passage, standing, truth, edit }] of rounds.entries()) {
    const distance = (other: number[]): number =>
      method === "one-preference" ? 0 : sumOf(context.keys(), (axis) => (context[axis] - other[axis]) ** 2);
    const nearest = learned.toReversed().sort((a, b) => distance(a.context) - distance(b.context));
    const recalled = nearest.slice(0, neighbours).map(({ preference }) => preference);
    const preference = method === "oracle" ? truth : await merge(model, language, recalled);
    const draft = standing && !preference ? passage : await retell(model, language, passage, preference, at);
    const edited = edit(draft);
    outcomes.push({ cost: editDistance(draft, edited), preference });
    if (neighbours === 0 || at === rounds.length - 1) continue;
    // A draft that was left alone confirms the preference behind it.
    const inferred = outcomes[at].cost === 0 ? preference : await infer(model, language, draft, edited);
    if (inferred) learned.push({ context, preference: inferred });
  }
  return outcomes;
}

async function retell(
  model: LanguageModel,
  language: Language,
  passage: string,
  style: string | undefined,
  round: number,
): Promise<string> {
  const say = WORDING[language];
  const messages = messagesOf(
    say.novelist,
    say.passage + quoted(passage),
    style !== undefined && say.style + quoted(style),
    style === undefined ? say.retell : say.retellInStyle,
  );
  const tokens = Math.max(PREFERENCE_TOKENS, Math.round(TOKENS_A_WORD * wordsOf(passage).length));
  return (await model.ask(sampled(messages, tokens, "retell", round), proseIn)).value;
}

function infer(model: LanguageModel, language: Language, draft: string, edited: string): Promise<string> {
  const say = WORDING[language];
  const asking = (from: string, to: string): string[] => [
    say.draft + quoted(from),
    say.edited + quoted(to),
    say.whatStyle,
  ];
  const { editExample: example } = say;
  const question = messagesOf(say.editor, ...asking(draft, edited));
  return instruction(model, afterExample(question, asking(example.draft, example.edited), example.style));
}

async function merge(
  model: LanguageModel,
  language: Language,
  preferences: string[],
): Promise<string | undefined> {
  const different = [...new Set(preferences)];
  if (different.length < 2) return different[0];
  const { editor, whatMost, mergeExample } = WORDING[language];
  const asking = (all: string[]): string[] => [...all.map(quoted), whatMost];
  const question = messagesOf(editor, ...asking(different));
  return instruction(model, afterExample(question, asking(mergeExample.styles), mergeExample.merged));
}

async function instruction(model: LanguageModel, messages: Message[]): Promise<string> {
  const chat = sampled(messages, PREFERENCE_TOKENS, "instruction");
  return (await model.ask(chat, ({ text }) => sentencesOf(text).find((one) => /\p{L}/u.test(one)))).value;
}
