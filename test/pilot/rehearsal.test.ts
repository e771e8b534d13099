// With STUDY set to a study file, the long form rehearses that one.
import { sampleCorrelation } from "simple-statistics";
import { afterAll, expect, test } from "vitest";
import { openStudy } from "../../cli/study.ts";
import { average } from "../../core/math/numbers.ts";
import { pilotApp } from "../../core/study/app.ts";
import { IN_MEMORY, StudyDatabase } from "../../core/study/database.ts";
import { Actor, castOf } from "../../core/study/design/actor.ts";
import { drawsOf, unseenBy } from "../../core/study/design/flow.ts";
import { nextPair, tastesFrom } from "../../core/study/design/pairs.ts";
import { powerOf } from "../../core/study/design/power.ts";
import { resultsOf } from "../../core/study/design/results.ts";
import { Desk } from "../../core/study/desk.ts";
import { rehearse } from "../../core/study/rehearsal.ts";
import { cliJson } from "../support/cli.ts";
import { open, servePilot, stopPilots, writeStudy } from "../support/pilot.ts";
import { SWEEP, shortOrLong } from "../support/sweeps.ts";

afterAll(stopPilots);

const path = process.env.STUDY ?? (await writeStudy({}));
const { study, shelf } = await openStudy(path);

/** The main contrast, when 40 simulated readers take the study through its routes. */
async function rehearsed(seed, shuffled) {
  const [own, db] = [{ ...shelf, design: { ...shelf.design, seed } }, new StudyDatabase(IN_MEMORY)];
  const [app, cast] = [pilotApp(new Desk(db, own, console.error), study, {}), castOf(own, "pilot rehearsal")];
  for (const { seat, token } of db.invite(Array(40).fill({})))
    await rehearse(new Actor(own, cast, seat, shuffled), `http://127.0.0.1/r/${token}`, app.request);
  return resultsOf(study.agents, db.readers(), () => []).comparisons[0];
}

test.runIf(SWEEP)(
  "of 50 rehearsals, 80% settle the main question, as `pilot power` says; shuffled, at most 10% do",
  async () => {
    const verdicts = [[], []];
    for (let seed = 1; seed <= 50; seed++)
      for (const shuffled of [0, 1])
        verdicts[shuffled].push((await rehearsed(seed, Boolean(shuffled))).verdict);
    const found = average(verdicts[0].map((verdict) => Number(verdict === "better")));
    const byChance = average(verdicts[1].map((verdict) => Number(verdict !== "open")));
    const { settled } = (await cliJson(["pilot", "power", path])).sizes.find(({ people }) => people === 40);
    console.log({ found, byChance, settled });
    expect(found).toBeGreaterThanOrEqual(0.8);
    expect(Math.abs(found - settled)).toBeLessThanOrEqual(0.1);
    expect(byChance).toBeLessThanOrEqual(0.1);
  },
  3_600_000,
);

test("the starting study takes about half an hour, and more people settle more", () => {
  const { minutes, comparisons, sizes } = powerOf(shelf, 200);
  expect(Math.abs(minutes - 30)).toBeLessThanOrEqual(4);
  expect(comparisons).toMatchObject([{ agent: "full-state-update", over: "no-update" }]);
  expect(comparisons[0].share).toBeGreaterThan(0.54);
  expect(sizes.at(-1).settled).toBeGreaterThan(sizes[0].settled);
});

test("chosen pairs find tastes as well as a third more random ones", () => {
  const cast = castOf(shelf, "pilot pairs");
  const accuracy = (pairs, weighed) =>
    average(
      Array.from({ length: shortOrLong(300, 3000) }, (_, seat) => {
        const [actor, steps] = [new Actor(shelf, cast, seat), []];
        while (steps.length < pairs) {
          const passages = nextPair(shelf, steps, unseenBy(shelf, steps), drawsOf(shelf, seat), weighed);
          steps.push({ kind: "pair", passages, answer: { choice: actor.choose(passages) } });
        }
        return sampleCorrelation([...tastesFrom(shelf, steps).mean], actor.tastes);
      }),
    );
  expect(accuracy(6)).toBeGreaterThanOrEqual(accuracy(8, 1));
});

test("a rehearsal is marked as simulated wherever it shows, answers its question, and cannot be exported", async () => {
  const study = await writeStudy();
  const pilot = await servePilot(study, "--rehearse", "10");
  for (const link of [pilot.link, (await pilot.links())[0]])
    expect((await open(link)).body.textContent).toContain("these readers are simulated");
  expect((await open(pilot.link)).body.textContent).toMatch(
    /Do readers prefer memory-only to random\?.*of 10 readers, memory-only won \d+%.*The order .* the simulator's.*Picks at random/,
  );
  expect(await (await fetch(`${pilot.link}/results.json`)).json()).toMatchObject({ simulated: true });
  expect((await pilot.sheet("answers")).map(({ simulated }) => simulated)).toEqual(Array(60).fill("true"));
  await expect(cliJson(["pilot", "export", study])).rejects.toThrow("A rehearsal keeps nothing");
});
