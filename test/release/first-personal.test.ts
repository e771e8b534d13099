// test/fixtures/first-personal was written by commit 13209b8: a log with three people forgotten, recorded answers, a
// model and a half-done study. It is never made again: later versions must open it.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { afterAll, expect, it } from "vitest";
import { readTable } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";
import { startModel } from "../support/model-server.ts";
import { open, ownData, post, servePilot, stopPilots } from "../support/pilot.ts";
import { tempFolder } from "../support/temp.ts";

afterAll(stopPilots);

const FIXTURE = "test/fixtures/first-personal";
const expected = JSON.parse(readFileSync(join(FIXTURE, "expected/values.json"), "utf8"));

function copy() {
  const cwd = tempFolder();
  cpSync(FIXTURE, cwd, { recursive: true });
  return { cwd, run: (...args) => cliJson(args, { cwd }) };
}

it("keeps its pseudonyms, and those who were forgotten stay out", async () => {
  const { run } = copy();
  const { release, logs } = await run("build", "people.yaml");
  const rows = readTable(release, "human_observations");
  // The first format took 1.100 for 1100, so that pseudonym alone has to change.
  const { u_3, "1.100": _, ...others } = expected.pseudonyms;
  const people = rows.map(({ user_id }) => user_id);
  expect(people).toEqual(expect.arrayContaining(Object.values(others)));
  expect([logs[0].people, people.includes(u_3)]).toEqual([16, false]);
  expect(JSON.stringify(rows)).not.toMatch(/who left|u_3\./);
});

it("withdraws at gc what its tombstones left standing, and finds people in its releases", async () => {
  const { run } = copy();
  const subject = async (user) => run("subject", user, "--source", "app");
  expect((await run("gc")).erased).toMatchObject([
    { releases: [{ release: "people@1.0.0", withdrawn: true }] },
  ]);
  for (const user of ["u_4", "1.100", "0a1b2c3d-8b86-d011-b42d-00c04fc964ff"]) {
    const { releases, models } = await subject(user);
    expect([releases.map(({ rows }) => rows.length > 0), models.length], user).toEqual([
      [true, true, true],
      1,
    ]);
  }
  expect((await subject("6f9619ff-8b86-d011-b42d-00c04fc964ff")).forgotten_at).not.toBeNull();
});

it("verifies with its raw files and recorded answers, and pays for none of those again", async () => {
  const { cwd, run } = copy();
  const { checks } = await run("verify", "written@1.0.0", "--raw");
  expect(checks.filter(({ status }) => status === "fail")).toEqual([]);

  // Today's reader answers otherwise, so the later prompts are new ones, and need a model.
  await expect(run("build", "written.yaml")).rejects.toThrow("the store lacks an answer of writer");
  const [server, manifest] = [await startModel(), join(cwd, "written.yaml")];
  const withModel = readFileSync(manifest, "utf8").replace(
    "name: writer",
    `name: writer\n    endpoint: ${server.origin}/v1`,
  );
  writeFileSync(manifest, withModel);
  const { release } = await run("build", "written.yaml");

  const recorded = globSync("store/**/answers/**/*.json", { cwd: FIXTURE, absolute: true }).map(
    (file) => JSON.parse(readFileSync(file, "utf8")).request,
  );
  const keyOf = ({ messages, seed }) => JSON.stringify([messages, seed]);
  const asked = new Set(server.bodies.map(keyOf));
  expect([recorded.length > 40, recorded.filter((request) => asked.has(keyOf(request)))]).toEqual([true, []]);
  const { answers } = JSON.parse(readFileSync(join(release, "writing.json"), "utf8"));
  expect(answers).toBeGreaterThan(server.bodies.length);
});

it("has a model that predicts as it did", async () => {
  const file = join("store/releases/shelf/1.0.0", expected.predicted_from);
  const [first] = await cliJson(["predict", "model", file], { cwd: FIXTURE });
  expect(first).toEqual(expected.first_prediction);
});

it("has a study that exports as it did, and whose readers keep their data but answer no more", async () => {
  const { cwd, run } = copy();
  const { log } = await run("pilot", "export", "study.yaml");
  expect(readFileSync(log, "utf8")).toBe(readFileSync(join(FIXTURE, "expected/export.jsonl"), "utf8"));
  const pilot = await servePilot(join(cwd, "study.yaml"));
  const [finished, halfway, erased, invited] = expected.readers.map((path) => new URL(path, pilot.link).href);
  expect([await ownData(finished), await ownData(halfway)]).toMatchObject(expected.own_data);
  expect((await fetch(erased)).status).toBe(404);
  for (const link of [halfway, invited]) expect((await open(link)).title).toContain("takes no more answers");
  const last = expected.own_data[1].steps.length - 1;
  expect((await post(`${halfway}/steps/${last}`, { rating: 4 })).status).toBe(409);
  expect((await open(`${finished}/data`)).body.textContent).toContain("words of one who finished");
  expect((await pilot.sheet("answers")).map(({ rating }) => rating).join("")).toBe("4444442");
  expect((await pilot.sheet("readers")).map(({ status }) => status)).toEqual([
    "finished",
    "reading",
    "invited",
  ]);
  expect((await open(pilot.link)).body.textContent).toContain("An earlier version began");
  expect((await post(`${halfway}/delete`, { sure: "on" })).status).toBe(200);
});
