import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { interpret } from "../../core/feedback/interpret.ts";
import { unitsOf } from "../../core/text/passages.ts";
import { AXES } from "../../schemas/novels.ts";
import { filesUnder, publicManifest, readTable, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { completion, sendJson, startModel } from "../support/model-server.ts";
import { tempFolder } from "../support/temp.ts";
import { MOBY_DICK, realText } from "../text/craft/books.ts";

const project = writeProject(
  { simulation: { trajectories: 80 }, evaluation: { readers: 40 } },
  { "novels/a.txt": realText(0, 12) },
);
const built = await project.build();
// A copy, away from its store: the release's files must be enough.
const release = join(tempFolder(), "release");
cpSync(built.release, release, { recursive: true });

function fileWith(name, text) {
  const cwd = tempFolder();
  writeFileSync(join(cwd, name), text);
  return cwd;
}

describe("evaluate", () => {
  it("gives memory-only, as an outside program, its leaderboard score exactly", async () => {
    const { agents } = JSON.parse(readFileSync(join(release, "leaderboard.json"), "utf8"));
    const { name, planner, metrics, behind_best, ahead_of_next, ...listed } = agents.find(
      (agent) => agent.name === "memory-only" && !agent.planner,
    );
    const args = ["evaluate", release, "--agent", resolve("dist/cli/memory-only.js")];
    const all = await cliJson([...args, "--split", "all"], { cwd: tempFolder() });
    expect(all).toMatchObject({
      ...listed,
      metrics: { ...metrics, divergence: { value: null, interval: null } },
    });
    const { name: split, ...tested } = listed.slices.find((slice) => slice.name === "test");
    expect(await cliJson(args, { cwd: tempFolder() })).toMatchObject({ split, ...tested });
  });

  it("compares two agents reader by reader, logs each turn, and shows the personal part", async () => {
    const cwd = tempFolder();
    const agent = resolve("dist/cli/memory-only.js");
    const args = ["evaluate", release, "--agent", agent, "--split", "all", "--readers", "6"];
    const same = await cliJson([...args, "--against", "memory-only", "--log", "turns.jsonl"], { cwd });
    expect(same.comparison).toMatchObject({ return: { value: 0, interval: [0, 0] }, wins: 0, losses: 0 });
    const turns = readFileSync(join(cwd, "turns.jsonl"), "utf8").trimEnd().split("\n").map(JSON.parse);
    expect(turns).toHaveLength(6 * 9);
    expect(turns.reduce((sum, turn) => sum + turn.hidden_gain, 0) / 6).toBeCloseTo(same.return, 3);

    const other = ["--against", resolve("examples/agent.mjs"), "--reader-model", "loss_averse"];
    const { stdout } = await cli([...args, ...other], { cwd });
    expect(stdout).toMatch(/nDSTG +personal[\s\S]*feedback-blind \+ planner[\s\S]*reader by reader/);
    expect(stdout).not.toContain(`your agent  ${same.return.toFixed(2)}`);
    expect(stdout).not.toContain("was not run");
  });

  it("resumes after a crash without asking again about finished readers", async () => {
    const cwd = fileWith(
      "agent.mjs",
      `import { appendFileSync } from "node:fs";
      import example from ${JSON.stringify(resolve("examples/agent.mjs"))};
      let readers = 0;
      export default async (start) => {
        console.log("logging does no harm");
        if (++readers === Number(process.env.CRASH_AT)) throw new Error("out of credit");
        appendFileSync("readers.log", start.reader_id + "\\n");
        return example(start);
      };`,
    );
    const args = ["evaluate", release, "--agent", "agent.mjs", "--readers", "5"];
    const crashed = await cli(args, { cwd, env: { CRASH_AT: "4" } });
    expect(crashed.status).toBe(1);
    expect(crashed.stderr).toMatch(
      /agent: Error: out of credit[\s\S]*3 finished readers are kept[\s\S]*exited with status 1/,
    );
    const resumed = await cliJson(args, { cwd });
    const asked = readFileSync(join(cwd, "readers.log"), "utf8").trimEnd().split("\n");
    expect([asked.length, new Set(asked).size]).toEqual([5, 5]);
    expect(await cliJson([...args, "--fresh"], { cwd })).toEqual({ ...resumed, resumed: 0 });
  });

  it.each([
    ["export default () => ({ choose() { for (;;); } })", "gave no answer in 2 s, on turn 1"],
    [
      'export default () => ({ choose: () => ({ chapter_id: "mine" }) })',
      "chose a chapter that was not offered",
    ],
    [
      "export default () => ({ choose: ({ candidates }) => ({ ...candidates[0], ask: 1 }) })",
      "gave a bad answer (ask:",
    ],
    ['#!/usr/bin/env node\nconsole.log("\\x1b[2Jhello")', "it wrote: \\u001b[2Jhello"],
    ["export const choose = 1", "must export a function as its default"],
  ])("explains an agent that does %j", async (code, expected) => {
    const timeout = expected.includes("2 s") ? "2" : "60";
    const { status, stderr } = await cli(["evaluate", release, "--agent", "a.mjs", "--timeout", timeout], {
      cwd: fileWith("a.mjs", code),
    });
    expect(stderr).toContain(expected);
    expect(status).toBe(1);
  });

  it.each([
    [(manifest) => manifest.generator.simulator_version++, "was made by simulator version 4"],
    [(manifest) => manifest.parameters.seed++, "does not give its own release_digest"],
  ])("refuses a release of a later simulator version, or with an edited manifest", async (edit, expected) => {
    const other = join(tempFolder(), "release");
    cpSync(release, other, { recursive: true });
    const manifest = publicManifest(other);
    edit(manifest);
    writeFileSync(join(other, "public_manifest.json"), JSON.stringify(manifest));
    const { status, stderr } = await cli(["evaluate", other, "--agent", resolve("examples/agent.mjs")], {
      cwd: tempFolder(),
    });
    expect([status, stderr]).toEqual([1, expect.stringContaining(expected)]);
  });
});

describe("evaluate --task write", () => {
  const PLANTED = "<script>alert(1)</script> \u001b[2J \u009b \u202e";
  // It goes on with Moby-Dick from further on in the book, which this release does not hold.
  const agent = `import { appendFileSync } from "node:fs";
    const texts = ${JSON.stringify(Array.from({ length: 3 }, (_, at) => MOBY_DICK[40 + at].join(" ").split(" ").slice(0, 150).join(" ")))};
    export default (start) => ({
      write({ turn }) {
        appendFileSync("asked.log", start.reader_id + " " + process.pid + "\\n");
        const isBad = start.reader_id === process.env.BAD_READER && turn === 2;
        const rules = [{ axis: "tension", direction: "more" }];
        return { text: isBad ? "" : texts[turn - 1] + ${JSON.stringify(` ${PLANTED}`)}, rules };
      },
    });`;
  const args = ["evaluate", release, "--task", "write", "--agent", "a.mjs", "--readers", "6", "--turns", "3"];
  const lines = (cwd, name) => readFileSync(join(cwd, name), "utf8").trimEnd().split("\n");

  it("scores, logs and shows a writer, and after a bad passage asks no finished reader again", async () => {
    const cwd = fileWith("a.mjs", agent);
    const flags = ["--against", "garbled", "--log", "turns.jsonl", "--page", "run.html"];
    const whole = await cliJson([...args, ...flags], { cwd });
    expect(whole).toMatchObject({ readers: 6, personal_dstg: 0, copied: 0, comparison: { wins: 1 } });
    expect(whole.baselines.map(({ name }) => name)).toEqual(["author", "elsewhere", "garbled"]);
    expect(whole.gain).toBeCloseTo(whole.return - whole.baselines[0].return, 3);
    const turns = lines(cwd, "turns.jsonl").map((line) => JSON.parse(line));
    expect(turns.reduce((sum, turn) => sum + turn.hidden_gain, 0) / 6).toBeCloseTo(whole.return, 3);
    expect(turns[0].answer.text).toContain(PLANTED);
    const page = readFileSync(join(cwd, "run.html"), "utf8");
    for (const text of [page, ...lines(cwd, "turns.jsonl")])
      for (const mark of ["\u001b", "\u009b", "\u202e"]) expect(text).not.toContain(mark);
    expect([page.split("<article").length - 1, page.split("<script").length - 1]).toEqual([6, 1]);
    expect(page).toContain("more tension");

    const again = fileWith("a.mjs", agent);
    const bad = turns.at(-1).reader_id;
    const failed = await cli([...args, "--concurrency", "2"], { cwd: again, env: { BAD_READER: bad } });
    expect([failed.status, failed.stderr]).toEqual([
      1,
      expect.stringContaining(`an empty text, on turn 2 of reader ${bad}`),
    ]);
    const resumed = await cliJson([...args, "--against", "garbled"], { cwd: again });
    expect(resumed).toEqual({ ...whole, resumed: 5 });
    const asked = lines(again, "asked.log").map((line) => line.split(" "));
    expect([asked.length, new Set(asked.map(([, pid]) => pid)).size]).toEqual([6 * 3 + 2, 3]);

    const otherModel = await cli([...args, "--writer-model", "other", "--checkpoint", whole.checkpoint], {
      cwd,
    });
    expect(otherModel.stderr).toContain("it is for another writer's model");
  });

  it("enters the built-in writer by name, which cuts a long draft and asks again for a short one", async () => {
    const prose = unitsOf(MOBY_DICK.slice(50, 70).flat().join(" "), "en");
    const server = await startModel((body, response, n) => {
      if (body.response_format) return false;
      const text = prose.slice(500 * n, 500 * n + [30, 450, 150][n % 3]).join(" ");
      sendJson(response, completion(body, `${text}.`));
      return true;
    });
    const cwd = tempFolder();
    const entered = [
      ...args.slice(0, 4),
      "--agent",
      "novelist",
      "--readers",
      "2",
      "--turns",
      "2",
      "--log",
      "log",
    ];
    expect((await cli(entered, { cwd })).stderr).toContain("needs a model");
    const result = await cliJson(
      [...entered, "--writer-endpoint", `${server.origin}/v1`, "--writer-model", "m"],
      { cwd },
    );
    expect([result.readers, result.craft_parts.fluency, lines(cwd, "log").length]).toEqual([2, 1, 4]);
    expect(new Set(server.bodies.map(({ model }) => model))).toEqual(new Set(["m"]));
  });
});

it("draws test readers from a secret seed, of which the store holds only a commitment", async () => {
  const SEED = "correct horse battery staple";
  project.write({ evaluation: { readers: 40, secret_seed_env: "HOST_SEED" } });
  const build = ["build", project.manifest, "--store", project.store];
  expect((await cli(build)).stderr).toContain("HOST_SEED is not set");
  const secret = await cliJson(build, { env: { HOST_SEED: SEED } });
  for (const path of filesUnder(project.store))
    expect(readFileSync(join(project.store, path), "latin1"), path).not.toContain(SEED);
  const slicesOf = (folder) =>
    JSON.parse(readFileSync(join(folder, "leaderboard.json"), "utf8")).agents.find(
      ({ name, planner }) => name === "memory-only" && !planner,
    ).slices;
  const returnOf = (folder, split) => slicesOf(folder).find(({ name }) => name === split).return;
  expect(returnOf(secret.release, "train")).toBe(returnOf(release, "train"));
  expect(returnOf(secret.release, "test")).not.toBe(returnOf(release, "test"));

  const args = ["evaluate", secret.release, "--agent", resolve("dist/cli/memory-only.js")];
  const cwd = tempFolder();
  expect((await cli(args, { cwd, env: { HOST_SEED: "a guess" } })).stderr).toContain("was committed to");
  expect((await cliJson(args, { cwd, env: { HOST_SEED: SEED } })).return).toBe(
    returnOf(secret.release, "test"),
  );
});

describe("score", () => {
  const examples = readTable(release, "state_updates");
  const gold = examples.map(({ example_id, gold_agent_state_update }) => ({
    example_id,
    updates: gold_agent_state_update,
  }));
  const score = (rows, ...flags) =>
    cli(["score", release, "p.jsonl", "--json", ...flags], {
      cwd: fileWith("p.jsonl", rows.map((row) => JSON.stringify(row)).join("\r\n")),
    });

  it("gives gold full marks, and always saying no update the share of examples without one", async () => {
    const { effect, effects, scores } = JSON.parse((await score(gold)).stdout);
    expect([effect.value, effects.majority.value]).toEqual([1, 0]);
    for (const { examples } of scores.predictions.exact.classes) expect(examples).toBeGreaterThanOrEqual(20);
    for (const facet of Object.values(scores.predictions))
      expect(facet).toMatchObject({ accuracy: 1, macro_f1: 1 });
    expect(scores.this_turn_only.target.macro_f1).toBeGreaterThan(scores.majority.target.macro_f1);
    expect(scores.this_turn_only.target.macro_f1).toBeLessThan(1);
    const silent = JSON.parse((await score(gold.map((row) => ({ ...row, updates: [] })))).stdout).scores;
    expect(silent.predictions.scope.accuracy).toBeCloseTo(
      gold.filter(({ updates }) => updates.length === 0).length / gold.length,
      3,
    );
    expect(silent.majority.operation).toEqual(silent.predictions.operation);
  });

  it.each([
    ["direction", ({ direction }) => (direction === "more" ? "less" : "more")],
    ["axis", ({ axis }) => (axis === "tension" ? "agency" : "tension")],
    ["thread", () => "Nobody"],
    ["ttl", ({ ttl }) => (ttl === "immediate" ? "few_turns" : "immediate")],
    ["expires_turn", () => 999],
  ])("gives no exact credit to an update with a false %s", async (field, falsify) => {
    const rows = gold.map((row) => ({
      ...row,
      updates: row.updates.map((update) => ({ ...update, [field]: falsify(update) })),
    }));
    const { exact, scores } = JSON.parse((await score(rows)).stdout);
    expect(exact.accuracy).toBeCloseTo(
      gold.filter(({ updates }) => updates.length === 0).length / gold.length,
      3,
    );
    for (const { label, f1 } of scores.predictions.exact.classes)
      if (label !== "no_update") expect(f1).toBeLessThan(0.05);
    expect(scores.predictions.all_three.accuracy).toBe(1);
  });

  it("gives effect to a sensible update that is not gold's, and none to a reversed or a blind one", async () => {
    const rule = (axis, direction) => ({
      target: "memory.preferences",
      operation: "add_or_increase_weight",
      axis,
      direction,
      scope: "all_scenes",
    });
    const scoreOf = async (updatesFor) =>
      JSON.parse(
        (await score(examples.map((row) => ({ example_id: row.example_id, updates: updatesFor(row) }))))
          .stdout,
      );
    const heeding =
      (way) =>
      ({ history }) => {
        const { stance } = interpret(history.at(-1).observed_feedback.explicit);
        return stance ? [rule(AXES[stance.axis], way * stance.sign > 0 ? "more" : "less")] : [];
      };
    const sensible = await scoreOf(heeding(1));
    expect(sensible.effect.value).toBeGreaterThan(0.5);
    expect(sensible.exact.macro_f1).toBeLessThan(0.5);
    expect((await scoreOf(heeding(-1))).effect.value).toBeLessThan(0);
    expect((await scoreOf(() => AXES.map((axis) => rule(axis, "more")))).effect.value).toBeLessThan(0);
  });

  it("scores a partial copy without effect, and says what it lacks", async () => {
    const cwd = fileWith("p.jsonl", JSON.stringify(gold[0]));
    await cliJson(["pull", release, "part", "--table", "state_updates"], { cwd });
    const { stdout } = await cli(["score", "part", "p.jsonl"], { cwd });
    expect(stdout).toMatch(/exact +0\.\d+[\s\S]*no `effect`: this partial copy needs more of .*trajectories/);
  });

  it("scores one example a trajectory, none of which holds another's answer", async () => {
    const single = readTable(release, "single_updates");
    expect(new Set(single.map(({ trajectory_id }) => trajectory_id)).size).toBe(80);
    expect(examples).toEqual(expect.arrayContaining(single));
    const result = JSON.parse((await score(gold, "--table", "single_updates")).stdout);
    expect(result).toMatchObject({ examples: 80, exact: { accuracy: 1 } });
  });

  it("scores only the listed examples, of which one that is not predicted is still wrong", async () => {
    const list = (text) => join(fileWith("ids.txt", text), "ids.txt");
    const ids = gold.slice(0, 4).map(({ example_id }) => example_id);
    const result = JSON.parse(
      (await score(gold.slice(1), "--only", list(`\ufeff${ids.join("\r\n")}\r\n`))).stdout,
    );
    expect(result).toMatchObject({
      examples: 4,
      exact: { accuracy: 0.75 },
      missing_ids: [ids[0]],
      unknown_ids: [],
    });
    expect((await score(gold, "--only", list("other"))).stderr).toContain("--only lists no example");
  });

  it("scores ratings, continuing, dwell and pairs in one file", async () => {
    const turns = readTable(release, "observations").flatMap(({ trajectory_id, events }) =>
      events.map(({ turn, observed_feedback: { explicit, implicit } }) => ({
        trajectory_id,
        turn,
        rating: [1, 2, 3, 4, 5].map((stars) => (stars === (explicit.rating ?? 3) ? 0.6 : 0.1)),
        continue_next: implicit.continue_next ? 0.8 : 0.2,
        dwell_time_sec: Math.E * implicit.dwell_time_sec,
      })),
    );
    const pairs = readTable(release, "preference_pairs").map(({ pair_id, chosen, rejected }, i) => ({
      pair_id,
      chosen: i === 0 ? rejected : chosen,
    }));
    const result = JSON.parse((await score([...turns, ...pairs])).stdout);
    expect(result.rating.predictions.nll).toBeCloseTo(-Math.log(0.6), 3);
    expect(result.rating.baseline.nll).toBeGreaterThan(1);
    expect(result.continue_next.predictions).toEqual({ nll: 0.2231, auc: 1 });
    expect(result.dwell.predictions).toEqual({ nll: null, rmse: 1 });
    expect(result.pairs.accuracy).toBeCloseTo(1 - 1 / pairs.length, 3);
  });

  it("scores just the turns of single_turns", async () => {
    const rows = readTable(release, "single_turns").map(({ trajectory_id, turn, observed_feedback }) => ({
      trajectory_id,
      turn,
      dwell_time_sec: observed_feedback.implicit.dwell_time_sec,
    }));
    const { dwell } = JSON.parse((await score(rows, "--table", "single_turns")).stdout);
    expect(dwell).toMatchObject({ turns: rows.length, missing: 0, predictions: { rmse: 0 } });
    expect(dwell.baseline.rmse).toBeGreaterThan(0);
  });

  it("scores the split that was predicted, and reports missing and unknown ids", async () => {
    const [dropped, ...rest] = gold.filter((_, i) => examples[i].split === "test");
    const result = JSON.parse((await score([...rest, { example_id: "made-up", updates: [] }])).stdout);
    expect(result).toMatchObject({
      splits: ["test"],
      missing_ids: [dropped.example_id],
      unknown_ids: ["made-up"],
    });
    expect(result.scores.predictions.target.accuracy).toBeCloseTo(rest.length / (rest.length + 1), 3);
  });

  it("counts a bad or repeated line as wrong, and fails only a file without a good one", async () => {
    const broken = { example_id: gold[1].example_id, updates: [{ target: "memory" }] };
    const result = JSON.parse(
      (await score([[{}], gold[0], broken, gold[0], "Sure!", ...gold.slice(2)])).stdout,
    );
    expect(result.bad_lines).toMatchObject({
      count: 4,
      first: [
        { line: 1 },
        { line: 3, message: expect.stringContaining("target") },
        { line: 4, message: expect.stringContaining("a second time") },
        { line: 5 },
      ],
    });
    expect(result.exact.accuracy).toBeCloseTo(1 - 2 / gold.length, 3);
    const { status, stdout } = await score([broken]);
    expect([status, JSON.parse(stdout).errors]).toMatchObject([1, [{ line: 1 }]]);
  });

  it("takes one JSON array, in which what is none or empty is left out", async () => {
    expect(gold.some(({ updates }) => updates.some(({ scope }) => scope === "none"))).toBe(true);
    const text = JSON.stringify(
      gold,
      (_, value) => (value === "none" || value === "" ? undefined : value),
      2,
    );
    const result = await cliJson(["score", release, "p.json"], { cwd: fileWith("p.json", `\ufeff${text}`) });
    expect(result).toMatchObject({ exact: { accuracy: 1 }, bad_lines: { count: 0 } });
  });
});
