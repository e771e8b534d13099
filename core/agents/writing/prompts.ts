// What prompts are made of. A change here is a change of request, whose answer is paid for again.
import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { Chat, Message } from "../../../schemas/answers.ts";
import type { Language } from "../../../schemas/common.ts";
import { sha256 } from "../../digest.ts";
import { WORDING } from "./wording.ts";

export function qualityOf({ axis, direction }: Rule): string {
  return WORDING.en.qualities[axis][direction];
}

export function wishes(rules: Rule[], language: Language): string {
  const { wish, qualities } = WORDING[language];
  return rules.map(({ axis, direction }) => wish(qualities[axis][direction])).join(" ");
}

/**
 * Text that is not ours, on one line and in quotes that it cannot close. Its brackets are changed because a server
 * reads marks such as <|im_start|> and [INST] as the start of another message.
 */
export function quoted(text: string): string {
  const plain = text.replace(/[<[]/g, "(").replace(/[>\]]/g, ")").replace(/["“”]/g, "'");
  return `"${plain.replace(/[\s\p{Cc}]+/gu, " ").trim()}"`;
}

export function messagesOf(system: string, ...lines: (string | false)[]): Message[] {
  return [
    { role: "system", content: system },
    { role: "user", content: lines.filter(Boolean).join("\n") },
  ];
}

/** A request for one sample. Its seed is a hash of `seedParts`. */
export function sampled(messages: Message[], max_tokens: number, ...seedParts: (string | number)[]): Chat {
  const seed = Number.parseInt(sha256(seedParts.join(":")).slice(0, 7), 16);
  return { messages, max_tokens, temperature: 0.8, top_p: 0.95, seed };
}

/** Puts one worked example before the question. A small model copies its input without one. */
export function afterExample([system, question]: Message[], asked: string[], answer: string): Message[] {
  return [
    system,
    { role: "user", content: asked.join("\n") },
    { role: "assistant", content: answer },
    question,
  ];
}
