import { afterAll, expect, test } from "vitest";
import { openStudy } from "../../cli/study.ts";
import { Actor, castOf } from "../../core/study/design/actor.ts";
import { rehearse } from "../../core/study/rehearsal.ts";
import { cliJson } from "../support/cli.ts";
import { open, servePilot, stopPilots, writeStudy } from "../support/pilot.ts";
import { SWEEP } from "../support/sweeps.ts";

afterAll(stopPilots);

const resultsAt = async ({ link }) => (await fetch(`${link}/results.json`)).json();

test.runIf(SWEEP)(
  "40 simulated readers recover the simulator's ranking over HTTP, and with feedback shuffled they do not",
  async () => {
    const study = await writeStudy({});
    const { shelf } = await openStudy(study);
    const results = [];
    for (const shuffled of [false, true]) {
      const pilot = await servePilot(await writeStudy({}));
      for (const [at, link] of (await pilot.invite(40)).entries())
        await rehearse(new Actor(shelf, castOf(shelf, "pilot rehearsal"), at + 1, shuffled), link, fetch);
      results.push(await resultsAt(pilot));
      await pilot.kill();
    }
    // `pilot power` says that four casts of 40 in five find the whole order.
    expect(results[0]).toMatchObject({ readers: 40, tau: { value: 1 } });
    expect(results[1].tau.value).toBeLessThan(1);
    expect(results[1].verdict).not.toBe("agrees");
  },
);

test("a rehearsal is marked as simulated wherever it shows, and cannot be exported", async () => {
  const study = await writeStudy();
  const pilot = await servePilot(study, "--rehearse", "3");
  for (const link of [pilot.link, ...(await pilot.links())])
    expect((await open(link)).body.textContent).toContain("these readers are simulated");
  expect(await resultsAt(pilot)).toMatchObject({ simulated: true, verdict: "too few" });
  expect(await (await fetch(`${pilot.link}/answers.csv`)).text()).toMatch(
    /^simulated,.*(\r\ntrue,.*){18}\r\n$/,
  );
  await expect(cliJson(["pilot", "export", study])).rejects.toThrow("A rehearsal keeps nothing");
});

test("chosen pairs need a quarter fewer than random ones, and a smaller difference needs more people", async () => {
  const { pairs, comparisons, sizes } = await cliJson(["pilot", "power", await writeStudy({})]);
  expect(pairs.chosen).toBeLessThanOrEqual(0.75 * pairs.random);
  const [narrow, , wide] = comparisons.toSorted((a, b) => a.stars - b.stars);
  expect(narrow.people).toBeGreaterThan(wide.people);
  expect(sizes.at(-1).agrees).toBeGreaterThan(sizes[0].agrees);
});
