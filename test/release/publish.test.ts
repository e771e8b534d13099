import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commitSize } from "../../core/release/copy/publish.ts";
import { filesUnder, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { ALL, jsonl, logSource, NOVELS, reading } from "../support/event-logs.ts";
import { startHub } from "../support/hub.ts";
import { tempFolder } from "../support/temp.ts";

const ADDRESS = "hf://datasets/me/data";

const publisher =
  (hub) =>
  async (release, flags = [], env = {}) =>
    JSON.parse(
      (await cli(["publish", release, "--to", ADDRESS, "--json", ...flags], { env: { ...hub.env, ...env } }))
        .stdout,
    );
const refusal = (code, message) => ({ errors: [{ code, message: expect.stringMatching(message) }] });

test("a publication that is cut short goes on, each version keeps its tag, and pull and verify read it", async () => {
  const [hub, project] = [
    await startHub(),
    writeProject({ simulation: { trajectories: 40 }, evaluation: { readers: 2 } }),
  ];
  const [publish, { env }] = [publisher(hub), hub];
  const first = await project.build();
  writeFileSync(join(first.release, "notes.txt"), "not for the world");

  hub.fail = (method) => method === "PUT" && hub.uploads.length >= 3 && 403;
  const cut = await publish(first.release, ["--private"]);
  expect(cut).toMatchObject({ errors: [{ code: "store_failed" }] });
  expect(JSON.stringify(cut)).not.toContain("secret");
  hub.fail = (_, path) => path.includes("/tag/") && 400;
  await publish(first.release);
  expect([...hub.refs.keys()]).toEqual(["main"]);
  // Each kind of request is turned away once.
  const turnedAway = new Set();
  hub.failureHeaders = { "retry-after": "0" };
  hub.fail = (method) => !turnedAway.has(method) && turnedAway.add(method) && (method === "GET" ? 503 : 429);
  expect(await publish(first.release)).toMatchObject({ address: `${ADDRESS}@1.0.0`, files_sent: 0 });
  expect([new Set(hub.uploads).size, hub.isPrivate]).toEqual([hub.uploads.length, true]);
  expect(await publish(first.release)).toMatchObject({ unchanged: true });

  project.write({ seed: 2, evaluation: undefined });
  const second = await project.build();
  expect((await publish(second.release)).files_kept).toBeGreaterThan(0);
  expect([...hub.filesAt("main").keys()].sort()).toEqual([".gitattributes", ...filesUnder(second.release)]);
  expect(await cliJson(["verify", ADDRESS], { env })).toMatchObject({ ok: true, version: "1.1.0" });
  const copy = tempFolder();
  expect(await cliJson(["pull", `${ADDRESS}@1.0.0`, copy], { env })).toMatchObject({
    release_digest: first.release_digest,
  });
  expect(hub.filesAt("1.0.0").has("notes.txt")).toBe(false);
  hub.commit(new Map([...hub.filesAt("main"), ["data/novels/train-00009.jsonl.gz", Buffer.from("x")]]));
  expect((await cli(["verify", ADDRESS], { env })).stdout).toContain("train-00009.jsonl.gz is extra");

  expect([...turnedAway]).toEqual(expect.arrayContaining(["GET", "POST", "PUT"]));
  [hub.fail, hub.failureHeaders] = [() => 403, { "x-error-code": "GatedRepo" }];
  expect((await cli(["verify", ADDRESS], { env })).stderr).toContain("Accept the data set's terms");
  hub.fail = undefined;

  const other = await writeProject().build();
  expect(await publish(other.release)).toMatchObject(
    refusal("version_conflict", /another release under the tag 1.0.0/),
  );
  hub.refs.delete("1.0.0");
  expect(await publish(first.release)).toMatchObject(refusal("version_conflict", /main would go back/));
});

test("nothing is sent of a release that is withdrawn, partial or changed, or to a repository in other use", async () => {
  const [hub, project] = [await startHub(), writeProject()];
  const publish = publisher(hub);
  const { release } = await project.build();
  const [partial, changed] = [tempFolder(), tempFolder()];
  await Promise.all([
    cliJson(["pull", release, partial, "--table", "novels"]),
    cliJson(["pull", release, changed]),
  ]);
  const path = join(changed, "calibration.json");
  writeFileSync(path, readFileSync(path, "utf8").replace("0", "1"));
  expect(await publish(partial)).toMatchObject(refusal("refused_by_policy", /partial copy/));
  expect(await publish(changed)).toMatchObject({
    errors: [{ message: expect.stringContaining("calibration.json") }],
  });
  expect(await publish("test/fixtures/format-1/store/releases/fixture/1.1.0")).toMatchObject(
    refusal("bad_release", /license_link/),
  );
  expect(await publish(release, [], { HF_TOKEN: "" })).toMatchObject(refusal("bad_call", /HF_TOKEN/));
  expect(await publish(release, [], { HF_TOKEN: "hf_wrong" })).toMatchObject({
    errors: [{ hint: "Check that HF_TOKEN may do this." }],
  });
  expect(hub.commits.size).toBe(0);

  hub.commit(new Map([["train.csv", Buffer.from("theirs")]]));
  expect(await publish(release)).toMatchObject(
    refusal("refused_by_policy", /holds something other than tiny/),
  );
  await cliJson(["withdraw", "tiny@1.0.0", "--reason", "A test.", "--store", project.store]);
  expect(await publish(release)).toMatchObject(refusal("refused_by_policy", /withdrawn/));
  expect([hub.commits.size, hub.uploads]).toEqual([1, []]);
});

test("people's rows go only where the publisher says, and an owner's private default stands", async () => {
  const hub = Object.assign(await startHub(), { ownersDefault: "private" });
  const publish = publisher(hub);
  const project = writeProject({}, { "logs/a.jsonl": jsonl(reading("ann", "hello")) });
  await publish((await project.build()).release);
  expect(hub.isPrivate).toBe(true);

  project.write({ sources: [NOVELS, logSource({ consent: ALL })] });
  const { release } = await project.build();
  expect(await publish(release)).toMatchObject(refusal("bad_call", /--public or --private/));
  expect(await publish(release, ["--public"])).toMatchObject(refusal("refused_by_policy", /is private/));
  hub.isPrivate = false;
  expect(await publish(release, ["--private"])).toMatchObject(refusal("refused_by_policy", /is public/));
  expect(hub.refs.has("1.1.0")).toBe(false);
  expect(await publish(release, ["--public"])).toMatchObject({ address: `${ADDRESS}@1.1.0` });
});

test("a release of any size needs fewer commits than the Hub allows in an hour", () => {
  for (const files of [1, 6_401, 12_801, 100_000])
    expect(Math.ceil(files / commitSize(files))).toBeLessThan(128);
});
