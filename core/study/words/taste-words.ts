// How readers name each taste, in English and in simplified Chinese. The lists are model-written.
import type { Direction } from "../../../schemas/feedback.ts";
import type { Axis } from "../../../schemas/novels.ts";

export const TASTE_WORDS: Record<Axis, Record<Direction, string>> = {
  pacing_speed: {
    more: "fast faster quick quicker rapid brisk speedy action exciting breakneck snappy 快 动作 紧凑 爽",
    less: "slow slower slowly leisurely unhurried meandering lingering languid 慢 舒缓 悠闲 从容",
  },
  agency: {
    more: "decisive determined proactive bold daring resourceful 主动 果断 果敢",
    less: "passive bystander onlooker hesitant 被动 旁观",
  },
  female_agency: {
    more: "woman women female heroine girl feminist 女",
    less: "men male masculine 男",
  },
  lore_density: {
    more: "history historical lore background worldbuilding backstory mythology 背景 历史 世界观 设定",
    less: "simple spare minimal straightforward 简洁 简单",
  },
  continuity_risk: {
    more: "newcomer stranger ensemble 新面孔 新人物 群像",
    less: "familiar 熟悉",
  },
  tension: {
    more: "tense tension suspense suspenseful thriller thrilling scary scare frightening creepy horror gripping danger 紧张 悬念 悬疑 刺激 惊悚 恐怖 吓",
    less: "calm quiet peaceful relaxing gentle soothing restful serene 平静 安静 轻松 平和 宁静",
  },
  dialogue: {
    more: "dialogue dialog conversation talk talky banter chatty argue argument 对话 对白 聊天",
    less: "narration descriptive 叙述 白描",
  },
  sentiment: {
    more: "warm happy cheerful cheer cosy cozy heartwarming uplifting hopeful comforting sweet joyful lighthearted 温暖 温馨 治愈 开心 快乐 愉快 欢乐 甜",
    less: "dark sad bleak grim gloomy tragic tragedy depressing melancholy sombre somber miserable 悲 阴郁 黑暗 压抑 虐 沉重 伤感",
  },
};

/** Each turns round the rest of its clause. */
export const NEGATION =
  /\b(?:no|not|nothing|none|never|without|less|little|few|fewer|hate|dislike|avoid|dont|cant|except|too(?= \w)(?! please)|(?:tired|sick|bored|enough) (?:of|with)|fed up|break from)\b|n['’]t\b|太(?![好棒爽爱喜太平])|受够|厌倦|除了|不(?!错)|(?<![特分告区])别(?![人的])|没|讨厌|避免|少(?![年女爷])/;
/** Each turns round its whole clause, as in "slow is boring". */
export const COMPLAINT =
  /\b(?:boring|bores?|tedious|annoy(?:s|ing)|headache|no thank(?:s| you)|no way|not for me)\b|算了|无聊|腻|头疼|少一?[点些]|(?:不要|别)?太多|(?:不要|不喜欢|不想看)了?$/;
export const CLAUSE_END = /[,.;:!?。、\n]|\b(?:but|just|rather|instead|because)\b|但|而是|因为/;

/** Phrases that the patterns above would misread, each with a plainer one. */
export const IDIOMS: [RegExp, string][] = [
  [/\b(?:any|every)thing but\b/g, "not"],
  [/\bnothing but\b/g, "only"],
  [/[,?]\s*(?=no thank|no way|not for me|算了)/g, " "],
  [
    /(?:\b(?:never|not|cannot|cant|dont)|n['’]t) (?:(?:ever|get|grow) )*(?:tired?|sick|bored|enough|mind)\b/g,
    " ",
  ],
  [/(?:\bnot|n['’]t) (\w+) enough\b/g, " $1"],
  [/\btoo (?:little|few)\b|不够|太少|看不[腻厌]/g, " "],
];

/** Words that any wish may have. */
export const FILLER = new Set(
  `a about all am an and any anything are as at be before book can do don doesn each feel for from full get good have i in is it like lot
  lots m me more much my novel of on one or other please read reading s should so some something story stuff t that the their them there thing this
  to today too two very want was what where who with would you`.split(/\s+/),
);
export const CHINESE_FILLER =
  /故事|小说|喜欢|今天|最好|一点|一些|之类|[的了是我想看要来点个有很太和都就也吧啊些一读]/g;
