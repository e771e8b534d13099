// Rules as a logit bias.
import type { Rule } from "../../../schemas/agent-protocol.ts";
import type { LanguageModel } from "../../../schemas/answers.ts";
import type { Language } from "../../../schemas/common.ts";
import type { Direction } from "../../../schemas/feedback.ts";
import type { Axis } from "../../../schemas/novels.ts";
import { together } from "./together.ts";

/** Assumed, and not fitted to any result. */
const BIAS = 3;

type Cues = Record<Axis, Record<Direction, string>>;

/** Model-written. Many are in the lists by which the simulated reader measures text, so a gain in utility alone proves nothing. */
const ENGLISH: Cues = {
  pacing_speed: {
    more: "suddenly ran rushed jumped threw quickly burst pulled struck fell",
    less: "years days often always usually weeks months sometimes spent lived",
  },
  agency: {
    more: "decided determined chose refused ordered resolved tried planned insisted",
    less: "waited forced trapped unable fate helpless obliged",
  },
  female_agency: { more: "she her woman herself", less: "he his him man" },
  lore_density: {
    more: "ancient history kingdom legend centuries empire tradition law known origin",
    less: "",
  },
  continuity_risk: { more: "stranger new unknown", less: "" },
  tension: {
    more: "fear danger blood terror dead knife threat panic fight dark",
    less: "calm quiet gentle peaceful safe rest soft",
  },
  dialogue: { more: 'said asked replied " you your', less: "" },
  sentiment: {
    more: "happy love joy smiled warm laughed friend beautiful hope",
    less: "sad grief cold pain alone tears lost bitter sorrow",
  },
};

const CHINESE: Cues = {
  pacing_speed: { more: "突然 忽然 立刻 冲 跳 奔 扑 猛", less: "常常 往往 平日 多年 渐渐 慢慢" },
  agency: { more: "决定 决心 选择 拒绝 命令 坚持 打算", less: "等待 只好 只得 无奈 被迫 命运" },
  female_agency: { more: "她 女子 姑娘 夫人", less: "他 男人 汉子" },
  lore_density: { more: "古 历史 传说 王朝 当年 规矩 来历", less: "" },
  continuity_risk: { more: "陌生 新 客人", less: "" },
  tension: { more: "怕 危险 血 恐惧 死 刀 杀 惊", less: "平静 安静 温和 安稳 闲 静" },
  dialogue: { more: "说 问 答 道 “ 你", less: "" },
  sentiment: { more: "笑 喜 爱 欢 温暖 朋友 希望", less: "悲 哭 泪 痛 苦 愁 孤独" },
};

const CUES: Record<Language, Cues> = { en: ENGLISH, zh: CHINESE };

/** What `rules` raise and lower. */
export function cuesOf(rules: Rule[], language: Language): Map<string, number> {
  const cues = new Map<string, number>();
  for (const { axis, direction } of rules) {
    for (const [pole, words] of Object.entries(CUES[language][axis]))
      for (const word of words.split(" ").filter(Boolean)) cues.set(word, pole === direction ? BIAS : -BIAS);
  }
  return cues;
}

/** A word of several tokens is left out, since its pieces belong to other words too. */
export async function logitBias(
  model: LanguageModel,
  rules: Rule[],
  language: Language,
): Promise<Record<string, number> | undefined> {
  const cues = [...cuesOf(rules, language)];
  if (cues.length === 0) return undefined;
  const space = language === "en" ? " " : "";
  const biasAfter = async (lead: string): Promise<[number, number][]> => {
    const skipped = lead === "" ? 0 : (await model.tokenize(lead)).length;
    const entries = await together(cues, async ([word, bias]): Promise<[number, number][]> => {
      const tokens = (await model.tokenize(lead + space + word)).slice(skipped);
      return tokens.length === 1 ? [[tokens[0], bias]] : [];
    });
    return entries.flat();
  };
  // SentencePiece puts a space of its own before a text, so there a word is one token only after another.
  for (const lead of space ? ["", "1"] : ["1"]) {
    const entries = await biasAfter(lead);
    if (entries.length > 0) return Object.fromEntries(entries);
  }
  return undefined;
}
