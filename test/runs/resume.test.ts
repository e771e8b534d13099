import { expect, test } from "vitest";
import { keys } from "../../core/io/store/layout.ts";
import { writeJson } from "../../core/io/store/objects.ts";
import { assertStillWanted, reopen, takeResumeMark } from "../../core/runs/resume.ts";
import { assertNotOvertaken } from "../../core/runs/superseded.ts";
import { source } from "../support/builds.ts";
import { tempStore } from "../support/temp.ts";

const requestOf = (run, dataset, files = []) => ({
  run,
  started_at: "2030-01-01T00:00:00Z",
  engine: "aws",
  manifest: {
    dataset,
    seed: 1,
    simulation: { trajectories: 1 },
    sources: [source("a", [{ path: "a.txt" }])],
  },
  files,
  problems: [],
});

test("a run is not resumed once a later one has built its data set", async () => {
  const store = tempStore();
  async function succeed(run, dataset) {
    await writeJson(store, keys.request(run), requestOf(run, dataset));
    await writeJson(store, keys.outcome(run), {});
  }
  await succeed("1", "tiny");
  await succeed("3", "other");
  await expect(assertStillWanted({ store }, requestOf("2", "tiny"))).resolves.toBeUndefined();
  await succeed("4", "tiny");
  await expect(assertStillWanted({ store }, requestOf("2", "tiny"))).rejects.toThrow(
    "the later run 4 of tiny has succeeded",
  );
});

test("nor once a personal file that it read has been replaced", async () => {
  const [store, key] = [tempStore(), `${keys.copies("app")}copy`];
  const request = requestOf("1", "tiny", [{ source_id: "app", personal: { copy: { key } } }]);
  await store.write(key, "x");
  await expect(assertStillWanted({ store }, request)).resolves.toBeUndefined();
  await store.remove(key);
  await expect(assertStillWanted({ store }, request)).rejects.toThrow("records of app have been erased");
});

test("one `resume` buys one more try, and only for a run that failed", async () => {
  const store = tempStore();
  await reopen(store, "stopped", false);
  await reopen(store, "failed", true);
  const taken = [];
  for (const run of ["stopped", "failed", "failed"]) taken.push(await takeResumeMark(store, run));
  expect(taken).toEqual([false, true, false]);
});

test("nor while a later one is running; and an unattended run that a later one overtakes releases nothing", async () => {
  const [store, own] = [tempStore(), requestOf("1", "tiny")];
  await writeJson(store, keys.request("2"), requestOf("2", "tiny"));
  await expect(assertStillWanted({ store, executionState: async () => "running" }, own)).rejects.toThrow(
    "is running",
  );
  await expect(assertNotOvertaken(store, own)).resolves.toBeUndefined();
  await writeJson(store, keys.stagePlan("2", "seal"), {});
  await expect(assertNotOvertaken(store, own)).rejects.toThrow("the later run 2 has overtaken");
  await expect(assertNotOvertaken(store, { ...own, driver: { host: "h", pid: 1 } })).resolves.toBeUndefined();
});
