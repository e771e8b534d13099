// 10,000 files and 10 million trajectories against AWS's limits, or in the short form 200 and 510,000.
// The plans and the tasks whose work grows with the build are real.
// A task whose work does not grow is stood in for by the result of a small real build.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { keys } from "../../core/io/store/layout.ts";
import { openStore } from "../../core/io/store/location.ts";
import { linesOf, writeJson } from "../../core/io/store/objects.ts";
import { withOwnDigest } from "../../core/own-digest.ts";
import { novelText, publicManifest, writeProject } from "../support/builds.ts";
import { executeRun } from "../support/functions.ts";
import { shortOrLong } from "../support/sweeps.ts";

const FILES = shortOrLong(200, 10_000);
const TRAJECTORIES = shortOrLong(510_000, 10_000_000);
const SHARDS = TRAJECTORIES / 10_000;
const STAND_INS = ["fetch", "split", "parse", "describe", "simulate", "check"];

/** Entered, scheduled, started, succeeded and exited; a Choice or a Map adds no more than that. */
const EVENTS_A_STATE = 5;
const EVENTS_A_CHOICE = 2;

it("keeps every payload, history and task within its limit", async () => {
  const small = writeProject(
    { simulation: { trajectories: 30, max_turns: 2 } },
    { "novels/a.txt": novelText(0, 30) },
  );
  const built = await small.build();
  const stored = (key) => JSON.parse(readFileSync(join(small.store, key), "utf8"));
  const location = { folder: small.store };
  const store = await openStore(location);

  const request = stored(keys.request(built.run));
  request.run = "large";
  request.manifest.simulation.trajectories = TRAJECTORIES;
  request.files = Array.from({ length: FILES }, (_, n) => ({
    ...request.files[0],
    name: `${n}.txt`,
    sha256: sha256(`${n}`),
    url: `http://127.0.0.1:9/one/host/for/all/${n}.txt`,
  }));
  await writeJson(store, keys.request("large"), withOwnDigest(request));

  const seen = { payload: 0, batch: 0, plans: 0, tasks: {} };
  async function standIn(stage, batch) {
    const [record] = stored(keys.collected(built.run, stage));
    let tasks = 0;
    for await (const line of linesOf(store.read(keys.taskList("large", stage), batch))) {
      const { index, about, input } = JSON.parse(line);
      // The small shard's rows are given out as one part of a large one, and its readers counted as all of them.
      const result = structuredClone(record.result);
      if (stage === "simulate") {
        const parts = result.parts.filter(({ table }) => table === "trajectories");
        parts[0].rows += input.count - parts.reduce((sum, { rows }) => sum + rows, 0);
      }
      await writeJson(
        store,
        keys.record("large", stage, index, "run"),
        withOwnDigest({ ...record, index, about, result }),
      );
      tasks++;
    }
    seen.tasks[stage] = (seen.tasks[stage] ?? 0) + tasks;
    seen.batch = Math.max(seen.batch, tasks);
    return { result: { ...batch, done: true } };
  }

  const { output, error, peakBytes } = await executeRun(location, "large", async (name, event, invoke) => {
    if (name === "plan") seen.plans++;
    const reply = await (STAND_INS.includes(name) ? standIn(name, event) : invoke());
    seen.payload = Math.max(seen.payload, JSON.stringify(event).length, JSON.stringify(reply).length);
    return reply;
  });

  expect(error).toBeUndefined();
  const manifest = publicManifest(store.address(keys.release("tiny", output.version)));
  expect(manifest).toMatchObject({
    download_count: FILES,
    novel_count: FILES,
    trajectory_count: TRAJECTORIES,
  });
  expect(manifest.files.length).toBeGreaterThan(10 * SHARDS);
  expect(seen.tasks).toMatchObject({ parse: FILES, simulate: SHARDS });

  const history = {
    parent: 2 * seen.plans * EVENTS_A_STATE,
    // At worst a child calls its function once for each task of its batch.
    child: seen.batch * (EVENTS_A_STATE + EVENTS_A_CHOICE),
  };
  const megabytes = Object.fromEntries(Object.entries(peakBytes).map(([name, bytes]) => [name, bytes >> 20]));
  console.log({ largestPayload: seen.payload, history, files: manifest.files.length, megabytes });
  expect(seen.payload).toBeLessThan(256 * 1024);
  expect(Math.max(history.parent, history.child)).toBeLessThan(25_000);
  expect(Math.max(...Object.values(megabytes))).toBeLessThan(1024);
  // The whole run must fit in the time that one Lambda has.
}, 900_000);
