import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { Language } from "../../../schemas/common.ts";
import { type Entry, Mount } from "../../../schemas/pilot.ts";
import { CHINESE } from "./chinese.ts";
import { ENGLISH, type Words } from "./english.ts";

export type Refusal = keyof Words["refusals"];

export function wordsFor(language: Language): Words {
  return language === "zh" ? CHINESE : ENGLISH;
}

export function learnedEntry(words: Words, rule: Rule, id: string): Entry {
  const title = words.tastes[rule.axis][rule.direction];
  const content = words.library.iLike(title);
  return {
    id,
    title,
    kind: "tone",
    keys: [],
    content,
    rule,
    mount: Mount.options,
    always_on: false,
    source: "learned",
    status: "active",
  };
}
