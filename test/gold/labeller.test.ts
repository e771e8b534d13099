import { describe, expect, it } from "vitest";
import { inForce } from "../../core/labels/gold/agent-state.ts";
import { isAnswer } from "../../core/labels/gold/context.ts";
import { labelTurns } from "../../core/labels/gold/labeller.ts";
import { inScope } from "../../core/labels/gold/scopes.ts";
import { chapterWith, library, readersOf, worldWith } from "../simulation/library.ts";

const world = worldWith({ novels: library(8) });
const SCENES = ["conflict", "social", "quiet"];

/** Labels a reading written as one short description a turn. */
function label(turns) {
  const events = turns.map(({ chapter, implicit, ...explicit }, at) => ({
    ...chapterWith(at + 1, { scene_class: SCENES[at % 3], ...chapter }),
    turn: at + 1,
    observed_feedback: {
      explicit: {
        rating: null,
        like: false,
        favorite: false,
        tags: [],
        comment: null,
        stated_preferences: [],
        ...explicit,
      },
      implicit: { dwell_time_sec: 600, fast_swipe: false, reread: false, ...implicit },
    },
  }));
  return labelTurns(world.calibration, events);
}
const allUpdatesOf = (turns) => label(turns).flatMap(({ updates }) => updates);
const updatesOf = (turns) => allUpdatesOf(turns).filter((update) => !isAnswer(update));
const times = (count, turn) => new Array(count).fill(turn);
const slow = { tags: ["pacing_slow"] };
const rushed = { tags: ["pacing_rushed"] };

describe("gold", () => {
  it.each([
    [{}, "no_signal"],
    [
      { tags: ["pacing_brisk"], rating: 5, chapter: { features: { pacing_speed: 0.9 } } },
      "insufficient_evidence",
    ],
    [{ comment: "My tea went cold." }, "not_about_taste"],
    [{ comment: "Oh joy. I like that it takes its time." }, "likely_noise"],
  ])("makes no update from the one turn %j", (turn, reason) => {
    expect(label([turn])).toMatchObject([{ updates: [], reason }]);
  });

  it.each([slow, { comment: "This one really dragged." }, { comment: "這章也太拖了" }])(
    "remembers %j once it is repeated across scene classes",
    (turn) => {
      expect(updatesOf(times(5, turn))).toMatchObject([
        {
          target: "memory.preferences",
          axis: "pacing_speed",
          direction: "more",
          scope: "all_scenes",
          evidence: [1, 2, 3],
        },
      ]);
      expect(label(times(5, turn))[4].reason).toBe("already_known");
    },
  );

  it("answers a plain complaint at once, for a few turns, and only once", () => {
    const heavy = { tags: ["lore_heavy"] };
    expect(label([heavy, heavy, { tags: ["lore_thin"] }])).toMatchObject([
      {
        updates: [{ target: "generator.variety", axis: "lore_density", direction: "less", expires_turn: 4 }],
      },
      { updates: [], reason: "already_known" },
      { updates: [{ direction: "more", replaces: ["t1.1"] }] },
    ]);
  });

  it("learns a taste from ratings alone", () => {
    const turns = Array.from({ length: 12 }, (_, at) => ({
      rating: at % 2 ? 5 : 3,
      chapter: { features: { dialogue: at % 2 ? 0.2 : 0.8 } },
    }));
    expect(updatesOf(turns).at(-1)).toMatchObject({
      target: "memory.preferences",
      axis: "dialogue",
      direction: "less",
    });
  });

  it("scopes a taste that holds in one scene class only", () => {
    const turns = times(6, [
      { ...slow, chapter: { scene_class: "conflict" } },
      { ...rushed, chapter: { scene_class: "quiet" } },
    ]).flat();
    expect(
      inForce(updatesOf(turns), 12).filter(({ target }) => target === "critic.checklist"),
    ).toContainEqual(
      expect.objectContaining({
        direction: "more",
        scope: "conflict_scenes",
        anti_scope: "outside_conflict_scenes",
      }),
    );
  });

  it("asks when words clash with a well-founded rule, then supersedes it", () => {
    const updates = updatesOf([...times(6, slow), ...times(3, rushed)]);
    expect(updates.map(({ operation }) => operation)).toEqual([
      "add_or_increase_weight",
      "ask_user",
      "supersede",
      "retire",
    ]);
    expect(inForce(updates, 10)).toMatchObject([{ direction: "less", replaces: [updates[0].id] }]);
  });

  it("rolls back a rule that had little behind it", () => {
    const [added, ...later] = updatesOf([...times(3, slow), ...times(2, rushed)]);
    expect(later).toContainEqual(expect.objectContaining({ operation: "roll_back", replaces: [added.id] }));
  });

  it("restores what a rolled-back update had replaced", () => {
    const update = (id, operation, replaces, ttl = "until_contradicted") => ({
      id,
      operation,
      replaces,
      ttl,
      expires_turn: 0,
    });
    const log = [update("a", "add_or_increase_weight", []), update("b", "supersede", ["a"])];
    expect(inForce(log, 9)).toEqual([log[1]]);
    expect(inForce([...log, update("c", "roll_back", ["b"], "immediate")], 9)).toEqual([log[0]]);
  });

  it("tracks a thread until it is paid", () => {
    const hook = { kind: "danger", strength: 0.8, thread: "Brook" };
    expect(
      updatesOf([{ tags: ["want_next"], chapter: { hook } }, {}, { chapter: { names: ["Brook"] } }]),
    ).toMatchObject([
      { id: "t1.1", operation: "schedule_payoff", thread: "Brook", expires_turn: 4 },
      { id: "t3.1", operation: "retire", replaces: ["t1.1"] },
    ]);
  });

  it("recaps after rereading only where the cast has changed", () => {
    const rereading = (continuity_risk) => [
      { implicit: { reread: true }, chapter: { features: { continuity_risk } } },
    ];
    expect(updatesOf(rereading(0.8))).toMatchObject([{ target: "retriever.recap", ttl: "few_turns" }]);
    expect(updatesOf(rereading(0.4))).toEqual([]);
  });

  it("varies an axis after a run of it is disliked", () => {
    const tense = { chapter: { features: { tension: 0.9 } } };
    expect(
      updatesOf([...times(4, {}), tense, tense, { ...tense, implicit: { fast_swipe: true } }]),
    ).toMatchObject([
      { target: "generator.variety", axis: "tension", direction: "less", evidence: [5, 6, 7] },
    ]);
  });
});

describe("gold on simulated readers", () => {
  const readers = readersOf(world, 80);

  it("does not depend on later turns", () => {
    for (const { observation } of readers.slice(0, 20)) {
      const whole = labelTurns(world.calibration, observation.events);
      expect(labelTurns(world.calibration, observation.events.slice(0, 11))).toEqual(whole.slice(0, 11));
    }
  });

  it("probes a scoped rule inside and outside its scope", () => {
    const chapters = new Map(world.novels.flatMap((novel) => novel.chapters.map((c) => [c.chapter_id, c])));
    const scoped = readers
      .flatMap(({ trajectory }) => trajectory.events)
      .filter(({ gold_agent_state_update: [update] }) => update?.layer === "contextual");
    expect(scoped.flatMap(({ future_probes }) => future_probes.anti_probe).length).toBeGreaterThan(5);
    for (const {
      gold_agent_state_update: [update],
      future_probes,
    } of scoped) {
      const look = (id) => {
        const chapter = chapters.get(id);
        return [
          inScope(update, chapter),
          chapter.content_features[update.axis] > 0.5 === (update.direction === "more"),
        ];
      };
      for (const id of future_probes.positive) expect(look(id)).toEqual([true, true]);
      for (const id of future_probes.anti_probe) expect(look(id)).toEqual([false, false]);
    }
  });
});
