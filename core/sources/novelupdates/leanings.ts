import { AXES, type Axis } from "../../../schemas/novels.ts";
import { tenThousandths } from "../../math/numbers.ts";

type Leanings = Record<Axis, number>;

/**
 * Model-written, and fitted to nothing: what a reader who seeks out a trope is assumed to want more (+) or less (-)
 * of, by words in the trope's name. A keyword matches whole words; one that ends in "*" matches their start.
 */
const KEYWORDS: [keywords: string, leanings: Partial<Leanings>][] = [
  [
    "action, battle*, fight*, martial, sword*, wuxia, mecha, sports, firearms, assassin*",
    { pacing_speed: 0.7, tension: 0.5, dialogue: -0.2 },
  ],
  [
    "adventur*, dungeon*, monster*, hunter*, treasure*, heroes, shounen, travel",
    { pacing_speed: 0.5, agency: 0.3, tension: 0.2 },
  ],
  [
    "fast, sudden, accelerated, cheat*, short story, oneshot, early romance",
    { pacing_speed: 0.8, lore_density: -0.3 },
  ],
  [
    "overpowered, strong from the start, godly powers, strong to stronger, lucky",
    { pacing_speed: 0.5, agency: 0.6, tension: -0.3 },
  ],
  [
    "weak to strong, underestimated, poor to rich, hard-working, determined, character growth",
    { agency: 0.7, pacing_speed: 0.2 },
  ],
  [
    "proactive, ruthless, confident, fearless, hot-blooded, antihero, shameless, leadership, charismatic",
    { agency: 0.8, pacing_speed: 0.3 },
  ],
  ["revenge, betrayal, second chance", { agency: 0.6, tension: 0.5, sentiment: -0.2 }],
  [
    "clever, cunning, genius, smart, cautious, calm, strateg*, schemes, manipulative, black belly",
    { agency: 0.5, continuity_risk: -0.6 },
  ],
  [
    "naive, dense, lazy, cowardly, timid, shy, indecisive, apathetic, weak protagonist, mob protagonist",
    { agency: -0.6 },
  ],
  [
    "female protagonist, villainess, josei, shoujo, yuri, reverse harem, otome, matriarchy, female master",
    { female_agency: 0.8, dialogue: 0.2 },
  ],
  ["power couple, strong love interests, smart couple, couple growth", { female_agency: 0.6, agency: 0.3 }],
  ["male protagonist, harem, polygamy, ecchi", { female_agency: -0.3 }],
  [
    "slow*, slice of life, easy going, farming, cooking, childcare, crafting",
    { pacing_speed: -0.7, tension: -0.5 },
  ],
  [
    "cultivation, xianxia, xuanhuan, dao, daoism, immortals, alchemy, realms, bloodlines, artifacts, pill, body tempering",
    { lore_density: 0.8 },
  ],
  [
    "fantasy, magic*, myth*, gods, goddesses, demon*, dragon*, elves, dwarfs, spirits, supernatural, prophecies, vampires, beast*",
    { lore_density: 0.6 },
  ],
  [
    "sci-fi, futuristic, outer space, aliens, artificial intelligence, technolog*, scientists",
    { lore_density: 0.6, continuity_risk: -0.4 },
  ],
  [
    "histor*, ancient, medieval, kingdom*, empires, royalty, nobles, aristocracy",
    { lore_density: 0.5, pacing_speed: -0.3, continuity_risk: -0.3 },
  ],
  [
    "politics, economics, business*, management, building, domestic affairs, knowledge",
    { lore_density: 0.4, pacing_speed: -0.4, continuity_risk: -0.5 },
  ],
  [
    "game*, system, mmorpg, virtual reality, skill*, evolution, guilds",
    { pacing_speed: 0.3, lore_density: 0.4, continuity_risk: -0.3 },
  ],
  [
    "transmigration, reincarnat*, another world, alternate world, summoned, transported",
    { lore_density: 0.3, agency: 0.3 },
  ],
  [
    "modern day, school life, academy, college, showbiz, celebrities, acting, office",
    { lore_density: -0.5, dialogue: 0.3 },
  ],
  [
    "myster*, detective*, investigation*, crime, police, psychological, past plays a big role",
    { continuity_risk: -0.8, tension: 0.5, dialogue: 0.2 },
  ],
  [
    "episodic, world hopping, time skip, time travel, time loop, multiple pov, multiple timelines, nonlinear, amnesia, parallel worlds",
    { continuity_risk: 0.6 },
  ],
  [
    "horror, thriller, survival, apocalyp*, zombies, ghosts, gore, yandere, kidnappings",
    { tension: 0.8, sentiment: -0.5 },
  ],
  [
    "war, wars, military, army, soldiers, knights, mercenaries",
    { tension: 0.6, pacing_speed: 0.2, sentiment: -0.2 },
  ],
  [
    "tragedy, tragic, dark, death*, cruel*, trauma, abus*, bullying, depression, torture, slaves, evil",
    { sentiment: -0.8, tension: 0.4 },
  ],
  [
    "drama, misunderstandings, conflict, jealousy, love triangles, divorce, affair, adultery",
    { dialogue: 0.5, tension: 0.4, sentiment: -0.2 },
  ],
  [
    "romance, romantic, love, lovers, marriage, engagement, yaoi, shounen ai, shoujo ai",
    { dialogue: 0.5, sentiment: 0.4, lore_density: -0.2 },
  ],
  [
    "comed*, parody, bickering, tsundere, quirky, carefree",
    { dialogue: 0.6, sentiment: 0.6, tension: -0.3, continuity_risk: 0.2 },
  ],
  [
    "heartwarming, cute, doting, devoted, caring, kind, friend*, familial, pets",
    { sentiment: 0.8, tension: -0.4 },
  ],
  [
    "mature, seinen, philosophical, loner, quiet",
    { pacing_speed: -0.2, dialogue: -0.3, continuity_risk: -0.3 },
  ],
];

/** Keywords that mean something else inside these names: a reverse harem is no harem, and a TV drama no genre. */
const EXCEPTIONS = [
  ["reverse harem", "harem"],
  ["shounen ai", "shounen"],
  ["adapted to", "drama"],
  ["adapted to", "game*"],
  ["time travel", "travel"],
];

/** As it stands in a name whose words each have a space on both sides. */
function spaced(keyword: string): string {
  return keyword.endsWith("*") ? ` ${keyword.slice(0, -1)}` : ` ${keyword} `;
}

const RULES = KEYWORDS.map(([keywords, leanings]) => {
  const patterns = keywords.split(", ").map((keyword) => ({
    text: spaced(keyword),
    unless: EXCEPTIONS.filter(([, excepted]) => excepted === keyword).map(([phrase]) => spaced(phrase)),
  }));
  return [patterns, leanings] as const;
});

export function leaningsOf(name: string): Leanings {
  const words = ` ${name.toLowerCase().replace(/[^\p{L}\p{N}-]+/gu, " ")} `;
  const has = (text: string): boolean => words.includes(text);
  const matches = RULES.filter(([patterns]) =>
    patterns.some(({ text, unless }) => has(text) && !unless.some(has)),
  );
  const leaning = (axis: Axis): number => {
    const sum = matches.reduce((total, [, leanings]) => total + (leanings[axis] ?? 0), 0);
    return tenThousandths(Math.max(-1, Math.min(1, sum)));
  };
  return Object.fromEntries(AXES.map((axis) => [axis, leaning(axis)])) as Leanings;
}
