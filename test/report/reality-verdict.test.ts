import { expect, it } from "vitest";
import { realityFindings, realitySentence } from "../../core/report/sections/reality-verdict.ts";

const compared = (people, simulated) => ({
  based_on: 626,
  people,
  people_interval: [people - 0.01, people + 0.01],
  simulated,
  simulated_interval: [simulated - 0.01, simulated + 0.01],
  unfitted: 0.5,
  shuffled: 0,
  by_author: { people: 0.01, people_interval: [0.001, 0.02] },
});
const reality = {
  people: 1061,
  compared: { people: 1061, ratings: 9000 },
  matched_novels: 90,
  fitted: [{ name: "taste_weight" }],
  agreement: compared(0.54, 0.55),
  variance: { person: compared(0.27, 0.14), book: compared(0.05, 0.068) },
  taste_gain: compared(0.03, 0.03),
  learners: { kendall_tau: 0.3, kendall_tau_interval: [-0.2, 0.8] },
  learned_reader: { gain_from_simulated: { value: 0.0002, interval: [-0.004, 0.004] } },
};

it("says what fails beside what holds, takes no fit for evidence, and counts the people behind each figure", () => {
  const findings = realityFindings(reality);
  expect(findings.map(([mark]) => mark)).toEqual([
    "holds",
    "fails",
    "fails",
    "fitted",
    "holds",
    "unsettled",
    "fails",
  ]);
  expect(findings[0][1]).toContain("626 people");
  expect(realitySentence(reality)).toMatch(
    /only partly like people.*9,000 ratings.*2 held, 3 failed, 1 not settled, and 1 fitted/,
  );
});

it("claims no likeness where nothing held", () => {
  const unlike = { ...reality, agreement: compared(0.54, 0.56), taste_gain: compared(0, 0) };
  expect(realitySentence(unlike)).toMatch(/differ measurably from people.* 0 held/);
});

it("calls a fitted measure that still misses a failure", () => {
  expect(realityFindings({ ...reality, taste_gain: compared(0.03, 0.2) })[3][0]).toBe("fails");
});

it("takes no match with a few people for a match", () => {
  expect(realityFindings({ ...reality, agreement: { ...reality.agreement, based_on: 12 } })[0][0]).toBe(
    "unsettled",
  );
});
