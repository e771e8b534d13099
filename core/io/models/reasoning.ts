// Models that think before they answer. Their thoughts count against `max_tokens`, and are no part of the answer.
import type { Chat, Completion } from "../../../schemas/answers.ts";
import type { Completed } from "./backend.ts";

/** The tokens that a model is given beyond `max_tokens`, each time that it runs out while thinking. */
export const ROOMS = [0, 1024, 4096, 12_288];

const TAG = "(?:\\w+:)?(?:think(?:ing)?|thought|reasoning)";
/** A chat template may have opened the block, so that the answer has only its end. */
const THOUGHTS = new RegExp(`^[^]*(?:[<◁]/${TAG}[>▷]|\\[/THINK\\]|<\\|channel\\|>final<\\|message\\|>)`, "i");
const OPEN_BLOCK = new RegExp(`(?:[<◁]${TAG}[>▷]|\\[THINK\\]|<\\|channel\\|>analysis)[^]*$`, "i");
/** Such an answer, cut off before the block's end. */
const THINKING_ALOUD =
  /^\s*(?:(?:Okay|Alright|Hmm|Thinking)$|Thinking Process:|The user (?:wants|asks|is asking)|(?:Okay|Alright|Hmm|First|So|Let me|We need)\b[^\n"“]{0,120}\bthe user\b|(?:好的?|嗯|首先)[，,][^\n“]{0,40}用户)/;

/** Roughly, in English. A Chinese character counts as one. */
const CHARACTERS_A_TOKEN = 4.2;
/** An answer that was asked for in fewer tokens, such as a verdict, is not shortened to them. */
const LEAST_KEPT = 24;

/** What a model said, without its thoughts, and about as long as was asked for if it had room for more. */
export function spoken(answer: Completion, chat: Chat): Completion {
  const said = withoutThoughts(answer);
  if (said === answer.text && !answer.room) return answer;
  const kept =
    answer.room && !chat.response_format ? firstTokens(said, Math.max(LEAST_KEPT, chat.max_tokens)) : said;
  const first = said === answer.text ? answer.first : [];
  return { ...answer, text: kept, cut: answer.cut || kept !== said, first };
}

/** It ran out of tokens well before it had said as much as was asked for. */
export function isStarved({ answer, reasoned }: Completed, chat: Chat): boolean {
  const said = withoutThoughts(answer);
  if (!answer.cut) return said === "" && answer.text !== "";
  if (!/[\p{L}\p{N}]/u.test(said)) return true;
  return (Boolean(reasoned) || said !== answer.text) && firstTokens(said, 0.75 * chat.max_tokens) === said;
}

function withoutThoughts({ text, cut }: Completion): string {
  const after = text.replace(THOUGHTS, "").replace(OPEN_BLOCK, "");
  if (after === text) return cut && THINKING_ALOUD.test(text) ? "" : text;
  return after.trim();
}

function firstTokens(text: string, tokens: number): string {
  let [spent, end] = [0, 0];
  for (const character of text) {
    spent += /\p{Script=Han}/u.test(character) ? 1 : 1 / CHARACTERS_A_TOKEN;
    if (spent > tokens) break;
    end += character.length;
  }
  return text.slice(0, end);
}
