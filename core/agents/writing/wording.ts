// Our own words in prompts, in each language. A change here is a change of request, whose answer is paid for again.
import type { Language } from "../../../schemas/common.ts";
import type { Direction } from "../../../schemas/feedback.ts";
import type { Axis } from "../../../schemas/novels.ts";

const ENGLISH = {
  /** Each completes "Make it" and "Is the passage". */
  qualities: {
    pacing_speed: { more: "fast and full of action", less: "slow and unhurried" },
    agency: { more: "about a hero who decides and acts", less: "about a hero who waits and watches" },
    female_agency: { more: "about a woman who takes charge", less: "about the men" },
    lore_density: { more: "rich in history and background", less: "free of history and background" },
    continuity_risk: { more: "about new people", less: "about the same people as before" },
    tension: { more: "tense and frightening", less: "calm and safe" },
    dialogue: { more: "full of spoken dialogue", less: "pure narration without dialogue" },
    sentiment: { more: "warm and happy", less: "dark and sad" },
  } satisfies Record<Axis, Record<Direction, string>>,
  wish: (quality: string): string => `Make it ${quality}.`,
  novelist: "You are a novelist. You write story prose and nothing else.",
  characters: "Characters: ",
  earlier: "Earlier: ",
  soFar: "The story so far: ",
  next: "What happens next: ",
  goOn: "Continue the story.",

  planner: "You are a novelist. You plan what happens next in a story.",
  comeBack: (names: string): string => `Come back to ${names}.`,
  invent: (count: number): string =>
    `Invent the next ${count} ${count === 1 ? "event" : "events"}, one short sentence each, as JSON.`,
  planExample: {
    characters: "Tom, Ida",
    soFar: "The mill had stood still all week.",
    plan: '{"beats": ["Tom finds a key in the wheel.", "Ida unlocks the cellar.", "They meet the lost miller."]}',
  },

  passage: "Passage: ",
  style: "Style: ",
  retell: "Retell the passage.",
  retellInStyle: "Retell the passage in that style.",
  editor: "You are an editor. You answer with one short instruction about writing style.",
  draft: "Draft: ",
  edited: "The reader changed it to: ",
  whatStyle: "What style does the reader prefer?",
  /** No simulated editor has this style, so it gives no answer away. */
  editExample: {
    draft: "The big old dog ran very quickly.",
    edited: "The dog ran.",
    style: "Use no adjectives or adverbs.",
  },
  whatMost: "What do most of these ask for?",
  mergeExample: { styles: ["Avoid slang.", "Name the colours.", "Be formal."], merged: "Use formal words." },
};

/** Model-written. */
const CHINESE: typeof ENGLISH = {
  qualities: {
    pacing_speed: { more: "节奏快，动作多", less: "节奏舒缓，从容不迫" },
    agency: { more: "主角自己做决定并采取行动", less: "主角只是等待和旁观" },
    female_agency: { more: "由一位女子主导局面", less: "以男人们为主" },
    lore_density: { more: "多写历史和背景", less: "不写历史和背景" },
    continuity_risk: { more: "写新出场的人物", less: "只写已经出场的人物" },
    tension: { more: "紧张可怕", less: "平静安稳" },
    dialogue: { more: "多写人物对话", less: "只有叙述，没有对话" },
    sentiment: { more: "温暖欢乐", less: "阴郁悲伤" },
  },
  wish: (quality) => `要求：${quality}。`,
  novelist: "你是一位小说家。你只用中文写故事正文，不写别的。",
  characters: "人物：",
  earlier: "前情：",
  soFar: "故事写到：",
  next: "接下来发生的事：",
  goOn: "请续写这个故事。",

  planner: "你是一位小说家。你用中文构思故事接下来的情节。",
  comeBack: (names) => `要再写到${names}。`,
  invent: (count) => `构思接下来的${count}个情节，每个一句短句，用JSON回答。`,
  planExample: {
    characters: "阿福, 小兰",
    soFar: "磨坊已经停了整整七天。",
    plan: '{"beats": ["阿福在水车里找到一把钥匙。", "小兰打开了地窖的门。", "他们遇见了失踪的磨坊主。"]}',
  },

  passage: "原文：",
  style: "风格：",
  retell: "请把原文重写一遍。",
  retellInStyle: "请按这种风格把原文重写一遍。",
  editor: "你是一位编辑。你只用一句简短的中文说出对文风的要求。",
  draft: "草稿：",
  edited: "读者改成：",
  whatStyle: "这位读者喜欢什么文风？",
  editExample: { draft: "那条又老又大的狗飞快地跑了。", edited: "狗跑了。", style: "不用形容词和副词。" },
  whatMost: "这些要求大多想要什么？",
  mergeExample: { styles: ["不用俚语。", "写出颜色。", "要正式。"], merged: "用正式的词语。" },
};

export const WORDING: Record<Language, typeof ENGLISH> = { en: ENGLISH, zh: CHINESE };
