import { expect, test } from "vitest";
import { ordersOf } from "../../core/study/design/flow.ts";
import { contextOf, recall, withEntry } from "../../core/study/design/library.ts";
import { agreementOf, scoresOf } from "../../core/study/design/results.ts";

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

test("words recall entries by keyword, in any case or width, and never archived ones", () => {
  const entries = [
    entry("a1", { keys: ["art"] }),
    entry("b1", { keys: ["Sea story", "?"] }),
    entry("c1", { keys: ["节奏"] }),
    entry("d1", { keys: ["sea"], status: "archived" }),
  ];
  const found = (words) => recall(entries, words).map(({ id }) => id);
  expect([found("Start a ＳＥＡ-story?"), found("想要快节奏的 artists"), found("?")]).toEqual([
    ["b1"],
    ["a1", "c1"],
    [],
  ]);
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

test.each([
  [9, () => [0, 1, 2], "too few"],
  [10, () => [0, 1, 2], "agrees"],
  [10, () => [2, 1, 0], "disagrees"],
  [10, (n) => (n % 2 ? [0, 1, 2] : [2, 1, 0]), "open"],
])("%i readers give the verdict that their interval allows", (count, scores, verdict) => {
  expect(
    agreementOf(
      Array.from({ length: count }, (_, n) => scores(n)),
      [1, 2, 3],
    ).verdict,
  ).toBe(verdict);
});
