// What prompts are made of. A change here is a change of request, whose answer is paid for again.
import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { Chat, Message } from "../../../schemas/answers.ts";
import type { Direction } from "../../../schemas/feedback.ts";
import type { Axis } from "../../../schemas/novels.ts";
import { sha256 } from "../../digest.ts";

/** Each completes "Make it" and "Is the passage". */
const QUALITIES: Record<Axis, Record<Direction, string>> = {
  pacing_speed: { more: "fast and full of action", less: "slow and unhurried" },
  agency: { more: "about a hero who decides and acts", less: "about a hero who waits and watches" },
  female_agency: { more: "about a woman who takes charge", less: "about the men" },
  lore_density: { more: "rich in history and background", less: "free of history and background" },
  continuity_risk: { more: "about new people", less: "about the same people as before" },
  tension: { more: "tense and frightening", less: "calm and safe" },
  dialogue: { more: "full of spoken dialogue", less: "pure narration without dialogue" },
  sentiment: { more: "warm and happy", less: "dark and sad" },
};

export function qualityOf({ axis, direction }: Rule): string {
  return QUALITIES[axis][direction];
}

export function wishes(rules: Rule[]): string {
  return rules.map((rule) => `Make it ${qualityOf(rule)}.`).join(" ");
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

export const NOVELIST = "You are a novelist. You write story prose and nothing else.";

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
