import { describe, expect, it } from "vitest";
import { heldOutGauge, templateGauge } from "../../core/checks/quality/comments.ts";
import { clonesCheck, dynamicsCheck } from "../../core/checks/quality/experiments.ts";
import { featuresCheck } from "../../core/checks/quality/features.ts";
import { dwellGauge, textGauge, trueSignGauge } from "../../core/checks/quality/gauges.ts";
import { giveawayGauge } from "../../core/checks/quality/giveaways.ts";
import { lookupGauge } from "../../core/checks/quality/lookup.ts";
import { Marginals } from "../../core/checks/quality/marginals.ts";
import { assessQuality } from "../../core/checks/quality/quality.ts";
import { interpret } from "../../core/feedback/interpret.ts";
import { rankCorrelation } from "../../core/math/statistics.ts";
import { simulationOf } from "../../core/readers/rules/simulation.ts";
import { AXES } from "../../schemas/novels.ts";
import { Quality } from "../../schemas/quality.ts";
import { Operation } from "../../schemas/updates.ts";
import { readersOf, withParameters, worldWith } from "../simulation/library.ts";
import { partsOf } from "./written.ts";

const world = worldWith();
const readers = readersOf(world, 1000);

/** What a gauge reads after every event has been through `damage`. */
function gauged(gauge, damage = (event) => event, rows = readers) {
  for (const { trajectory, split } of rows)
    gauge.add({ ...trajectory, events: trajectory.events.map(damage) }, split);
  return gauge;
}
const feedback = (kind, change) => (event) => ({
  ...event,
  observed_feedback: {
    ...event.observed_feedback,
    [kind]: { ...event.observed_feedback[kind], ...change(event) },
  },
});
const gold = (change) => (event) => ({ ...event, gold_agent_state_update: change(event) });
const statuses = (check) => check.parts.map(({ status }) => status);

describe("a check passes sound data and fails data broken for it", () => {
  it("4: gold that repeats this turn's tag", () => {
    const echo = gold(({ observed_feedback }) => {
      const { stance } = interpret(observed_feedback.explicit);
      const rule = { target: "memory.preferences", ttl: "immediate", replaces: [] };
      return stance
        ? [{ ...rule, axis: AXES[stance.axis], direction: stance.sign > 0 ? "more" : "less" }]
        : [];
    });
    expect(gauged(lookupGauge()).read().value).toBeLessThan(0.4);
    expect(statuses(gauged(lookupGauge(), echo).read())).toEqual(["fail", "fail"]);
  });

  it.each([
    [
      5,
      trueSignGauge,
      gold((e) => e.gold_agent_state_update.map((update) => ({ ...update, direction: "more" }))),
    ],
    [6, textGauge, feedback("explicit", ({ turn }) => ({ rating: 1 + (turn % 5) }))],
    [
      9,
      () => dwellGauge(world.calibration),
      feedback("implicit", (e) => ({ dwell_time_sec: e.length * Math.exp(e.hidden_utility) })),
    ],
    [
      9,
      () => dwellGauge(world.calibration),
      feedback("implicit", (e) => ({ dwell_time_sec: e.length + e.turn })),
    ],
    [
      11,
      templateGauge,
      feedback("explicit", (e) => ({ comment: `More of ${e.names[0]}${"!".repeat(e.turn)}` })),
    ],
    [
      17,
      () => giveawayGauge(world.calibration),
      feedback("implicit", (e) => (e.observed_feedback.implicit.continue_next ? { scroll_depth: 1 } : {})),
    ],
    [
      17,
      () => giveawayGauge(world.calibration),
      feedback("explicit", (e) => (e.observed_feedback.explicit.rating < 4 ? { like: false } : {})),
    ],
    [
      19,
      heldOutGauge,
      feedback("explicit", (e) => ({ comment: `Chapter ${e.turn} of ${e.names[0]}. So good!` })),
    ],
  ])("%i", (id, gauge, damage) => {
    expect(gauged(gauge()).read()).toMatchObject({ id, status: "pass" });
    expect(gauged(gauge(), damage).read().status).toBe("fail");
  });

  it("7: readers who are all alike", () => {
    const alike = withParameters(world, { personal_taste_sd: 0, contextual_share: 0 });
    alike.calibration.prototypes = alike.calibration.prototypes.slice(0, 1);
    expect(clonesCheck(simulationOf(world), 4000).status).toBe("pass");
    expect(clonesCheck(simulationOf(alike), 600)).toMatchObject({ status: "fail", value: 0 });
  });

  it("8: readers whom reading does not change", () => {
    expect(dynamicsCheck(simulationOf(world), 600).status).toBe("pass");
    expect(dynamicsCheck(simulationOf(world, { dynamic: false }), 600)).toMatchObject({
      status: "fail",
      value: 0,
    });
  });

  it("10: no no-ops, or a missing target", () => {
    const without = (target) => {
      const marginals = new Marginals(world);
      for (const example of readers.flatMap(({ examples }) => examples)) {
        if (example.component_targets[0] !== target) marginals.addExample(example, "train");
      }
      return statuses(marginals.labelsCheck());
    };
    expect(without("nothing")).toEqual(["pass", "pass"]);
    expect(without(undefined)).toEqual(["fail", "pass"]);
    expect(without("critic")).toEqual(["pass", "fail"]);
  });

  it("18: an operation that the test split seldom has", () => {
    const statusWith = (rare) => {
      const marginals = new Marginals(world);
      for (let reader = 0; reader < 10_000; reader++) marginals.add({ ...readers[0].trajectory, events: [] });
      for (const operation of Operation.options) {
        const example = { component_targets: [], gold_agent_state_update: Array(100).fill({ operation }) };
        marginals.addExample(example, operation === rare ? "train" : "test");
      }
      return marginals.rareOperationsCheck().status;
    };
    expect([statusWith(), statusWith("roll_back")]).toEqual(["pass", "fail"]);
  });

  it("12: other ratings, or no early drop in the wild", () => {
    const harsher = feedback("explicit", ({ observed_feedback: { explicit } }) => ({
      rating: explicit.rating && Math.min(4, explicit.rating),
    }));
    expect(gauged(new Marginals(world)).marginalsCheck().status).toBe("pass");
    expect(gauged(new Marginals(world), harsher).marginalsCheck().status).toBe("fail");
    const wild = worldWith({ regime: "wild" });
    const rows = readersOf(wild, 400);
    const hazard = (damage) => statuses(gauged(new Marginals(wild), damage, rows).marginalsCheck())[1];
    expect(hazard()).toBe("pass");
    expect(hazard(feedback("implicit", ({ turn }) => (turn === 1 ? { continue_next: true } : {})))).toBe(
      "fail",
    );
  });

  it("13: a feature that is length, or another feature", () => {
    const withAgency = (valueOfChapter) =>
      world.novels.map((novel) => ({
        ...novel,
        chapters: novel.chapters.map((c) => ({
          ...c,
          content_features: { ...c.content_features, agency: valueOfChapter(c) },
        })),
      }));
    expect(featuresCheck(world.novels).status).toBe("pass");
    expect(statuses(featuresCheck(withAgency(({ length }) => length / 5000)))).toEqual(["fail", "pass"]);
    expect(statuses(featuresCheck(withAgency((c) => c.content_features.tension)))).toEqual(["pass", "fail"]);
  });
});

describe("quality.json", () => {
  it("says too_few_rows for a small build, and leaves out later readers", async () => {
    const quality = Quality.parse(await assessQuality(world, 12, partsOf(readers.slice(0, 20)), new Map()));
    const expected = [
      ...new Array(3).fill("pass"),
      ...new Array(9).fill("too_few_rows"),
      "pass",
      ...new Array(6).fill("too_few_rows"),
    ];
    expect(quality.checks.map(({ id, status }) => [id, status])).toEqual(
      expected.map((status, at) => [at + 1, status]),
    );
    expect(quality.summary).toMatchObject({
      readers: 12,
      examples: readers.slice(0, 12).flatMap(({ examples }) => examples).length,
    });
  });

  it("says for every operation how often gold is borne out", () => {
    const { borne_out } = gauged(new Marginals(world)).summary();
    expect(new Set(borne_out.map(({ operation }) => operation))).toEqual(new Set(Operation.options));
    expect(Math.min(...borne_out.map(({ share }) => share))).toBeLessThan(0.85);
  });

  it("judges the rows as they were written", async () => {
    const rows = structuredClone(readers.slice(0, 3));
    rows[0].observation.hidden_note = "";
    const { checks } = await assessQuality(world, 4, partsOf(rows), new Map());
    expect(checks.slice(0, 3).map(({ status }) => status)).toEqual(["fail", "pass", "fail"]);
  });
});

it("gives tied values their mean rank", () => {
  expect(rankCorrelation([1, 2, 2, 30], [1, 2, 3, 4])).toBeCloseTo(Math.sqrt(0.9), 10);
});
