import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { CheckedStore } from "../../core/io/store/checked.ts";
import { keys } from "../../core/io/store/layout.ts";
import { writeJson } from "../../core/io/store/objects.ts";
import { loadManifest } from "../../core/manifest/load.ts";
import { takenVersions } from "../../core/release/catalog.ts";
import { prepareGiveBack } from "../../core/runs/give-back.ts";
import { seal } from "../../core/stages/seal/run.ts";
import { uploadTables } from "../../core/stages/upload/run.ts";
import { writeProject } from "../support/builds.ts";
import { tempStore } from "../support/temp.ts";

function draft({ seed = 1, spdx = "CC0-1.0", order = ["a", "b"], limit = 0 } = {}) {
  const simulation = { trajectories: 1, max_turns: 1, regime: "panel" };
  const license = { spdx, class: "c", publish: "text" };
  return {
    format_version: 1,
    dataset: "set",
    generator: { simulator_version: 1 },
    parameters: { seed, simulation, evaluation: null, max_quarantined: limit, require: [], exclude: [] },
    sources: order.map((id) => ({ id, access: "open", fetched: true, license, notes: [], files: [] })),
    files: [{ path: "data/x", content_sha256: sha256(`${seed}`) }],
    documents: [],
  };
}

it("keeps a version for equal content and takes the next minor for other content", async () => {
  const store = tempStore();
  const versionOf = async (changes, version) =>
    (await seal(store, { draft: draft(changes), version })).version;
  expect(await versionOf()).toBe("1.0.0");
  expect(await versionOf({ order: ["b", "a"] })).toBe("1.0.0");
  expect(await versionOf({ seed: 2 }, "1.9.3")).toBe("1.9.3");
  expect(await versionOf({ seed: 3 })).toBe("1.10.0");
  expect(await versionOf({ seed: 4 })).toBe("1.11.0");
  expect(await versionOf()).toBe("1.0.0");
  await store.write(`${keys.release("set", "1.11.0")}public_manifest.json`, "{}");
  expect(await versionOf()).toBe("1.12.0");
});

it("refuses other content under a taken version, and says what differs", async () => {
  const store = tempStore();
  await seal(store, { draft: draft(), version: "2.0.0" });
  const failure = await seal(store, { draft: draft({ seed: 2, spdx: "MIT" }), version: "2.0.0" }).catch(
    (error) => error,
  );
  expect(failure.problems[0]).toMatchObject({
    code: "version_conflict",
    details: expect.arrayContaining([
      "parameters.seed: 1 -> 2",
      'sources[a].license.spdx: "CC0-1.0" -> "MIT"',
    ]),
  });
});

it("gives racing builds one version each, and equal ones the same", async () => {
  const store = tempStore();
  const seeds = [1, 2, 3, 4, 1, 2, 3, 4];
  const versions = (await Promise.all(seeds.map((seed) => seal(store, { draft: draft({ seed }) })))).map(
    ({ version }) => version,
  );
  expect(versions.slice(0, 4).toSorted()).toEqual(["1.0.0", "1.1.0", "1.2.0", "1.3.0"]);
  expect(versions.slice(4)).toEqual(versions.slice(0, 4));
});

it("reuses neither the version nor the content of a withdrawn release", async () => {
  const store = tempStore();
  await seal(store, { draft: draft() });
  await writeJson(store, keys.withdrawal("set", "1.0.0"), { reason: "a takedown", withdrawn_at: "" });
  for (const input of [
    { draft: draft() },
    { draft: draft({ limit: 0.5 }) },
    { draft: draft(), version: "2.0.0" },
    { draft: draft({ seed: 2 }), version: "1.0.0" },
  ]) {
    await expect(seal(store, input)).rejects.toThrow("was withdrawn (a takedown)");
  }
  expect((await seal(store, { draft: draft({ seed: 2 }) })).version).toBe("1.1.0");
  expect((await seal(store, { draft: draft({ spdx: "MIT" }) })).version).toBe("1.2.0");
});

it("gives back only a version that is new, unpublished and no other living build's", async () => {
  const store = tempStore();
  const begin = async (seed) => {
    const { version } = await seal(store, { draft: draft({ seed }) });
    await store.write(`${keys.release("set", version)}data/x`, "x");
  };
  await begin(1);
  const giveBack = await prepareGiveBack(store, "set", "ours");
  await begin(2);
  await store.write(`${keys.release("set", "1.1.0")}public_manifest.json`, "{}");
  await begin(3);

  const { manifest } = await loadManifest(writeProject({ dataset: "set" }).manifest);
  const request = {
    run: "other",
    started_at: new Date(),
    engine: "local",
    manifest,
    files: [],
    problems: [],
  };
  await writeJson(store, keys.request("other"), request);
  await writeJson(store, keys.heartbeat("other"), { at: new Date(0) });
  await giveBack();
  expect(await takenVersions(store, "set")).toEqual(["1.0.0", "1.1.0", "1.2.0"]);
  await store.remove(keys.heartbeat("other"));
  await giveBack();
  expect(await takenVersions(store, "set")).toEqual(["1.0.0", "1.1.0"]);
});

async function uploadWith(stored) {
  const store = tempStore();
  const rows = '{"a":1}\n'.repeat(500);
  const bytes = gzipSync(rows, { level: 1 });
  const part = {
    key: "derived/part",
    bytes: bytes.length,
    sha256: sha256(bytes),
    content_sha256: sha256(rows),
  };
  for (const [key, body] of Object.entries({ [part.key]: bytes, ...stored(rows) }))
    await store.write(key, body);
  return uploadTables(new CheckedStore(store).expect(part), {
    dataset: "set",
    version: "1.0.0",
    files: [{ path: "data/x", part }],
  });
}

it("adopts an uploaded file that holds the same rows in other bytes", async () => {
  const theirs = gzipSync('{"a":1}\n'.repeat(500), { level: 0 });
  const [file] = await uploadWith(() => ({ "releases/set/1.0.0/data/x": theirs }));
  expect(file).toMatchObject({ sha256: sha256(theirs), bytes: theirs.length });
});

it("refuses an uploaded file with other rows, and a damaged part", async () => {
  await expect(uploadWith(() => ({ "releases/set/1.0.0/data/x": gzipSync("{}\n") }))).rejects.toThrow(
    "with other rows",
  );
  await expect(uploadWith(() => ({ "derived/part": "junk" }))).rejects.toThrow(
    "has changed since it was written",
  );
});
