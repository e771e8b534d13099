import { expect, it } from "vitest";
import { assemble } from "../../core/agents/agent.ts";
import { cipherStyle } from "../../core/agents/cipher-style.ts";
import { fullStateUpdate, memoryOnly, noUpdate } from "../../core/agents/learners.ts";
import { plannerFor } from "../../core/loop/planner.ts";
import { AXES } from "../../schemas/novels.ts";

const each = (value) => Object.fromEntries(AXES.map((axis) => [axis, value]));
const population = {
  weights: each(0),
  spread: each(0.22),
  recap_above: 0.6,
  rating_scores: [-2, -1, 0, 0.4, 1.5],
};
const agentOf = (learner, planner = false) =>
  assemble(population, learner, planner ? plannerFor({ turns: 30, language: "en" }) : undefined);

let chapters = 0;
function chapter(chapter_id, features = {}, more = {}) {
  const hook = { kind: "none", strength: 0, thread: "" };
  const content_features = { ...each(0.5), ...features };
  return {
    chapter_id,
    chapter_index: 2 * ++chapters,
    length: 1000,
    scene_class: "quiet",
    hook,
    names: [],
    content_features,
    ...more,
  };
}

/** Has the agent observe `[chapter, explicit feedback]` pairs, and gives its answer to one more offer. */
function after(agent, turns, candidates) {
  for (const [i, [read, said]] of turns.entries()) {
    agent.choose({ turn: i + 1, candidates: [read, ...(read.others ?? [])] });
    const explicit = { rating: null, like: false, tags: [], comment: null, stated_preferences: [], ...said };
    agent.observe({ ...read, turn: i + 1, observed_feedback: { explicit, implicit: {} } });
  }
  return agent.choose({ turn: turns.length + 1, candidates });
}

const [slow, fast] = [chapter("slow", { pacing_speed: 0.25 }), chapter("fast", { pacing_speed: 0.75 })];
const times = (count, turns) => Array(count).fill(turns).flat();
const likesFast = [
  [fast, { rating: 5 }],
  [slow, { rating: 2 }],
];
const likesSlow = [
  [fast, { rating: 2, tags: ["pacing_rushed"] }],
  [slow, { rating: 5 }],
];

it.each([memoryOnly, cipherStyle, fullStateUpdate])(
  "%o learns a taste from ratings, either way",
  (learner) => {
    expect(after(agentOf(learner(population)), times(3, likesFast), [slow, fast]).chapter_id).toBe("fast");
    expect(after(agentOf(learner(population)), times(3, likesSlow), [fast, slow]).chapter_id).toBe("slow");
  },
);

it("makes no rule of one turn", () => {
  const rulesAfter = (turns) => after(agentOf(fullStateUpdate(population)), turns, [slow]).rules;
  expect(rulesAfter([[slow, { rating: 1, tags: ["pacing_slow"] }]])).toEqual([]);
  expect(rulesAfter(times(2, likesFast))).toEqual([{ axis: "pacing_speed", direction: "more" }]);
});

it("follows a flip only with decay, and asks when words go against a rule", () => {
  const flipped = [...times(10, likesFast), ...times(2, likesSlow)];
  const pick = (without) =>
    after(agentOf(fullStateUpdate(population, without)), flipped, [fast, slow]).chapter_id;
  expect([pick(), pick("decay")]).toEqual(["slow", "fast"]);
  expect(
    after(agentOf(fullStateUpdate(population)), [...times(4, likesFast), likesSlow[0]], [slow]).ask,
  ).toBe("pacing_speed");
});

it("rolls a rule back on a second turn against it, and not on one remark", () => {
  const rulesAfter = (turns) =>
    after(agentOf(fullStateUpdate(population)), [...times(2, likesFast), ...turns], [slow]).rules;
  const rule = { axis: "pacing_speed", direction: "more" };
  expect(rulesAfter([likesSlow[0]])).toEqual([rule]);
  expect(rulesAfter(times(2, likesSlow))).not.toContainEqual(rule);
});

it("keeps a taste to its scene class only with the critic", () => {
  const fight = (read) => ({ ...read, scene_class: "conflict" });
  const turns = times(12, [
    ...likesFast,
    ...likesFast,
    [fight(fast), { rating: 1 }],
    [fight(slow), { rating: 5 }],
  ]);
  const picks = (without) =>
    [
      [slow, fast],
      [fight(fast), fight(slow)],
    ].map((offer) => after(agentOf(fullStateUpdate(population, without)), turns, offer).chapter_id);
  expect(picks()).toEqual(["fast", "slow"]);
  expect(new Set(picks("critic")).size).toBe(1);
});

it("recaps for a reader who is lost only with the retriever", () => {
  const recap = (without) =>
    after(agentOf(fullStateUpdate(population, without)), [[slow, { tags: ["confusing"] }]], [fast]).recap;
  expect([recap(), recap("retriever")]).toEqual([true, false]);
});

it("turns away from more of the same only with the planner", () => {
  const liked = { ...population, weights: { ...each(0), tension: 0.05 } };
  const tense = chapter("tense", { tension: 0.95 });
  const turns = times(5, [[{ ...tense, others: [slow, fast] }, {}]]);
  const pick = (planner) => after(agentOf(noUpdate(liked), planner), turns, [tense, slow]).chapter_id;
  expect([pick(true), pick(false)]).toEqual(["slow", "tense"]);
});

it("answers a complaint against its own belief only with the response", () => {
  const turns = [
    ...times(6, [
      [fast, { rating: 4 }],
      [slow, { rating: 3 }],
    ]),
    [chapter("talk", { dialogue: 0.7 }), { tags: ["dialogue_endless"] }],
  ];
  const offer = [
    chapter("same", { dialogue: 0.7, pacing_speed: 0.9 }),
    chapter("less", { dialogue: 0.6, pacing_speed: 0.6 }),
  ];
  const pick = (without) => after(agentOf(fullStateUpdate(population, without)), turns, offer).chapter_id;
  expect([pick(), pick("response")]).toEqual(["less", "same"]);
});

it("pays an open thread, and avoids opening one that it cannot pay, only with the planner", () => {
  const hooked = (thread) =>
    chapter("hooked", {}, { hook: { kind: "danger", strength: 0.9, thread }, names: ["Ada"] });
  const picks = (planner) => [
    after(
      agentOf(noUpdate(population), planner),
      [[hooked("Ada"), {}]],
      [slow, chapter("return", {}, { names: ["Ada"] })],
    ).chapter_id,
    after(agentOf(noUpdate(population), planner), [], [hooked(""), slow]).chapter_id,
  ];
  expect([picks(true), picks(false)]).toEqual([
    ["return", "slow"],
    ["slow", "hooked"],
  ]);
});
