// One reader's story under one condition: plan, draft, check, read, learn, and again.
import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { Answered, Chat, LanguageModel, Message } from "../../../schemas/answers.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { ChapterFacts } from "../../../schemas/novels.ts";
import type { Condition, WritingSettings } from "../../../schemas/writing.ts";
import type { Fault } from "../../../schemas/written-rows.ts";
import { logitBias } from "../../agents/writing/bias.ts";
import { Manuscript, type Seed } from "../../agents/writing/manuscript.ts";
import { askForBeats, NO_STATE, openThreads, type State } from "../../agents/writing/plan.ts";
import { messagesOf, NOVELIST, quoted, sampled, wishes } from "../../agents/writing/prompts.ts";
import { proseIn } from "../../agents/writing/prose.ts";
import { beatLength, contextWords } from "../../agents/writing/sizes.ts";
import { tenThousandths } from "../../math/numbers.ts";
import { bookOrder, type Session } from "../../readers/rules/session.ts";
import type { Audience, Knowledge, Person } from "./audience.ts";

/** How many drafts are tried for one that the critic passes. */
const TRIES = 2;

export type Studio = { model: LanguageModel; audience: Audience; settings: WritingSettings };

type Text = {
  text: string;
  logprob: number | null;
  request_sha256: string;
  facts: ChapterFacts;
  fault: Fault;
};

/** For the story's reader, after what they have read. `pays` is null unless it pays a thread or lets one drop. */
export type Draft = Text & { reward: number; utility: number; pays: boolean | null };

export type Written = {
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
  observed: ObservedEvent;
};

export type Story = {
  seed: Seed;
  person: Person;
  condition: Condition;
  session: Session;
  chapters: Written[];
};

/** A reader, who has read the seed's first chapter, and the agent that watches them. */
class Sitting {
  readonly session: Session;
  readonly knowledge: Knowledge;
  readonly events: ObservedEvent[] = [];

  constructor({ audience, settings }: Studio, seed: Seed, person: Person) {
    this.session = audience.reading(person, seed.novel, settings.chapters);
    this.knowledge = audience.knowledgeOf(person);
    this.read(bookOrder(this.session).chapter);
  }

  weigh(text: Text): Draft {
    const facts = { ...text.facts, content_features: this.session.featuresOf(text.facts) };
    const reward = this.knowledge.reward({ ...facts, chapter_index: facts.index });
    const { utility, paid, broken } = this.session.appraisalOf({ chapter: facts });
    return {
      ...text,
      facts,
      reward,
      utility: tenThousandths(utility),
      pays: paid ? true : broken ? false : null,
    };
  }

  read(chapter: ChapterFacts): ObservedEvent {
    const { observed } = this.session.step({ chapter });
    this.knowledge.observe(observed);
    this.events.push(observed);
    return observed;
  }
}

export async function writeStory(
  studio: Studio,
  seed: Seed,
  person: Person,
  condition: Condition,
): Promise<Story> {
  const { model, audience, settings } = studio;
  const sitting = new Sitting(studio, seed, person);
  const manuscript = new Manuscript(seed, contextWords(settings.chapter_tokens));
  const chapters: Written[] = [];
  for (let at = 0; at < settings.chapters; at++) {
    // Conditions share their luck, all but the one whose purpose is to be another sample.
    const luck = [audience.world.seed, seed.story_id, person.number, at, condition === "planned_again"].join(
      ":",
    );
    const rules = sitting.knowledge.rules();
    const isTold = condition !== "no_state" && condition !== "biased";
    const state = isTold ? { rules, threads: openThreads(sitting.events) } : NO_STATE;
    let plan = chapters.at(-1)?.plan;
    if (!plan || JSON.stringify(state) !== JSON.stringify(chapters.at(-1)?.state)) {
      const wanted = { count: settings.chapters - at, length: beatLength(settings.chapter_tokens), luck };
      const { value, request_sha256 } = await askForBeats(model, manuscript, state, wanted);
      plan = { value: [...(plan?.value.slice(0, at) ?? []), ...value], request_sha256 };
    }
    const promptFor = (told: Rule[]): Message[] =>
      chapterPrompt(manuscript, plan.value[at], state.threads, told);
    const draft = async (number: number, extra?: Partial<Chat>): Promise<Draft> => {
      const chat = { ...sampled(promptFor(state.rules), settings.chapter_tokens, luck, number), ...extra };
      return sitting.weigh(await askForDraft(model, manuscript, chat));
    };
    const logit_bias = condition === "biased" ? await logitBias(model, rules) : undefined;
    const drafts: Draft[] = [];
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
    chapters.push({
      state,
      plan,
      biasedBy,
      isGated,
      before,
      prompt,
      drafts,
      kept,
      observed: sitting.read(kept.facts),
    });
    manuscript.add(kept.text, kept.facts);
  }
  return { seed, person, condition, session: sitting.session, chapters };
}

/** `person` reads what was written for another. */
export function lend(studio: Studio, { seed, chapters }: Story, person: Person): Story {
  const sitting = new Sitting(studio, seed, person);
  const read = chapters.map((chapter): Written => {
    const kept = sitting.weigh(chapter.kept);
    return { ...chapter, drafts: [kept], kept, observed: sitting.read(kept.facts) };
  });
  return { seed, person, condition: "other_reader", session: sitting.session, chapters: read };
}

function passes({ fault }: Text): boolean {
  return fault === "none";
}

/** Those that the critic passes, or all if it passes none. */
export function soundest<T extends Text>(drafts: T[]): T[] {
  return drafts.some(passes) ? drafts.filter(passes) : drafts;
}

/** The first wins a tie. */
export function bestOf(drafts: Draft[], worth: (draft: Draft) => number): Draft {
  return soundest(drafts).reduce((best, draft) => (worth(draft) > worth(best) ? draft : best));
}

export function chapterPrompt(
  manuscript: Manuscript,
  beat: string,
  threads: string[],
  rules: Rule[],
): Message[] {
  const facts = manuscript.factsOn([beat, ...threads].join(" "));
  return messagesOf(
    NOVELIST,
    manuscript.leads.length > 0 && `Characters: ${quoted(manuscript.leads.join(", "))}`,
    facts !== "" && `Earlier: ${quoted(facts)}`,
    `The story so far: ${quoted(manuscript.lately)}`,
    beat !== "" && `What happens next: ${quoted(beat)}`,
    wishes(rules),
    "Continue the story.",
  );
}

export async function askForDraft(
  model: Pick<LanguageModel, "ask">,
  manuscript: Manuscript,
  chat: Chat,
): Promise<Text> {
  const { value, request_sha256 } = await model.ask(chat, (answer) => {
    const text = proseIn(answer);
    return text === undefined ? undefined : { text, logprob: answer.logprob };
  });
  const facts = manuscript.describe(value.text);
  return { ...value, request_sha256, facts, fault: manuscript.faultOf(value.text) };
}
