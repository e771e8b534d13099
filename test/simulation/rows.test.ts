import { describe, expect, it } from "vitest";
import { blockingChecks } from "../../core/checks/quality/blocking.ts";
import { sha256 } from "../../core/digest.ts";
import { valuesOf } from "../../core/io/store/objects.ts";
import { Workspace } from "../../core/io/store/workspace.ts";
import { gunzipped } from "../../core/io/table-reader.ts";
import { serialise } from "../../core/labels/rows/serialise.ts";
import { saveWorld } from "../../core/stages/calibrate/world-file.ts";
import { task as simulateShard } from "../../core/stages/simulate/run.ts";
import { SIMULATOR_VERSION } from "../../schemas/calibration.ts";
import { SingleTurn } from "../../schemas/single-turns.ts";
import { StateUpdateExample } from "../../schemas/state-updates.ts";
import { Observation, Trajectory } from "../../schemas/trajectories.ts";
import { NoUpdateReason, Operation, Target } from "../../schemas/updates.ts";
import { tempStore } from "../support/temp.ts";
import { chapterWith, library, novelWith, readersOf, worldWith } from "./library.ts";

const world = worldWith();
const readers = readersOf(world, 400);
const events = readers.flatMap(({ trajectory }) => trajectory.events);
const updates = events.flatMap((event) => event.gold_agent_state_update);

function expectValid({ trajectory, observation, examples }) {
  Trajectory.parse(trajectory);
  Observation.parse(observation);
  expect(examples.map((example) => StateUpdateExample.parse(example)).length).toBeGreaterThan(0);
}

describe("a reader's rows", () => {
  it("follow their schemas, with at least one example", () => readers.slice(0, 60).forEach(expectValid));

  it("serialise as JSON.stringify would", () => {
    for (const rows of readers.slice(0, 60)) {
      const text = (line) => Buffer.concat(line.map((piece) => Buffer.from(piece))).toString();
      const { trajectory, observation, examples, pairs, turns } = serialise(rows);
      expect({
        trajectory: text(trajectory),
        observation: text(observation),
        examples: examples.map(text),
        pairs: pairs.map(text),
        turns: turns.map(text),
      }).toEqual({
        trajectory: JSON.stringify(rows.trajectory),
        observation: JSON.stringify(rows.observation),
        examples: rows.examples.map((example) => JSON.stringify(example)),
        pairs: rows.pairs.map((example) => JSON.stringify(example)),
        turns: rows.turns.map((example) => JSON.stringify(example)),
      });
    }
  });

  it("have a single turn that holds nothing later, and on which, by weight, readers leave as often as on any", () => {
    const wild = readersOf(worldWith({ regime: "wild" }), 600).filter(({ split }) => split !== "train");
    for (const { observation, turns } of [...wild, ...readers]) {
      for (const row of turns) {
        const { turn, history, chapter, observed_feedback } = SingleTurn.parse(row);
        expect(observation.events.slice(0, turn)).toMatchObject([
          ...history,
          { ...chapter, observed_feedback },
        ]);
      }
    }
    const left = (all) => all.filter((one) => !one.observed_feedback.implicit.continue_next);
    const weightOf = (all) => all.reduce((sum, { weight = 1 }) => sum + weight, 0);
    const leaving = (all) => weightOf(left(all)) / weightOf(all);
    const everyTurn = leaving(wild.flatMap(({ observation }) => observation.events));
    const rows = wild.flatMap(({ turns }) => turns);
    expect(rows).toHaveLength(wild.length);
    expect(Math.abs(leaving(rows) - everyTurn)).toBeLessThan(0.04);
    expect(left(rows).length / rows.length).toBeGreaterThan(3 * everyTurn);
  });

  it("use every target, operation and reason", () => {
    expect(new Set(updates.map(({ target }) => target))).toEqual(new Set(Target.options));
    expect(new Set(updates.map(({ operation }) => operation))).toEqual(new Set(Operation.options));
    expect(new Set(events.map((e) => e.gold_no_update_reason))).toEqual(new Set(NoUpdateReason.options));
  });

  it("have weights that add up to the number of turns", () => {
    const weight = readers.flatMap(({ examples }) => examples).reduce((sum, row) => sum + row.weight, 0);
    expect(Math.abs(weight / events.length - 1)).toBeLessThan(0.08);
  });

  it("have ids that no other world uses, and that a larger build keeps", () => {
    const idsOf = (rows) =>
      rows.flatMap(({ trajectory, examples, pairs }) => [
        trajectory.trajectory_id,
        trajectory.user_id,
        ...examples.map(({ example_id }) => example_id),
        ...pairs.map(({ pair_id }) => pair_id),
      ]);
    const ours = idsOf(readers.slice(0, 20));
    expect(idsOf(readersOf(worldWith(), 20))).toEqual(ours);
    for (const change of [{ novels: library(21) }, { max_turns: 29 }])
      expect(idsOf(readersOf(worldWith(change), 20)).filter((id) => ours.includes(id))).toEqual([]);
  });

  it("include test readers who were sought for each rare operation, and weigh nothing", () => {
    const sought = readers.filter(({ trajectory }) =>
      trajectory.dynamic_reader_model_note.includes("Sought"),
    );
    const examples = sought.flatMap(({ examples }) => examples);
    expect(sought.map(({ split }) => split)).toEqual(Array(10).fill("test"));
    expect(examples.filter(({ weight }) => weight > 0)).toEqual([]);
    expect(examples.flatMap((row) => row.gold_agent_state_update.map(({ operation }) => operation))).toEqual(
      expect.arrayContaining(["supersede", "roll_back", "ask_user"]),
    );
  });

  it("report on a complaint only after one was visible", () => {
    const answered = readers.flatMap(({ observation: { events } }) =>
      events.flatMap((event, at) =>
        event.observed_feedback.explicit.prior_feedback_fulfilled === null ? [] : [events[at - 1]],
      ),
    );
    expect(answered.length).toBeGreaterThan(100);
    const silent = ({ observed_feedback: { explicit } }) => !explicit.comment && explicit.tags.length === 0;
    expect(answered.filter(silent)).toEqual([]);
  });

  it.each(["panel", "wild"])("are sound for one empty, nameless chapter in %s", (regime) => {
    const tiny = worldWith({ regime, novels: [novelWith([chapterWith(1, { names: [], length: 0 })])] });
    for (const rows of readersOf(tiny, 30)) {
      expectValid(rows);
      expect(blockingChecks(tiny)(rows)).toEqual([]);
    }
  });

  // If this fails, released labels would change: raise SIMULATOR_VERSION, then update the snapshot.
  it("are pinned, gold included, for this simulator version", () => {
    const gold = events.map((e) => [e.gold_agent_state_update, e.gold_no_update_reason, e.future_probes]);
    expect({
      version: SIMULATOR_VERSION,
      observations: sha256(JSON.stringify(readers.map(({ observation }) => observation))),
      gold: sha256(JSON.stringify(gold)),
      first: readers[0].trajectory.events.flatMap((event) =>
        event.gold_agent_state_update.map((u) => JSON.stringify(u)),
      ),
    }).toMatchSnapshot();
  });
});

describe("a simulate task", () => {
  async function written(world, first, count) {
    const store = tempStore();
    const workspace = new Workspace(store, "derived/task/");
    const { parts } = await simulateShard(
      { world: await saveWorld(workspace, world), first, count },
      { store, workspace },
    );
    const rows = [];
    for (const { key } of parts.filter(({ table }) => table === "trajectories")) {
      for await (const row of valuesOf(gunzipped(store.read(key)))) rows.push(row);
    }
    return rows;
  }

  it("writes the same reader whatever shard holds it", async () => {
    const [alone] = await written(world, 37, 1);
    expect(alone).toEqual(readers[37].trajectory);
    expect((await written(world, 0, 60)).find((row) => row.user_id === alone.user_id)).toEqual(alone);
  });

  it("stops at a row that fails a blocking check", async () => {
    const novels = [novelWith([chapterWith(1, { paragraph_count: 0 })])];
    await expect(written({ ...world, novels }, 0, 1)).rejects.toMatchObject({
      code: "check_failed",
      message: expect.stringContaining("Dangling ids"),
    });
  });
});
