// Simulated readers as editors. Each has a hidden style for each class of scene, which a fixed rule applies.
import type { Language } from "../../../schemas/common.ts";
import { type ChapterFacts, SceneClass } from "../../../schemas/novels.ts";
import { sentencesOf } from "../../agents/writing/prose.ts";
import { levelsOf } from "../../feedback/levels.ts";
import { Channel, type Draws } from "../../math/draws.ts";
import type { Round } from "./cipher.ts";

const PRESENT: Record<string, string> = {
  was: "is",
  were: "are",
  had: "has",
  did: "does",
  said: "says",
  could: "can",
  would: "will",
  felt: "feels",
  looked: "looks",
  saw: "sees",
  went: "goes",
  came: "comes",
  thought: "thinks",
  knew: "knows",
};
const FIRST_PERSON: Record<string, string> = {
  he: "I",
  she: "I",
  him: "me",
  his: "my",
  her: "my",
  they: "we",
  their: "our",
  them: "us",
};

function swapped(words: Record<string, string>): (text: string) => string {
  const any = new RegExp(`\\b(${Object.keys(words).join("|")})\\b`, "gi");
  return (text) => text.replace(any, (word) => words[word.toLowerCase()]);
}

/** The words are what the oracle is told. */
type Style = { words: string; edit(text: string): string };

const ENGLISH: Style[] = [
  { words: "Write one sentence only.", edit: (text) => sentencesOf(text)[0] },
  {
    words: "Use short sentences without commas.",
    edit: (text) =>
      text.replace(/[,;:] (?:and )?(\p{L})/gu, (_, letter: string) => `. ${letter.toUpperCase()}`),
  },
  { words: "Use the present tense.", edit: swapped(PRESENT) },
  { words: "Write in the first person, as I.", edit: swapped(FIRST_PERSON) },
  { words: "Write in lower case only.", edit: (text) => text.toLowerCase() },
  {
    words: "End every sentence with an exclamation mark.",
    edit: (text) => text.replace(/[.?…]+(?=["”]?(\s|$))/g, "!"),
  },
];

const CHINESE: Style[] = [
  { words: "只写一句话。", edit: (text) => sentencesOf(text)[0] },
  { words: "用短句，不用逗号。", edit: (text) => text.replace(/[，；]/g, "。") },
  { words: "用第一人称“我”来写。", edit: (text) => text.replace(/(?<!其)[他她]/g, "我") },
  { words: "不用引号。", edit: (text) => text.replace(/[“”「」『』‘’]/g, "") },
  { words: "每句话都用感叹号结尾。", edit: (text) => text.replace(/[。？]/g, "！") },
];

/** Assumed. */
export const STYLES: Record<Language, Style[]> = { en: ENGLISH, zh: CHINESE };

/** A passage to retell, and the chapter that it is from. */
export type Scene = { chapter: ChapterFacts; passage: string };

export function roundsOf(scenes: Scene[], draws: Draws, language: Language): Round[] {
  return scenes.map(({ chapter, passage }) => {
    const scene = SceneClass.options.indexOf(chapter.scene_class);
    const { words, edit } = STYLES[language][draws.below(STYLES[language].length, 0, Channel.policy, scene)];
    return { context: levelsOf(chapter.content_features), language, passage, truth: words, edit };
  });
}
