// Learning a style from edits, after CIPHER (Gao et al. 2024): a preference in words for each context, merged over
// the most similar ones.
import type { LanguageModel, Message } from "../../../schemas/answers.ts";
import type { EditCurve, EditMethod } from "../../../schemas/writing.ts";
import { afterExample, messagesOf, NOVELIST, quoted, sampled } from "../../agents/writing/prompts.ts";
import { editDistance, proseIn, sentencesOf, wordsOf } from "../../agents/writing/prose.ts";
import { together } from "../../agents/writing/together.ts";
import { average, hundredths, sumOf, total } from "../../math/numbers.ts";
import { estimateOver, meanOver } from "./figures.ts";

const PREFERENCE_TOKENS = 24;
const TOKENS_A_WORD = 1.5;
const EDITOR = "You are an editor. You answer with one short instruction about writing style.";

/** How many stored preferences each learner merges. One that ignores the context takes the latest. */
const NEIGHBOURS: Partial<Record<EditMethod, number>> = { "one-preference": 5, "cipher-1": 1, "cipher-5": 5 };

/** `context` is the features of the passage's chapter. Without `truth`, the hidden preference, there is no oracle. */
export type Round = {
  context: number[];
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
    together(people, (rounds) => costsOf(model, rounds, method)),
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

async function costsOf(model: LanguageModel, rounds: Round[], method: EditMethod): Promise<number[]> {
  const [costs, learned] = [[] as number[], [] as { context: number[]; preference: string }[]];
  const neighbours = NEIGHBOURS[method] ?? 0;
  for (const [at, { context, passage, standing, truth, edit }] of rounds.entries()) {
    const distance = (other: number[]): number =>
      method === "one-preference" ? 0 : sumOf(context.keys(), (axis) => (context[axis] - other[axis]) ** 2);
    const nearest = learned.toReversed().sort((a, b) => distance(a.context) - distance(b.context));
    const recalled = nearest.slice(0, neighbours).map(({ preference }) => preference);
    const preference = method === "oracle" ? truth : await merge(model, recalled);
    const draft = standing && !preference ? passage : await retell(model, passage, preference, at);
    const edited = edit(draft);
    costs.push(editDistance(draft, edited));
    if (neighbours === 0 || at === rounds.length - 1) continue;
    // A draft that was left alone confirms the preference behind it.
    const inferred = costs[at] === 0 ? preference : await infer(model, draft, edited);
    if (inferred) learned.push({ context, preference: inferred });
  }
  return costs;
}

async function retell(
  model: LanguageModel,
  passage: string,
  style: string | undefined,
  round: number,
): Promise<string> {
  const messages = messagesOf(
    NOVELIST,
    `Passage: ${quoted(passage)}`,
    style !== undefined && `Style: ${quoted(style)}`,
    `Retell the passage${style === undefined ? "" : " in that style"}.`,
  );
  const tokens = Math.max(PREFERENCE_TOKENS, Math.round(TOKENS_A_WORD * wordsOf(passage).length));
  return (await model.ask(sampled(messages, tokens, "retell", round), proseIn)).value;
}

/** The worked example uses a style that no simulated editor has, so it gives no answer away. */
function infer(model: LanguageModel, draft: string, edited: string): Promise<string> {
  const asking = (from: string, to: string): string[] => [
    `Draft: ${quoted(from)}`,
    `The reader changed it to: ${quoted(to)}`,
    "What style does the reader prefer?",
  ];
  const example = asking("The big old dog ran very quickly.", "The dog ran.");
  return instruction(
    model,
    afterExample(messagesOf(EDITOR, ...asking(draft, edited)), example, "Use no adjectives or adverbs."),
  );
}

async function merge(model: LanguageModel, preferences: string[]): Promise<string | undefined> {
  const different = [...new Set(preferences)];
  if (different.length < 2) return different[0];
  const asking = (all: string[]): string[] => [...all.map(quoted), "What do most of these ask for?"];
  const example = asking(["Avoid slang.", "Name the colours.", "Be formal."]);
  return instruction(
    model,
    afterExample(messagesOf(EDITOR, ...asking(different)), example, "Use formal words."),
  );
}

async function instruction(model: LanguageModel, messages: Message[]): Promise<string> {
  const chat = sampled(messages, PREFERENCE_TOKENS, "instruction");
  return (await model.ask(chat, ({ text }) => sentencesOf(text).find((one) => /\p{L}/u.test(one)))).value;
}
