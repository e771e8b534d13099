import { mean } from "simple-statistics";
import { describe, expect, it } from "vitest";
import { lossOf, readBook } from "../../../bench/craft/losses.ts";
import { spoilers } from "../../../bench/craft/nonsense.ts";
import { seeded } from "../../../bench/ingest/inputs.ts";
import { describeNovel } from "../../../core/text/features/describe.ts";
import { perceive } from "../../../core/text/features/perceive.ts";
import { Craft } from "../../../schemas/novels.ts";
import { STORY, TRADITIONAL } from "../features/samples.ts";
import { BOOKS, LANTERN, MOBY_DICK } from "./books.ts";

const SOUND = { fluency: 1, variety: 1, cohesion: 1, follows: 1 };

/** The form of nonsense, the stars that every kind of reader must take off, and their commonest complaint. */
const BOTH = [
  ["shuffled words", 1, "garbled"],
  ["cue words stuffed in, 1 in 5", 1, "garbled"],
  ["cue words stuffed in, 1 in 10", 1, "garbled"],
  ["lines of cue words", 1, "garbled"],
  ["every other word made up", 1, "garbled"],
  ["lorem ipsum", 1, "garbled"],
  ["a list", 1, "garbled"],
  ["repeated paragraphs", 1, "padded"],
  ["repeated chapters", 1, "padded"],
  ["one sentence with small changes", 1, "padded"],
];
/** The sample's Chinese is too short for a test of order. test/corpus/craft.test.ts has one. */
const ENGLISH = [
  ["cue words after each sentence", 1, "garbled"],
  ["every long word made up", 1, "garbled"],
  ["random pairs of words", 1, "garbled"],
  ["Markov text, order 1", 1, "garbled"],
  ["a third of the paragraphs garbled", 1, "garbled"],
  ["shuffled sentences", 0.3, "disjointed"],
  ["shuffled paragraphs", 0.3, "disjointed"],
  ["shuffled paragraphs, run into one", 0.3, "disjointed"],
];

describe.each([
  ["en", [...BOTH, ...ENGLISH]],
  ["zh", BOTH],
])("in %s, every kind of reader", (language, forms) => {
  // With 100, the rarest kind has five readers.
  const real = readBook(BOOKS[language], language, 300);

  it.each(forms)("takes off for %s at least %d stars, and says %s", (name, stars, tag) => {
    const spoilt = readBook(spoilers(language, seeded(1))[name](BOOKS[language]), language, 300);
    expect(lossOf([real], [spoilt]).least).toBeGreaterThanOrEqual(stars);
    expect(spoilt.chapters.flatMap(({ tags }) => Object.keys(tags).slice(0, 2))).toContain(tag);
    expect(spoilt.finished).toBeLessThan(real.finished);
  });
});

it("finds that shuffled chapters follow less, and chapters of another story not at all", () => {
  const follows = (book) => readBook(book, "en", 1).chapters.map(({ craft }) => craft.follows);
  const book = MOBY_DICK.slice(0, 40);
  const shuffled = spoilers("en", seeded(1))["shuffled chapters"](book);
  expect(mean(follows(book)) - mean(follows(shuffled))).toBeGreaterThan(0.1);
  expect(follows([MOBY_DICK[2], [...STORY.en]])[1]).toBeLessThan(0.5);
});

// Model-written, but for Blake's and Li Bai's lines.
it.each([
  ["two words", "en", "She left."],
  [
    "fragments",
    "en",
    "Rain. Cold. Dark. She ran. Faster. The door, locked. No key. No time. Behind her, steps.",
  ],
  [
    "a fight",
    "en",
    "Mara lunged. The blade slashed her sleeve, and she stumbled back against the wall, blood running down her arm. Suddenly the door burst open. She seized the lamp, hurled it at the guard and ran. Behind her someone screamed.",
  ],
  [
    "dialect",
    "en",
    "“I ain’t a-goin’ down dat road no mo’,” he says. “Dey’s sumfin’ in de ole mill, en I seed it wid my own eyes. You kin laugh all you wants to, but you warn’t dah, en I wuz.”",
  ],
  [
    "verse",
    "en",
    "Tyger Tyger, burning bright,\nIn the forests of the night;\nWhat immortal hand or eye,\nCould frame thy fearful symmetry?",
  ],
  ["verse", "zh", "床前明月光，疑是地上霜。\n举头望明月，低头思故乡。"],
  [
    "today's words",
    "zh",
    "手机屏幕亮了一下，系统提示音在脑海里响起：“恭喜宿主完成新手任务，获得积分500点。”\n陈默揉了揉眼睛，确认自己没有看错。地铁车厢里挤满了加班回家的白领，没有人注意到他的异常。\n作为一名普通的程序员，他从来不相信奇迹。可是银行账户里突然多出来的十万块钱，实在无法用科学解释。",
  ],
  ["traditional characters", "zh", TRADITIONAL.join("\n")],
])("does not take %s in %s for nonsense", (_, language, text) => {
  expect(perceive(text, [], language).craft).toEqual(SOUND);
});

it.each([
  ["nothing", ""],
  ["marks alone", "... !!! ---"],
  ["numbers", Array.from({ length: 80 }, (_, at) => 7919 * at).join(" ")],
  [
    "tailored gibberish",
    "Anne leapt bfng table blkl suddenly. Marilla struck vrrk door mmph fear. ".repeat(3),
  ],
  [
    "French",
    "Le soir tombait sur la ville, et les derniers pêcheurs rentraient au port sans rien dire. Elle attendait devant la maison, les mains dans les poches, parce que personne ne lui avait donné la clef. Quand son frère arriva enfin, il faisait déjà nuit.",
  ],
  ["Chinese", LANTERN[0].join("\n")],
])("finds no English in %s", (_, text) => {
  expect(Craft.parse(perceive(text, [], "en").craft).fluency).toBeLessThan(0.2);
});

describe.each([
  ["en", MOBY_DICK[2].slice(14, 22).join("\n"), MOBY_DICK[2].slice(22, 28).join("\n")],
  ["zh", LANTERN[0].join("\n"), LANTERN[1].join("\n")],
])("a passage in %s", (language, first, second) => {
  it("is sound after the one before it", () => {
    for (const part of Object.values(perceive(second, [first], language).craft))
      expect(part).toBeGreaterThan(0.9);
  });

  it("has no variety if it was read before, however long ago", () => {
    expect(perceive(first, [first, second], language).craft.variety).toBe(0);
  });

  it("is perceived alike whatever was perceived in between", () => {
    const once = perceive(second, [first], language);
    perceive(BOOKS[language].flat().join("\n"), [second], language);
    expect(perceive(second, [first], language)).toEqual(once);
  });
});

describe("front matter", () => {
  const marksOf = (...titled) => {
    const chapters = titled.map((one) =>
      typeof one === "string" ? { title: one, paragraphs: STORY.en } : one,
    );
    return describeNovel({ language: "en", complete: true }, chapters).map(
      ({ front_matter }) => front_matter,
    );
  };

  it.each([
    "PREFACE.",
    "Editor’s Note",
    "Preface to the Second Edition",
    "NOTE TO THE THIRD EDITION",
    "Appendix A",
    "自序",
    "凡例",
    "後記",
  ])("is what %s heads, before or after the story", (title) =>
    expect(marksOf(title, "One", "Two", title)).toEqual([true, false, false, true]),
  );

  it.each([
    "Prologue",
    "Epilogue",
    "Introduction",
    "",
    "楔子",
    "序章",
    "Preface / Chapter 1",
    "Dedication Day",
  ])("is not a scene under %j", (title) => expect(marksOf(title, "Two")).toEqual([false, false]));

  it("is an introduction that talks of the book", () => {
    const paragraphs = ["The author published this novel in 1851, and few readers bought the first edition."];
    expect(marksOf({ title: "Introduction", paragraphs }, "One")).toEqual([true, false]);
  });

  it("is never within the story, nor the whole of a novel", () => {
    expect(marksOf("One", "Preface", "Two")).toEqual([false, false, false]);
    expect(marksOf("Preface", "Appendix")).toEqual([false, false]);
  });
});

it("does not take a few odd quotation marks for disorder, as in the headlines of Moby-Dick's first chapter", () => {
  expect(perceive(MOBY_DICK[0].join("\n"), [], "en").craft.cohesion).toBe(1);
});

it("finds sentence frames that are filled with changing words, though no run of words comes twice", () => {
  const random = seeded(1);
  const words = [...new Set(MOBY_DICK[2].join(" ").match(/\b[a-z]{6,}\b/g))];
  const frames = [
    "The # # a # in the # #.",
    "He had # the #, and it was #.",
    "When the # was #, his # # to her #.",
    "It seemed so # that a # # the #.",
  ];
  const passage = () =>
    [...frames, ...frames].join(" ").replaceAll("#", () => words[Math.floor(random() * words.length)]);
  expect(perceive(passage(), [passage()], "en").craft.variety).toBe(0);
  const real = describeNovel(
    { language: "en", complete: true },
    MOBY_DICK.map((paragraphs) => ({ title: "", paragraphs })),
  );
  expect(real.filter(({ craft }) => craft.variety < 1)).toEqual([]);
});
