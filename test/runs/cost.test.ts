import { expect, test } from "vitest";
import { FolderStore } from "../../core/io/store/folder.ts";
import { costOf, recordedWork } from "../../core/runs/cost.ts";
import { STAGES } from "../../core/stages/stages.ts";
import { sampleStore } from "../support/builds.ts";

const named = (name) => STAGES.find((stage) => stage.name === name);
const IDLE = { stage: named("simulate"), run: 0, reused: 0, batches: 0, seconds: 0 };

/** What some work adds to a run that has the same stage with nothing to do. */
function extra(work) {
  const idle = { ...IDLE, stage: work.stage ?? IDLE.stage };
  return costOf([{ ...idle, ...work }]).usd - costOf([idle]).usd;
}

test("a second is priced by the memory of its stage's function", () => {
  // An hour at 1,769 MB is 6,219 GB-seconds, and at 3,008 MB 10,575.
  expect(extra({ seconds: 3600 })).toBeCloseTo(0.0829, 4);
  expect(extra({ stage: named("calibrate"), seconds: 3600 })).toBeCloseTo(0.141, 4);
});

test("a batch pays for a child execution only where its stage fans out", () => {
  const transitions = (stage, batches) =>
    costOf([{ ...IDLE, stage: named(stage), batches }]).step_functions.transitions;
  expect(transitions("simulate", 200) - transitions("simulate", 0)).toBe(1000);
  expect(transitions("check", 1)).toBe(transitions("check", 0));
});

test("a reused task is far cheaper than one that runs", () => {
  expect(extra({ reused: 1000 })).toBeCloseTo(0.0098, 4);
  expect(extra({ run: 1000 })).toBeCloseTo(0.0648, 4);
});

test("a finished run is priced from its own records", async () => {
  const { store, built } = await sampleStore();
  const work = await recordedWork(new FolderStore(store), built.run);
  expect(work).toMatchObject(
    STAGES.map((stage) => ({ stage, ...built.tasks[stage.name], batches: built.tasks[stage.name].run })),
  );
  expect(work.find(({ stage }) => stage.name === "simulate").seconds).toBeGreaterThan(0);
});
