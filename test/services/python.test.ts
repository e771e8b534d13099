// The Python package, as pip installs it from a clone. Its tests are in test/python/.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { closedLoop } from "../../api/closed-loop.ts";
import { STANCES } from "../../schemas/feedback.ts";
import { AXES } from "../../schemas/novels.ts";
import { program } from "../support/aws/programs.ts";
import { sharedBuild } from "../support/builds.ts";
import { cliJson, MAIN } from "../support/cli.ts";
import { SWEEP } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const { release } = (await sharedBuild("sample", [])).built;

/** The library's episode with a reader, and the actions that give it in Python. */
async function episodeOf(task, seed, act) {
  const loop = await closedLoop(release, { task, split: "train", readers: seed + 1 });
  const { start, offer } = loop.reset(seed);
  const [episode, actions] = [[{ start, offer }], []];
  while (!episode.at(-1).done) {
    const [action, answer] = act(episode.at(-1).offer, start);
    actions.push(action);
    episode.push(loop.step(answer));
  }
  return { seed, actions, episode };
}

function choose({ turn, candidates }) {
  const action = (5 * turn) % 8;
  return [action, { chapter_id: candidates[action % 4].chapter_id, recap: action >= 4 }];
}

function write({ turn }, { opening }) {
  const text = opening
    .split(/\s+/)
    .slice(60 * turn, 60 * turn + 120)
    .join(" ");
  return [text, { text }];
}

const tagsFor = (axis, sign) =>
  STANCES.filter((stance) => stance.axis === axis && stance.sign === sign).map(({ tag }) => tag);

it("passes the Python package's tests", async () => {
  const cwd = tempFolder();
  const expected = {
    choose: await episodeOf("choose", 7, choose),
    write: await episodeOf("write", 7, write),
    wishes: Object.fromEntries(AXES.map((name, axis) => [name, [tagsFor(axis, 1), tagsFor(axis, -1)]])),
  };
  writeFileSync(join(cwd, "expected.json"), JSON.stringify(expected));
  const env = {
    ...process.env,
    PYTHONPATH: join(cwd, "site-packages"),
    NOVEL_FEEDBACK: MAIN,
    RELEASE: release,
    EXPECTED: "expected.json",
    TOKENIZER: globSync(".tools/models/hub/**/*SmolLM2-135M*/**/tokenizer.json", { absolute: true })[0],
    // Inspect keeps its traces there.
    XDG_DATA_HOME: cwd,
    NODE_EXTRA_CA_CERTS: undefined,
    HF_HUB_OFFLINE: "1",
    OMP_NUM_THREADS: "1",
  };
  const python = (...args) => promisify(execFile)(program("recipes-python"), args, { cwd, env });
  await python("-m", "pip", "install", "--no-deps", "--target", env.PYTHONPATH, resolve("python"));
  const { stderr } = await python("-m", "unittest", "discover", "--buffer", "-s", resolve("test/python"));
  expect(stderr).toMatch(/^Ran [1-9]\d* tests.*\n\nOK/m);

  if (!SWEEP) return;
  await python(resolve("recipes/ppo.py"), release, "--steps", "100");
  const PATH = `${resolve(".tools/env/recipes/bin")}:${process.env.PATH}`;
  const args = ["evaluate", release, "--agent", resolve("recipes/ppo_agent.py"), "--readers", "2"];
  expect(await cliJson(args, { cwd, env: { ...env, PATH } })).toMatchObject({ readers: 2 });
}, 600_000);
