import { describe, expect, it } from "vitest";
import { learnOnline } from "../../core/checks/learned/bandit.ts";
import { reliabilityOf } from "../../core/checks/learned/calibration.ts";
import { doublyRobust, ips } from "../../core/checks/learned/off-policy.ts";
import { truthOf } from "../../core/checks/learned/truth.ts";
import { arenaOf } from "../../core/loop/arena.ts";
import { sumOf } from "../../core/math/numbers.ts";
import { Ridge } from "../../core/math/ridge.ts";
import { LAYOUT } from "../../core/readers/learned/layout.ts";
import { CHANCES } from "../../core/readers/learned/outputs.ts";
import { predictReading } from "../../core/readers/learned/predict.ts";
import { esus } from "../../core/readers/learned/predictor.ts";
import { exampleOf, MISSING } from "../../core/readers/learned/training/example.ts";
import { startingWeights, usualForecast } from "../../core/readers/learned/training/start.ts";
import { readerModel } from "../../core/readers/rules/model.ts";
import { novelNoises } from "../../core/stages/train/hidden.ts";
import { readersOf, worldWith } from "../simulation/library.ts";

const plain = worldWith();
const noise = { name: "novel_noise_sd", value: 0.7 };
const world = {
  ...plain,
  calibration: { ...plain.calibration, parameters: [...plain.calibration.parameters, noise] },
};
const readers = readersOf(world, 300);
const untrained = esus(startingWeights(LAYOUT, usualForecast([]), 1));

describe("a prediction", () => {
  const { observation } = readers.find(({ observation }) => observation.events.length >= 8);

  it("is changed by a turn's feedback only on later turns", () => {
    const changed = structuredClone(observation);
    const { explicit, implicit } = changed.events[4].observed_feedback;
    Object.assign(explicit, {
      rating: explicit.rating === 1 ? 5 : 1,
      like: !explicit.like,
      tags: ["too_slow"],
    });
    Object.assign(implicit, { dwell_time_sec: 3, continue_next: false, fast_swipe: !implicit.fast_swipe });
    const [before, after] = [observation, changed].map((row) => predictReading(untrained, row));
    expect(after.slice(0, 5)).toEqual(before.slice(0, 5));
    expect(after[5].rating).not.toEqual(before[5].rating);
  });

  it("needs no feedback, and none that is missing is learned from", () => {
    const events = observation.events.map(({ observed_feedback, ...chapter }) => chapter);
    const { rating } = predictReading(untrained, { ...observation, events }).at(-1);
    expect(sumOf(rating, Number)).toBeCloseTo(1, 4);
    const { labels, stars, dwell } = exampleOf({ ...observation, events });
    expect([labels[CHANCES.indexOf("like")], stars[0], dwell[0]]).toEqual([MISSING, 0, Number.NaN]);
  });
});

it("the ceiling's chances are those with which the simulator acts", () => {
  const [model, noiseOf] = [readerModel(world.calibration), novelNoises(world)];
  const turns = readers.flatMap(({ trajectory }) =>
    truthOf(trajectory, model, noiseOf(trajectory.trajectory_id)).map(({ ceiling }, at) => {
      const { explicit, implicit } = trajectory.events[at].observed_feedback;
      return { ceiling, ...explicit, ...implicit };
    }),
  );
  const eceOf = (some, chanceOf, happened) =>
    reliabilityOf({ chances: some.map(chanceOf), labels: some.map((turn) => Number(happened(turn))) }).ece;
  for (const name of ["like", "favorite", "fast_swipe", "reread", "continue_next"])
    expect(
      eceOf(
        turns,
        ({ ceiling }) => ceiling.chances[CHANCES.indexOf(name)],
        (turn) => turn[name],
      ),
    ).toBeLessThan(0.02);
  const rated = turns.filter(({ rating }) => rating);
  expect(
    eceOf(
      rated,
      ({ ceiling }) => ceiling.rating[4],
      ({ rating }) => rating === 5,
    ),
  ).toBeLessThan(0.02);
});

describe("the metrics", () => {
  it("measure calibration as worked by hand", () => {
    expect(reliabilityOf({ chances: [0.2, 0.2, 0.9, 0.9], labels: [0, 1, 1, 1] })).toMatchObject({
      ece: 0.2,
      brier: 0.175,
    });
  });

  it("find a linear map", () => {
    const probe = new Ridge();
    for (let at = 0; at < 500; at++) probe.add([at % 7, at % 5], [2 * (at % 7) - (at % 5) + 3]);
    expect(probe.read([10, 1])[0]).toBeCloseTo(22, 1);
  });

  it("reweight a logged turn as worked by hand", () => {
    const [policy, turn] = [
      { weights: [1], explore: 0 },
      { contexts: [[1], [0]], pick: 0, propensity: 0.25, reward: 2 },
    ];
    expect([ips(policy, turn), doublyRobust(policy, turn)]).toEqual([8, 5]);
    expect([ips(policy, { ...turn, pick: 1 }), doublyRobust(policy, { ...turn, pick: 1 })]).toEqual([0, 1]);
  });
});

it("the bandit rolls a planted update back, and its estimates cover what three policies really earn", () => {
  const { updates, policies } = learnOnline(arenaOf(plain, 4), 160, untrained);
  expect(updates.filter(({ planted }) => planted)).toMatchObject([{ rolled_back: true }]);
  expect(updates.some(({ rolled_back }) => !rolled_back)).toBe(true);
  expect(policies).toHaveLength(3);
  for (const {
    true_value,
    doubly_robust: { interval },
  } of policies)
    expect([interval[0] < true_value, true_value < interval[1]]).toEqual([true, true]);
});
