// Each kind of stored file is altered in turn, keeping its size. A build then gives the clean release or names the file.
// The short form alters one file for each way to end, on one of the stores.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, it, vi } from "vitest";
import { measure, sha256 } from "../../core/digest.ts";
import { keys } from "../../core/io/store/layout.ts";
import { openStore, parseLocation } from "../../core/io/store/location.ts";
import { collect, inParallel, listAll } from "../../core/io/store/objects.ts";
import { altered } from "../support/alter.ts";
import { filesUnder, source, writeProject } from "../support/builds.ts";
import { cli } from "../support/cli.ts";
import { executeRun } from "../support/functions.ts";
import { startMinio } from "../support/minio.ts";
import { STAGE_NAMES } from "../support/pipeline.ts";
import { SWEEP, shortOrLong } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const minio = await startMinio();
for (const [name, value] of Object.entries(minio.env)) vi.stubEnv(name, value);
afterAll(minio.stop);

const sample = (name) => resolve("manifests/sample", name);
const project = writeProject(
  {
    simulation: { trajectories: 12, max_turns: 4 },
    evaluation: { readers: 2 },
    sources: [
      source("novels", [{ path: "novels/a.txt" }]),
      source("ratings", [{ path: "ratings.csv.gz" }], { kind: "goodreads" }),
      source("tropes", [{ path: sample("novelupdates_novels.csv") }], { kind: "novelupdates" }),
    ],
  },
  { "ratings.csv.gz": gzipSync(`${readFileSync(sample("goodreads_ratings.csv"))}7,7,seven\n`) },
);
const clean = await project.build();
const stored = new Map(filesUnder(project.store).map((key) => [key, readFileSync(join(project.store, key))]));
const RELEASE = keys.release("tiny", "1.0.0");

/** The first file of each kind under `prefix`. Files are of a kind if only a hash, split or table tells them apart. */
function kindsUnder(prefix) {
  const kindOf = (key) =>
    key
      .replace(/[0-9a-f]{64}/g, "*")
      .replace(/(data\/.*|[\w.]+)\.jsonl\.gz$/, "TABLE")
      // One wrapper writes and reads every stage's marker.
      .replace(/\w+\/\*\/_done/, "STAGE/*/_done");
  const kinds = new Map();
  for (const key of stored.keys())
    if (prefix.test(key) && !kinds.has(kindOf(key))) kinds.set(kindOf(key), key);
  return [...kinds];
}

/** Its stage's place in the pipeline, for a cached result. */
const stageOf = (key) => STAGE_NAMES.indexOf(/^(?:processed|derived)\/(\w+)/.exec(key)?.[1]);

async function expectCleanRelease(store) {
  const found = await inParallel(await listAll(store, RELEASE), async ({ key }) => [
    key,
    (await measure(store.read(key))).sha256,
  ]);
  const expected = [...stored].filter(([key]) => key.startsWith(RELEASE));
  expect(new Map(found)).toEqual(new Map(expected.map(([key, bytes]) => [key, sha256(bytes)])));
}

describe.each([
  ["a folder", async () => join(tempFolder(), "store")],
  ["MinIO", async () => `s3://${await minio.createBucket()}/prefix`],
])("on %s", (kind, newAddress) => {
  /** The short form takes the last case, on this store. */
  const lastOn = (store, cases) => shortOrLong(kind === store ? cases.slice(-1) : [], cases);

  /** A new store with the clean build's files that `keep` accepts, of which `target` is altered. */
  async function storeWith(keep, target) {
    const address = await newAddress();
    const location = parseLocation(address);
    const store = await openStore(location);
    await inParallel(
      [...stored].filter(([key]) => key === target || keep(key)),
      ([key, bytes]) => store.write(key, key === target ? altered(bytes) : bytes),
    );
    const build = async () =>
      JSON.parse(
        (await cli(["build", project.manifest, "--store", address, "--workers", "1", "--json"])).stdout,
      );
    return { store, location, build };
  }

  async function expectRefusal({ store, build }, key) {
    const { errors } = await build();
    expect(errors).toMatchObject([{ message: expect.stringContaining(store.address(key)) }]);
    expect(errors[0].hint).toMatch(/Remove it|remove it|new `version`/);
    expect(await store.size(`${RELEASE}public_manifest.json`)).toBeUndefined();
  }

  const isRaw = (key) => key.startsWith("raw/");

  it.each(lastOn("MinIO", kindsUnder(/^(processed|derived)\//)))("%s is made again", async (_, target) => {
    // Without the later results, whatever reads the file has to run.
    const earlier = (key) =>
      isRaw(key) || /^quarantine/.test(key) || (stageOf(key) >= 0 && stageOf(key) <= stageOf(target));
    const { store, build } = await storeWith(earlier, target);
    const built = await build();
    expect(built).toMatchObject({ version: "1.0.0", release_digest: clean.release_digest });
    expect(built.tasks[STAGE_NAMES[stageOf(target)]].run).toBe(1);
    expect(await collect(store.read(target))).toEqual(stored.get(target));
    await expectCleanRelease(store);
  });

  it.each(lastOn("a folder", [...stored.keys()].filter(isRaw)))(
    "%s stops the build that splits it",
    async (target) => {
      await expectRefusal(await storeWith(isRaw, target), target);
    },
  );

  it.runIf(SWEEP || kind === "MinIO")("a range of a raw file stops the build that parses it", async () => {
    const target = keys.raw(sha256(readFileSync(sample("novelupdates_novels.csv"))));
    const split = (key) => isRaw(key) || /^processed\/(fetch|split)\//.test(key);
    await expectRefusal(await storeWith(split, target), target);
  });

  it.each(
    lastOn(
      "a folder",
      kindsUnder(/^releases\/tiny\/(claims|1.0.0\/(data\/\w+\/|quality|README|provenance|SHA256))/),
    ),
  )("%s stops the build that finishes its release", async (_, target) => {
    const unfinished = (key) => !/^runs\/|public_manifest.json$|index.json$/.test(key);
    await expectRefusal(await storeWith(unfinished, target), target);
  });

  it.each(lastOn("a folder", kindsUnder(/^quarantine|index.json$/)))(
    "%s, which no task reads, changes nothing",
    async (_, target) => {
      const { store, build } = await storeWith((key) => !key.startsWith("runs/"), target);
      expect(await build()).toMatchObject({ release_digest: clean.release_digest, unchanged: true });
      await expectCleanRelease(store);
    },
  );

  it.each(
    lastOn("a folder", [
      [keys.request(clean.run), "plan", "split"],
      [keys.taskList(clean.run, "calibrate"), "calibrate"],
      [keys.record(clean.run, "parse", 0, "reused"), "plan", "merge"],
      [keys.collected(clean.run, "parse"), "plan", "seal"],
    ]),
  )("%s stops the run that it belongs to", async (target, ...step) => {
    const { store, location } = await storeWith(
      (key) => !/^(runs|releases)\//.test(key) || key === keys.request(clean.run),
    );
    const ending = await executeRun(location, clean.run, async (name, event, invoke) => {
      if (name === step[0] && event.before === step[1] && !event.error)
        await store.write(target, altered(await collect(store.read(target))));
      return invoke();
    });
    expect(ending.error.Cause).toContain(`${store.address(target)} is damaged`);
    expect(await listAll(store, keys.datasets)).toEqual([]);
  });

  it.runIf(SWEEP || kind === "a folder")(
    "a result that keeps changing ends the run after one new start",
    async () => {
      const { store, location } = await storeWith((key) => isRaw(key) || key === keys.request(clean.run));
      const [[, target]] = kindsUnder(/world.jsonl$/);
      let calls = 0;
      const ending = await executeRun(location, clean.run, async (name, _event, invoke) => {
        if (name === "simulate" && ++calls) await store.write(target, altered(stored.get(target)));
        return invoke();
      });
      expect(ending.error.Cause).toContain(`${store.address(target)} has changed since it was written`);
      expect(calls).toBe(2);
    },
  );
});
