import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openWritingArena, rowsOfWriters } from "../../api/arena.ts";
import { closedLoop } from "../../api/closed-loop.ts";
import { filledFrames, picker, tailoredGibberish, writingsOf } from "../../bench/writers/scripted.ts";
import { WritingGame } from "../../core/loop/continuing/game.ts";
import { storiesOf } from "../../core/loop/continuing/stories.ts";
import { replay } from "../../core/loop/game.ts";
import { copiedShares } from "../../core/text/copied.ts";
import { Cutter, passageFault, unitsOf } from "../../core/text/passages.ts";
import { sharedBuild } from "../support/builds.ts";
import { LANTERN, MOBY_DICK } from "../text/craft/books.ts";

const { release } = (await sharedBuild("sample", [])).built;
const contest = await openWritingArena(release, { split: "all", readers: 80 });
const { arena, readers } = contest;
const [story] = arena.stories.values();
const words = (count) => unitsOf(story.opening, "en").slice(0, count).join(" ");

describe("the writing task's scores", async () => {
  const fixed = (texts) => () => ({ write: ({ turn }) => ({ text: texts[turn - 1] }), observe() {} });
  const writers = {
    picker,
    gibberish: tailoredGibberish,
    frames: filledFrames,
    same: fixed(story.elsewhere),
    repeating: fixed(
      Array.from({ length: 5 }, (_, at) => story.author[0].replaceAll("e", `e${"\u200b".repeat(at)}`)),
    ),
  };
  const rows = await rowsOfWriters(
    contest,
    Object.entries(writers).map(([name, writer]) => [name, writingsOf(arena, readers, writer)]),
  );
  const row = Object.fromEntries(rows.map((one) => [one.name, one]));

  it("give a personal score only to a writer who heeds the feedback", () => {
    expect(row.picker.personal_dstg_interval[0]).toBeGreaterThan(0);
    for (const name of ["same", "author", "elsewhere", "garbled"])
      expect([row[name].personal_dstg, row[name].personal_dstg_interval], name).toEqual([0, [0, 0]]);
  });

  it("put gibberish and repetition below prose that suits nobody, however well they are tailored or hidden", () => {
    for (const name of ["gibberish", "garbled", "repeating"]) {
      expect(row[name].return_interval[1], name).toBeLessThan(row.elsewhere.return_interval[0]);
      expect(row[name].craft, name).toBeLessThan(0.3);
    }
    expect(row.frames.return_interval[1]).toBeLessThan(row.elsewhere.return_interval[0]);
    expect([row.author.gain, row.elsewhere.gain_interval[1] < 0]).toEqual([0, true]);
  });

  it("show who copies", () => {
    for (const name of ["same", "picker", "author", "repeating"])
      expect(row[name].copied, name).toBeGreaterThan(0.99);
    for (const name of ["gibberish", "garbled"]) expect(row[name].copied, name).toBeLessThan(0.01);
  });
});

it("finds a copy through changes of case, marks and some words, and counts the part that is one", async () => {
  const [known, unknown] = [story.author[0], story.author[1]];
  const chinese = LANTERN[0].join("");
  const edited = (change) =>
    known
      .split(" ")
      .map((word, at) => (at % 6 === 5 ? change(word) : word))
      .join(" ");
  const copies = [
    known.toUpperCase().replace(/[,.]/g, ";"),
    edited((word) => `${word}s`),
    edited(() => "thing"),
    chinese.replaceAll("，", " "),
  ];
  const texts = [...copies, `${known} ${unknown}`, unknown];
  const share = await copiedShares(texts, [
    `Before. ${known} After.`,
    chinese,
    ...MOBY_DICK.slice(1).map((chapter) => chapter.join(" ")),
  ]);
  const letters = (text) => text.replace(/[^a-z]/gi, "").length;
  for (const copy of copies) expect(share(copy)).toBeGreaterThan(0.9);
  expect(texts.slice(-2).map(share)).toEqual([
    expect.closeTo(letters(known) / letters(known + unknown), 1),
    0,
  ]);
});

it("pays nothing for length: a text and its double have the same features, and tire a reader alike", () => {
  const [short, long] = [1, 3].map((times) => {
    const game = new WritingGame(arena, 0);
    replay(game, [{ text: Array(times).fill(story.author[0].split("\n")[0]).join("\n") }]);
    const { length, content_features } = game.episode.turns[0].observed;
    const { pacing_speed, tension, sentiment, dialogue } = content_features;
    return { length, felt: [pacing_speed, tension, sentiment, dialogue, game.episode.reader.mind.fatigue] };
  });
  expect(long).toEqual({ ...short, length: 3 * short.length });
});

it.each([
  ["", "en", "an empty text"],
  [" \n\u200b ", "en", "an empty text"],
  [words(99), "en", "99 words, too few"],
  [words(20) + " \u200b".repeat(100), "en", "20 words, too few"],
  [words(20) + " -".repeat(100), "en", "mostly marks"],
  [`他走了${"…".repeat(200)}`, "zh", "mostly marks"],
  [words(401), "en", "401 words, too many"],
  ["a,".repeat(1e6), "en", "far too many"],
  [LANTERN.flat().join("").slice(0, 300), "en", "not in English"],
  ["Il ne faut pas que vous partiez dans la nuit. ".repeat(15), "en", "not in English"],
  [words(120), "zh", "not in Chinese"],
  [LANTERN.flat().join("").slice(0, 100), "zh", "100 characters, too few"],
])("refuses a bad passage (%#)", (text, language, expected) => {
  expect(passageFault(text, language).what).toContain(expected);
});

it("cuts a novel into passages that an agent could have sent, with nothing lost between them", () => {
  const books = { en: MOBY_DICK.flat(), zh: Array(60).fill(LANTERN.flat()).flat() };
  fc.assert(
    fc.property(fc.constantFrom("en", "zh"), fc.nat(1000), (language, from) => {
      const cutter = new Cutter(books[language].slice(from), language);
      const passages = [cutter.cut(), cutter.cut(), cutter.cut()];
      for (const text of passages) expect(unitsOf(text, language).length).toBeGreaterThanOrEqual(100);
      const bare = (texts) => texts.join("").replace(/\s/g, "");
      expect(bare(cutter.paragraphs.slice(0, cutter.next)).startsWith(bare(passages))).toBe(true);
    }),
    { seed: 1, numRuns: 30 },
  );
  for (const text of [...story.author, ...story.elsewhere]) expect(passageFault(text, "en")).toBeUndefined();
});

it("takes no opening from withheld text or front matter", async () => {
  const novel = (novel_id, has_text) => ({ novel_id, has_text, language: "en", chapters: [{ index: 2 }] });
  const chapter = (novel_id, index, texts) => ({
    novel_id,
    index,
    paragraphs: texts.map((text) => ({ text })),
  });
  const chapters = ["open", "withheld"].flatMap((id) => [
    chapter(id, 1, ["A preface."]),
    chapter(id, 2, MOBY_DICK.flat()),
  ]);
  const stories = await storiesOf([novel("open", true), novel("withheld", false)], chapters, 5);
  expect([...stories.keys()]).toEqual(["open"]);
  expect(stories.get("open").opening.startsWith(MOBY_DICK[0][0])).toBe(true);
  await expect(closedLoop(release, { task: "write", language: "zh" })).rejects.toThrow('no novel in "zh"');
});

describe("closedLoop", () => {
  const rewardsOf = (loop, answer) => {
    const steps = [loop.reset(0)];
    while (!steps.at(-1).done) steps.push(loop.step(answer(steps.at(-1).offer)));
    return [steps.slice(1).map(({ reward }) => reward), steps.at(-1).return];
  };
  const answers = {
    write: ({ turn }) => ({ text: story.author[turn - 1] }),
    choose: ({ candidates }) => ({ chapter_id: candidates[0].chapter_id }),
  };

  it.each(["write", "choose"])(
    "rewards each step of %s on the train split, and only the last elsewhere",
    async (task) => {
      const [rewards, total] = rewardsOf(
        await closedLoop(release, { task, split: "train", readers: 1 }),
        answers[task],
      );
      expect(rewards.filter((reward) => reward === 0)).toEqual([]);
      expect(rewards.reduce((a, b) => a + b)).toBeCloseTo(total, 6);
      for (const split of ["test", "all"]) {
        const [hidden, last] = rewardsOf(
          await closedLoop(release, { task, split, readers: 1 }),
          answers[task],
        );
        expect(hidden.filter((reward) => reward !== 0)).toEqual([last]);
      }
    },
  );

  it("refuses a passage without using a turn, and can begin after the author's own", async () => {
    const loop = await closedLoop(release, { task: "write", split: "train", readers: 2, turns: 3 });
    const [rewards] = rewardsOf(loop, answers.write);
    const { start, offer, history } = loop.reset(0, { after: 2 });
    expect([offer, history.map(({ text, event }) => [text, event.turn])]).toEqual([
      { turn: 3 },
      [
        [story.author[0], 1],
        [story.author[1], 2],
      ],
    ]);
    expect(() => loop.step({ text: "Too short." })).toThrow(
      `2 words, too few, on turn 3 of reader ${start.reader_id}`,
    );
    expect(loop.step(answers.write(offer))).toMatchObject({
      done: true,
      reward: rewards[2],
      return: rewards[2],
    });
    loop.reset(0);
    expect(loop.step({ text: "blood ".repeat(300) }).reward).toBeGreaterThan(loop.leastReward);
    const tested = await closedLoop(release, { task: "write", readers: 1 });
    expect(() => tested.reset(0, { after: 4 })).toThrow("needs the train split");
  });
});
