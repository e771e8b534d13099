import { expect, test } from "vitest";
import { cautionsIn } from "../../core/study/design/cautions.ts";
import { ordersOf } from "../../core/study/design/flow.ts";
import { contextOf, merged, withEntry } from "../../core/study/design/library.ts";
import { passagesIn } from "../../core/study/design/passages.ts";
import { originalOf, typeset } from "../../core/study/design/prose.ts";
import { meanOf, resultsOf, scoresOf } from "../../core/study/design/results.ts";
import { recall } from "../../core/study/recall.ts";
import { learnedEntry, wordsFor } from "../../core/study/words/words.ts";
import { DESCRIPTIONS, LIBRARIES } from "./descriptions.ts";

test.each([2, 3, 4, 5, 6])(
  "with %i agents, each has each place, and follows each other, equally often",
  (count) => {
    const orders = ordersOf([..."abcdef".slice(0, count)]);
    const evenly = (keys, kinds) => {
      const counts = [...new Set(keys)].map((key) => keys.filter((other) => other === key).length);
      expect([counts.length, new Set(counts).size]).toEqual([kinds, 1]);
    };
    evenly(
      orders.flatMap((order) => order.map((agent, at) => agent + at)),
      count * count,
    );
    evenly(
      orders.flatMap((order) => order.slice(1).map((agent, at) => order[at] + agent)),
      count * (count - 1),
    );
  },
);

const entry = (id, more) => ({
  id,
  title: id,
  keys: [],
  content: "",
  rule: null,
  always_on: false,
  status: "active",
  source: "manual",
  ...more,
});

function libraryIn(language) {
  return Object.entries(LIBRARIES[language]).map(([id, [title, content, keys, taste]]) => {
    const [direction, axis] = taste?.split(" ") ?? [];
    return entry(id, { title, content, keys: keys.split(" "), rule: taste ? { direction, axis } : null });
  });
}

test.each([
  [
    "more pacing_speed",
    "anything but slow|the last one was too slow|slow is boring|slow books bore me|节奏太慢了",
  ],
  ["more pacing_speed", "fast and never boring|not fast enough|nothing but action|不够快"],
  ["less pacing_speed", "fast paced books give me a headache|slow too"],
  ["less dialogue", "too much dialogue last time|对话少一点|对话不要太多|not too much dialogue"],
  ["more dialogue", "I never get tired of dialogue|too little talk|对话太少"],
  ["more sentiment", "I am tired of dark stories|sick of grim stuff|dark? no thanks|黑暗的就算了"],
  ["less tension", "a break from all the tension"],
])("%s, and not its opposite, is found by %s", (taste, wordings) => {
  const [direction, axis] = taste.split(" ");
  for (const language of ["en", "zh"]) {
    const both = ["more", "less"].map((way) =>
      learnedEntry(wordsFor(language), { axis, direction: way }, way),
    );
    for (const words of wordings.split("|"))
      expect(
        recall(both, words).map(({ id }) => id),
        words,
      ).toEqual([direction]);
  }
});

test("48 of the 50 descriptions put the right entry first, and none finds the opposite taste", () => {
  const missed = Object.entries(DESCRIPTIONS).flatMap(([language, descriptions]) => {
    const entries = libraryIn(language);
    return descriptions.filter(([words, right, opposite]) => {
      const found = recall(entries, words).map(({ id }) => id);
      expect(found, words).not.toContain(opposite);
      return found[0] !== right;
    });
  });
  expect(Object.values(DESCRIPTIONS).flat()).toHaveLength(50);
  expect(missed.length, missed.join("\n")).toBeLessThanOrEqual(2);
});

test("recall reads a taste in an entry's own words, a taboo as unwanted, and any case or width", () => {
  const entries = [
    entry("own", { content: "I like a slow pace, with no action" }),
    entry("spiders", { kind: "taboo" }),
    entry("sea", { keys: ["?"] }),
  ];
  const found = (words) => recall(entries, words).map(({ id }) => id);
  const asked = [
    "fast, full of action",
    "unhurried",
    "spiders",
    "without spiders",
    "ＳＥＡ?",
    "no sea",
    "?",
    "",
  ];
  expect(asked.map(found)).toEqual([[], ["own"], [], ["spiders"], ["sea"], [], [], []]);
});

test("neither an old title nor a merge replaces an entry's taste", () => {
  const [calm, tense] = ["less", "more"].map((direction) => ({ axis: "tension", direction }));
  const [old, added] = [
    entry("a", { title: "Mood", rule: calm }),
    entry("b", { title: "mood", rule: tense }),
  ];
  expect([withEntry([old], added), merged(old, added)]).toEqual([[old, added], undefined]);
});

const PROSE =
  "Anna walked down to the harbour in the rain, and looked for the boat that her brother had promised to bring. "
    .repeat(12)
    .trim();

function passagesOf(...chapters) {
  const rows = chapters.map(([title, ...texts], at) => ({
    chapter_id: `n_ch${at + 1}`,
    index: at + 1,
    title,
    length: 240,
    paragraphs: texts.map((text, number) => ({ id: `p${number + 1}`, text })),
  }));
  return [...passagesIn({ novel_id: "n", language: "en" }, rows, 150)];
}

test("a passage is no preface, motto or ending, does not lean on the chapter before, and has no slur or damage", () => {
  const passages = passagesOf(
    ["Preface", PROSE],
    ["Foreword", PROSE],
    [
      "I",
      "To my dear mother, whose life was given to the care of others, and to me above all.",
      "A. B.",
      PROSE,
    ],
    ["II", `He said so. ${PROSE}`],
    ["III", `The redskins came. ${PROSE}`],
    ["IV", `The caf\ufffd was shut. ${PROSE}`],
    ["V", PROSE],
    ...["VI", "VII", "VIII"].map((title) => [title, PROSE]),
    ["Author's Note", PROSE],
  );
  expect(passages.map(({ id, opens }) => [id, opens])).toEqual([
    ["n_ch3#p3", true],
    ["n_ch7#p1", false],
  ]);
  expect(passages[0].facts.length).toBe(147);
  expect(passages[0].paragraphs.join()).toMatch(/^Anna.*bring\.$/);
  expect(cautionsIn("Injun, injun, a niggardly caf\ufffd")).toEqual({
    words: new Map([["injun", 2]]),
    damaged: 1,
  });
});

test.each(["“Stay. No.”", '"Stay. No."', "‘Stay. It’s late.’"])(
  "a passage does not stop inside %s",
  (speech) => {
    const long = speech.replace("Stay.", `Stay. ${PROSE}`);
    const [{ paragraphs }] = passagesOf(["I", PROSE.slice(0, PROSE.length / 2), speech, long], ["II", PROSE]);
    expect(paragraphs.slice(1)).toEqual([speech]);
  },
);

test("italics and dashes are set as in a book", () => {
  expect(typeset("It _was_ so--Mr. B---- of ____ said")).toEqual(["It ", "was", " so—Mr. B—— of ____ said"]);
});

test.each([
  ["The sea was grey—and very calm.", "", undefined],
  ["", "", undefined],
  ["The sea was green and calm.", "", "The sea was grey—and very calm."],
  ["Off they went.", "Mr. Starbuck sailed.", "Mr. Starbuck sailed."],
  ["The sea was grey", "The sea was grey—and very calm.", "The sea was grey—and very calm."],
  ["Mr. Starbuck stayed.", "words of another text", "Mr. Starbuck sailed."],
  ["船开走了。", "", "船开了。"],
])("the rewrite %j, with %j selected, replaces %j", (edit, selected, original) => {
  expect(
    originalOf(edit, "Mr. Starbuck sailed. The sea was grey--and _very_ calm.\n天黑了。船开了。", selected),
  ).toBe(original);
});

test("a duplicate updates its entry, and loses none of the reader's words", () => {
  const rule = { axis: "tension", direction: "more" };
  const own = entry("mine", { rule, content: "Scare me.", keys: ["ghost"], status: "archived" });
  const learned = entry("new", { rule, content: "I like high tension.", keys: ["tense"], source: "learned" });
  const once = withEntry([own], learned);
  expect(once).toEqual([
    { ...own, content: "Scare me.\nI like high tension.", keys: ["ghost", "tense"], status: "active" },
  ]);
  expect(withEntry(once, learned)).toEqual(once);
  expect(withEntry(once, entry("other", { title: "MINE" }))).toHaveLength(1);
  expect(withEntry(once, entry("other", { rule }))).toHaveLength(2);
});

test("a story's context is its picks and what is always on, and five at most", () => {
  const entries = [..."abcdef"].map((id) => entry(id, { always_on: id < "c" }));
  expect(contextOf(entries, ["a", "f", "unknown"]).map(({ id }) => id)).toEqual(["a", "b", "f"]);
  expect(contextOf(entries, [..."cdef"])).toBeUndefined();
});

test("a score is by agent and not by place, and needs a rating of every agent", () => {
  const course = (order, ...ratings) => ({
    order,
    steps: ratings.map((rating, reading) => ({ kind: "turn", reading, answer: { rating } })),
  });
  expect(scoresOf(["a", "b"], [course(["b", "a"], 5, 2), course(["a", "b"], 4, null), course([])])).toEqual([
    [-1.5, 1.5],
  ]);
});

/** A reader who chose agent b in `wins` of four choices, on either side. */
const chooser = (wins, rating = 2) => ({
  order: ["b", "a"],
  steps: [
    { kind: "check", answer: { rating } },
    { kind: "pair", by: [0, 1], answer: { choice: "skip" } },
    ...[0, 1, 2, 3].map((at) => ({
      kind: "pair",
      by: at % 2 ? [1, 0] : [0, 1],
      answer: { choice: String((at + (at >= wins)) % 2) },
    })),
  ],
});

test.each([
  ["333333333", { verdict: "too few", share: { value: null } }, null],
  ["3333333342", { verdict: "better", share: { value: 0.75 }, more_readers: null }, true],
  ["1111111102", { verdict: "worse" }, false],
  ["1313131333", { verdict: "open", share: { value: 0.55 }, more_readers: 202 }, true],
  ["1313131313", { verdict: "open", more_readers: null }, false],
])("readers with %s wins give the answer that their interval allows", (wins, comparison, same_order) => {
  const courses = [...[...wins].map((own) => chooser(Number(own))), chooser(0, 5)];
  expect(resultsOf(["a", "b"], courses, () => Array(10).fill(chooser(3)))).toMatchObject({
    comparisons: [{ agent: "b", over: "a", ...comparison }],
    same_order,
    left_out: 1,
  });
});

test("an interval is Student's", () => {
  // The standard error is 1/3, and t with nine degrees of freedom 2.262.
  expect(meanOf([1, -1, 1, -1, 1, -1, 1, -1, 1, -1]).interval[1]).toBeCloseTo(2.262 / 3, 2);
});
