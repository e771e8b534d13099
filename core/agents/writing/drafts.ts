// Asking a language model for a chapter's drafts, and picking among them.
import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { Chat, LanguageModel, Message } from "../../../schemas/answers.ts";
import type { ChapterFacts } from "../../../schemas/novels.ts";
import type { Fault } from "../../../schemas/written-rows.ts";
import { detectLanguage } from "../../text/language.ts";
import type { Manuscript } from "./manuscript.ts";
import { messagesOf, quoted, wishes } from "./prompts.ts";
import { proseIn } from "./prose.ts";
import { WORDING } from "./wording.ts";

export type Text = {
  text: string;
  logprob: number | null;
  request_sha256: string;
  facts: ChapterFacts;
  fault: Fault;
};

export function passes({ fault }: Text): boolean {
  return fault === "none";
}

/** Those that the critic passes, or all if it passes none. */
export function soundest<T extends Text>(drafts: T[]): T[] {
  return drafts.some(passes) ? drafts.filter(passes) : drafts;
}

/** The first wins a tie. */
export function bestOf<T extends Text>(drafts: T[], worth: (draft: T) => number): T {
  return soundest(drafts).reduce((best, draft) => (worth(draft) > worth(best) ? draft : best));
}

export function chapterPrompt(
  manuscript: Manuscript,
  beat: string,
  threads: string[],
  rules: Rule[],
): Message[] {
  const facts = manuscript.factsOn([beat, ...threads].join(" "));
  const say = WORDING[manuscript.language];
  return messagesOf(
    say.novelist,
    manuscript.leads.length > 0 && say.characters + quoted(manuscript.leads.join(", ")),
    facts !== "" && say.earlier + quoted(facts),
    say.soFar + quoted(manuscript.lately),
    beat !== "" && say.next + quoted(beat),
    wishes(rules, manuscript.language),
    say.goOn,
  );
}

export async function askForDraft(
  model: Pick<LanguageModel, "ask">,
  manuscript: Manuscript,
  chat: Chat,
): Promise<Text> {
  const { value, request_sha256 } = await model.ask(chat, (answer) => {
    const text = proseIn(answer);
    // A model that is weak in Chinese may answer in English.
    const isOther = manuscript.language === "zh" && detectLanguage(text ?? "") !== "zh";
    return text === undefined || isOther ? undefined : { text, logprob: answer.logprob };
  });
  const facts = manuscript.describe(value.text);
  return { ...value, request_sha256, facts, fault: manuscript.faultOf(value.text) };
}
