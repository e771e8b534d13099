// The built-in writer. For each chapter it plans, drafts, checks the drafts and keeps one.

import type { Offer, Rule } from "../../../schemas/agent-protocol.ts";
import type { Answered, Chat, LanguageModel, Message } from "../../../schemas/answers.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { Condition, WritingSettings } from "../../../schemas/writing.ts";
import type { Passage } from "../agent.ts";
import { logitBias } from "./bias.ts";
import { askForDraft, bestOf, chapterPrompt, passes } from "./drafts.ts";
import type { Knowledge, Rewarded } from "./knowledge.ts";
import { type BareSeed, Manuscript } from "./manuscript.ts";
import { askForBeats, NO_STATE, openThreads, type State } from "./plan.ts";
import { sampled } from "./prompts.ts";
import { beatLength, contextWords } from "./sizes.ts";

/** How many drafts are tried for one that the critic passes. */
const TRIES = 2;

export type Composition<Draft = Rewarded> = {
  state: State;
  plan: Answered<string[]>;
  /** The rules behind its logit bias. */
  biasedBy: Rule[];
  /** Every biased draft broke the story's facts, so one without the bias was kept. */
  isGated: boolean;
  /** The end of the chapter before. */
  before: string;
  /** What the model was told, less the reader's rules. */
  prompt: Message[];
  drafts: Draft[];
  kept: Draft;
};

/** `seeds` names this story's random seeds. Writers with the same name get the same ones. */
type Commission = {
  model: LanguageModel;
  settings: Pick<WritingSettings, "chapters" | "chapter_tokens" | "candidates">;
  condition: Condition;
  seed: BareSeed;
  seeds: string;
};

export class Novelist {
  readonly chapters: Composition[] = [];
  readonly #manuscript: Manuscript;

  constructor(
    readonly commission: Commission,
    readonly knowledge: Knowledge,
  ) {
    this.#manuscript = new Manuscript(commission.seed, contextWords(commission.settings.chapter_tokens));
  }

  observe(event: ObservedEvent): void {
    this.knowledge.observe(event);
  }

  async write({ turn }: Offer): Promise<Passage> {
    const { model, settings, condition, seeds } = this.commission;
    const [at, manuscript, last] = [turn - 1, this.#manuscript, this.chapters.at(-1)];
    // Conditions share their seeds, all but the one whose purpose is to be another sample.
    const seedName = [seeds, at, condition === "planned_again"].join(":");
    const rules = this.knowledge.rules();
    const isTold = condition !== "no_state" && condition !== "biased";
    const state = isTold ? { rules, threads: openThreads(this.knowledge.events) } : NO_STATE;
    let plan = last?.plan;
    if (!plan || JSON.stringify(state) !== JSON.stringify(last?.state)) {
      const wanted = { count: settings.chapters - at, length: beatLength(settings.chapter_tokens), seedName };
      const { value, request_sha256 } = await askForBeats(model, manuscript, state, wanted);
      plan = { value: [...(plan?.value.slice(0, at) ?? []), ...value], request_sha256 };
    }
    const promptFor = (told: Rule[]): Message[] =>
      chapterPrompt(manuscript, plan.value[at], state.threads, told);
    const draft = async (number: number, extra?: Partial<Chat>): Promise<Rewarded> => {
      const chat = {
        ...sampled(promptFor(state.rules), settings.chapter_tokens, seedName, number),
        ...extra,
      };
      return this.knowledge.rewarded(await askForDraft(model, manuscript, chat));
    };
    const logit_bias =
      condition === "biased" ? await logitBias(model, rules, manuscript.language) : undefined;
    const drafts: Rewarded[] = [];
    // One after another, so that a server can reuse the prompt.
    if (condition === "reranked")
      while (drafts.length < settings.candidates) drafts.push(await draft(drafts.length, { logprobs: true }));
    else
      while (drafts.length < TRIES && !drafts.some(passes))
        drafts.push(await draft(drafts.length, logit_bias && { logit_bias }));
    const isGated = logit_bias !== undefined && !drafts.some(passes);
    if (isGated) drafts.push(await draft(0));
    const kept = isGated
      ? drafts[TRIES]
      : bestOf(drafts, ({ reward }) => (condition === "reranked" ? reward : 0));
    const biasedBy = logit_bias && !isGated ? rules : [];
    const [before, prompt] = [manuscript.lately, promptFor([])];
    this.chapters.push({ state, plan, biasedBy, isGated, before, prompt, drafts, kept });
    manuscript.add(kept.text, kept.facts);
    return { text: kept.text };
  }
}
