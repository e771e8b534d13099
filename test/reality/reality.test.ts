import { describe, expect, it } from "vitest";
import { agreementOf, varianceOf } from "../../core/checks/reality/differences.ts";
import { fitTaste } from "../../core/checks/reality/fit.ts";
import { panelOf } from "../../core/checks/reality/panel.ts";
import { realityOf } from "../../core/checks/reality/reality.ts";
import { RatingSample } from "../../core/checks/reality/sample.ts";
import { twinsOf } from "../../core/checks/reality/twins.ts";
import { novelFinder } from "../../core/licensing/titles.ts";
import { Reality } from "../../schemas/reality.ts";
import { randomNovel, withParameters, worldWith } from "../simulation/library.ts";
import { madeUpRatings, shelf } from "./people.ts";

const novels = shelf();
const world = worldWith({ novels });
const parameter = ({ calibration }, name) => calibration.parameters.find((one) => one.name === name);

describe("the statistics", () => {
  it("agree with a table worked by hand", () => {
    const table = [
      [5, 3, 1],
      [4, 4, 2],
      [1, 2, 3],
    ];
    const panel = {
      books: [{}, {}, {}],
      people: table.map((row) => row.map((value, book) => ({ book, value }))),
    };
    // Of seven comparisons between two people who did not tie, the first two people agree in two.
    expect(agreementOf(panel).at([1, 1, 1])).toBeCloseTo(2 / 7);
    // A person who is drawn twice is not set beside themselves.
    expect(agreementOf(panel).at([2, 0, 1])).toBe(0);
    const { whole, person, book } = varianceOf(panel, [1, 1, 1]);
    expect([whole, whole - person, whole - book]).toEqual(
      [35 / 18, 19 / 9, 19 / 9].map((x) => expect.closeTo(x)),
    );
  });

  it("find a taste that is there, more with each rating, and none in shuffled features", () => {
    const reality = Reality.parse(realityOf(madeUpRatings(novels, { people: 100, taste: 0.2 }), world));
    expect(reality).toMatchObject({ matched_novels: 30, people: 100, ratings: 1200, fitted: [] });
    const { taste_gain, taste_curve, learners } = reality;
    expect(taste_gain.people_interval[0]).toBeGreaterThan(taste_gain.shuffled_range[1]);
    expect(taste_gain.by_author.people_interval[0]).toBeGreaterThan(0.02);
    expect(taste_gain.shuffled).toBeLessThan(0.01);
    const curve = taste_curve.map(({ people }) => people);
    expect(curve).toEqual(curve.toSorted((a, b) => a - b));
    const score = (name) => learners.agents.find((agent) => agent.name === name).people;
    expect(score("memory-only")).toBeGreaterThan(Math.max(score("placebo"), score("no-update")) + 0.05);
  });

  it("tell fans of an author from a taste, and fit nothing to them", () => {
    const alike = { ...world, novels: shelf(true) };
    const { taste_gain } = realityOf(madeUpRatings(alike.novels, { people: 80, fans: 0.7 }), alike);
    expect(taste_gain.people_interval[0]).toBeGreaterThan(0.02);
    expect(taste_gain.by_author.people).toBeLessThan(0.01);
    expect(fitTaste(madeUpRatings(alike.novels, { people: 300, fans: 0.7 }), alike)).toBeUndefined();
  });

  it("give no figure that rests on fewer than ten people", () => {
    const nine = madeUpRatings(novels, { people: 9 });
    const elsewhere = { person: "tenth", novel_id: "not in the build", rating: 3 };
    expect(realityOf([...nine, elsewhere], world)).toBeUndefined();
    const { people, ratings, matched_novels, compared, ...figures } = realityOf(
      [...nine, { ...elsewhere, novel_id: "n0" }],
      world,
    );
    expect(people).toBe(10);
    expect(JSON.stringify(figures).replace(/"after":\d+/g, "")).not.toMatch(/\d/);
  });

  it("do not depend on the order of the ratings, or on repeats", () => {
    const ratings = madeUpRatings(novels, { people: 15, taste: 0.2 });
    expect(realityOf([...ratings.toReversed(), ...ratings], world)).toEqual(realityOf(ratings, world));
  });
});

describe("the fit", () => {
  const listed = (world) => ({
    ...world,
    calibration: {
      ...world.calibration,
      parameters: [...world.calibration.parameters, { name: "novel_noise_sd" }],
    },
  });

  it("recovers the taste, generosity and noise of simulated readers", () => {
    // The model's unit is one reader's own spread, and with these values that is about 1.
    const truth = withParameters(listed(world), {
      taste_weight: 0.3,
      rating_bias_sd: 0.7,
      novel_noise_sd: 0.65,
    });
    const design = madeUpRatings(novels, { people: 500 });
    const { books, people } = twinsOf(panelOf(design, novels), truth, "truth").stars;
    const ratings = people.flatMap((own, person) =>
      own.map(({ book, value }) => ({
        person: `p${person}`,
        novel_id: books[book].novel.novel_id,
        rating: value,
        fit: true,
      })),
    );
    const { estimates } = fitTaste(ratings, world);
    expect(Math.abs(estimates.taste_weight.value - 0.3)).toBeLessThan(0.05);
    expect(Math.abs(estimates.rating_bias_sd.value - 0.7)).toBeLessThan(0.08);
    expect(Math.abs(estimates.novel_noise_sd.value - 0.65)).toBeLessThan(0.08);
    expect(estimates.rating_noise_sd).toBeUndefined();
  });

  it("lowers a chapter's noise only where whole books have less", () => {
    const { estimates } = fitTaste(madeUpRatings(novels, { people: 240, taste: 0.3, noise: 0.2 }), world);
    expect(estimates.novel_noise_sd.value).toBe(0);
    expect(estimates.rating_noise_sd.value).toBeLessThan(0.5);
  });

  it("goes by half of the people, and brings the simulator nearer to the others", () => {
    const ratings = madeUpRatings(novels, { people: 240, taste: 0.12 });
    const fitOn = (ratings) => worldWith({ novels, people: { ratings, sources: ["shop"] } });
    const fitted = fitOn(ratings);
    expect(parameter(fitted, "taste_weight")).toMatchObject({
      origin: "fitted",
      source: expect.stringContaining("shop"),
    });
    expect(fitOn(ratings.filter(({ fit }) => fit)).calibration).toEqual(fitted.calibration);

    const { compared, taste_gain, people } = realityOf(ratings, fitted);
    expect([people, compared.ratings]).toEqual([240, ratings.filter(({ fit }) => !fit).length]);
    const miss = (gain) => Math.abs(gain - taste_gain.people);
    expect(miss(taste_gain.simulated)).toBeLessThan(miss(taste_gain.unfitted) / 2);
  });

  it("leaves the calibration alone with too few people", () => {
    const people = { ratings: madeUpRatings(novels, { people: 100, taste: 0.3 }), sources: ["shop"] };
    expect(worldWith({ novels, people }).calibration).toEqual(world.calibration);
    expect(parameter(world, "novel_noise_sd")).toBeUndefined();
  });
});

it("samples whole people, and the same ones from parts as from the whole", () => {
  const ratings = madeUpRatings(novels, { people: 200, each: 7 });
  const sampleOf = (ratings) => {
    const sample = new RatingSample(100);
    for (const rating of ratings) sample.add(rating);
    return sample.ratings();
  };
  const whole = sampleOf(ratings);
  expect([whole.length, new Set(whole.map(({ person }) => person)).size]).toEqual([105, 15]);
  const parts = [0, 1, 2].map((part) => ratings.filter((_, at) => at % 3 === part).reverse());
  expect(sampleOf(parts.flatMap(sampleOf))).toEqual(whole);
});

it("finds a novel by title and author, and no other book", () => {
  const find = novelFinder(
    [
      ["Moby Dick; or The Whale", "Herman Melville", 1],
      ["Moby-Dick", "Melville, Herman", 2],
      ["Saga: The Rise", "Ann Lee", 1],
      ["Summer", "", 1],
    ].map(([title, author, chapters], number) => ({ ...randomNovel(number, 5 * chapters), title, author })),
  );
  expect(find(["Moby-Dick (Classics, #3)"], "H. Melville, Andrew Delbanco")).toBe("n1");
  expect(find(["Saga"], "Ann Lee")).toBe("n2");
  expect([
    find(["Moby-Dick"], "Will Eisner"),
    find(["Saga: The Fall"], "Ann Lee"),
    find(["Saga (Saga, #1-3)"], "Ann Lee"),
    find(["Summer"], ""),
  ]).toEqual(Array(4).fill(undefined));
});
