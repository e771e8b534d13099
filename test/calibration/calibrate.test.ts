import { describe, expect, it } from "vitest";
import { perAxis } from "../../core/feedback/levels.ts";
import { total } from "../../core/math/numbers.ts";
import { Calibration } from "../../schemas/calibration.ts";
import { library, readersOf, worldWith } from "../simulation/library.ts";

const novels = library(8, 6);
const ratings = (histogram, rest = {}) => ({
  source_id: "stars",
  histogram,
  user_bias_sd: null,
  book_bias_sd: null,
  reviews: 0,
  review_aspects: [],
  ...rest,
});
const trope = (name, novel_count, leanings) => ({
  name,
  kind: "tag",
  novel_count,
  axis_leanings: { ...perAxis(() => 0), ...leanings },
  source_ids: ["tropes"],
});
const parameter = ({ calibration }, name) => calibration.parameters.find((entry) => entry.name === name);
const feedbackIn = (world) =>
  readersOf(world, 1000).flatMap(({ observation }) =>
    observation.events.map((e) => e.observed_feedback.explicit),
  );

describe("calibration", () => {
  it.each([
    ["harsh", [400, 300, 150, 100, 50]],
    ["generous", [10, 10, 30, 150, 800]],
    ["one-note", [0, 0, 1000, 0, 0]],
  ])("makes readers rate like %s raters", (_, histogram) => {
    const world = worldWith({ novels, ratingPriors: [ratings(histogram)] });
    const given = feedbackIn(world).filter(({ rating }) => rating !== null);
    const gaps = histogram.map(
      (count, star) => count / 1000 - given.filter((f) => f.rating === star + 1).length / given.length,
    );
    expect(total(gaps.map(Math.abs)) / 2).toBeLessThan(0.04);
    expect(parameter(world, "rating_share.1")).toMatchObject({ origin: "fitted", source: "stars" });
  });

  it("takes the spread of biases from the ratings", () => {
    const world = worldWith({ novels, ratingPriors: [ratings([0, 500, 0, 500, 0], { user_bias_sd: 0.6 })] });
    expect(parameter(world, "rating_bias_sd")).toMatchObject({ value: 0.75, origin: "fitted" });
  });

  it("voices the aspects that reviews mention", () => {
    const loreShare = (aspect) => {
      const reviewed = ratings([0, 0, 0, 0, 0], { reviews: 100, review_aspects: [{ aspect, mentions: 60 }] });
      const tags = feedbackIn(worldWith({ novels, ratingPriors: [reviewed] })).flatMap(({ tags }) => tags);
      return tags.filter((tag) => tag.startsWith("lore_")).length / tags.length;
    };
    expect(loreShare("world")).toBeGreaterThan(2 * loreShare("pacing"));
  });

  it("takes the mix of readers and the cold start from the tropes", () => {
    const withCounts = (lore, action) => {
      const tropePriors = [
        trope("Lore", lore, { lore_density: 1 }),
        trope("Action", action, { pacing_speed: 1 }),
      ];
      const world = worldWith({ novels, tropePriors });
      const kinds = readersOf(world, 200).map(({ trajectory }) => trajectory.hidden_reader_traits.prototype);
      return [
        kinds.filter((kind) => kind === "lore-slowburn").length / 200,
        world.calibration.cold_start.mean.lore_density,
      ];
    };
    const [[many, high], [few, low], [uncounted]] = [
      withCounts(90, 10),
      withCounts(10, 90),
      withCounts(0, 0),
    ];
    expect([many > 0.6, few < 0.2, high > 0.3, low < 0]).toEqual([true, true, true, true]);
    expect(uncounted).toBeCloseTo(0.43, 1);
  });

  it("keeps the stated defaults where sources are missing or empty", () => {
    const bare = worldWith({ novels });
    const empty = worldWith({
      novels,
      ratingPriors: [ratings([0, 0, 0, 0, 0])],
      tropePriors: [trope("Plain", 5, {})],
    });
    expect(empty.calibration).toEqual(Calibration.parse(bare.calibration));
    const fitted = bare.calibration.parameters.filter(({ origin }) => origin === "fitted");
    expect(fitted.filter(({ source }) => !source.startsWith("the calibration sample"))).toEqual([]);
  });
});
