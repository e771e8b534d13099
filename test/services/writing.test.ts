// A real model behind llama.cpp writes a small release, which TRL then trains on.
import { execFile, spawn } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { program } from "../support/aws/programs.ts";
import { novelText, readTable, writeProject } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";
import { freePort } from "../support/minio.ts";
import { SWEEP, shortOrLong } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const MOBY_DICK = readFileSync("manifests/sample/moby-dick.txt", "utf8").slice(
  0,
  shortOrLong(120_000, undefined),
);
const MINUTES = 60_000;
let server = null;
const stopServer = () => server?.kill("SIGKILL");
afterAll(stopServer);

/** One thread, since another test file runs beside this one. */
async function serve() {
  const port = await freePort();
  const flags = `--host 127.0.0.1 --port ${port} -np 4 -c 4096 -t 1 -fa off -ctk f32 -ctv f32 --cache-ram 512`;
  server = spawn(program("llama-server"), ["-m", resolve(".tools/models/writer.gguf"), ...flags.split(" ")], {
    stdio: "ignore",
    env: { ...process.env, OMP_NUM_THREADS: "1" },
  });
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`llama-server ended with ${server.exitCode}`);
    await sleep(200);
  }
  const name = "HuggingFaceTB/SmolLM2-135M-Instruct";
  return { endpoint: `${origin}/v1`, name, license: { spdx: "Apache-2.0", publish: "text" } };
}

let [project, built] = [];

beforeAll(async () => {
  const model = await serve();
  // Only that a real server's verdicts are read is tested, so the writer will do as the judge.
  const judge = { ...model, name: "judge" };
  const sizes = { stories: 1, readers: 2, chapters: 1, candidates: 3, chapter_tokens: 32 };
  project = writeProject(
    {
      simulation: { trajectories: 40 },
      ...(SWEEP && { train: { epochs: 1, trial_readers: 0 } }),
      writing: { model, judge, ...sizes, levels: shortOrLong(["candidate"], ["candidate", "token"]) },
    },
    { "novels/a.txt": MOBY_DICK, "novels/b.txt": novelText(1) },
  );
  built = await project.build();
  stopServer();
}, 10 * MINUTES);

test("it writes prose, the server's log-probabilities and name are used, and the judge answers", async () => {
  const chapters = readTable(built.release, "written_chapters");
  expect(chapters).toHaveLength(shortOrLong(1, 3) * 2);
  for (const { text } of chapters) expect(text).toMatch(/\b(the|a|and|of|to|I)\b/i);
  const { contrasts, reward, models } = JSON.parse(readFileSync(join(built.release, "writing.json"), "utf8"));
  expect([reward, contrasts[0].control]).toEqual([shortOrLong("memory", "esus"), "likeliest"]);
  expect(models[0].served_by).toEqual([expect.stringMatching(/^[^/]+ \(\d+ parameters in \d+ bytes\)$/)]);
  const { treated } = contrasts[0].measures.coherence;
  expect(treated > 0 && treated < 1).toBe(true);
});

test.runIf(SWEEP)(
  "the server's tokens make a bias, and the release verifies against its answers",
  async () => {
    const traced = readTable(built.release, "written_chapters")
      .filter(({ condition }) => condition === "biased")
      .map(({ candidates }) => candidates[0].request_sha256);
    const requests = traced.map(
      (hash) => JSON.parse(readFileSync(join(project.store, `raw/answers/${hash}.json`), "utf8")).request,
    );
    expect(requests.some(({ logit_bias = {} }) => Object.keys(logit_bias).length > 3)).toBe(true);
    expect(await cliJson(["verify", "tiny@latest", "--raw", "--store", project.store])).toMatchObject({
      ok: true,
    });
  },
);

// In CI, writing/build.test.ts shows this with a scripted server.
test.runIf(SWEEP)("with the server stopped, the recorded answers give the same release", async () => {
  const store = tempFolder();
  cpSync(join(project.store, "raw"), join(store, "raw"), { recursive: true });
  expect(await cliJson(["build", project.manifest, "--store", store])).toMatchObject({
    release_digest: built.release_digest,
  });
});

test("TRL trains from the tables as they are, and what it has trained is scored", {
  timeout: 10 * MINUTES,
}, async () => {
  const folder = tempFolder();
  const env = {
    ...process.env,
    HF_HOME: resolve(".tools/models/hub"),
    HF_DATASETS_CACHE: join(folder, "cache"),
    HF_HUB_OFFLINE: "1",
    OMP_NUM_THREADS: "1",
  };
  const pairs = readTable(built.release, "dpo").filter(({ split }) => split === "train");
  const rowsOf = (name) => pairs.filter(({ prototype }) => prototype === name).length;
  const [{ prototype }] = pairs.toSorted((a, b) => rowsOf(b.prototype) - rowsOf(a.prototype));
  const lora = (method, batch) =>
    `lora.py ${method} --method ${method} --prototype ${prototype} --steps 1 --batch ${batch} --layers 2`;
  const all = { dpo: lora("dpo", 1), kto: lora("kto", 2), prefix: "user_prefix.py prefix --steps 2" };
  const names = shortOrLong(["dpo"], Object.keys(all));
  const compare = `compare.py ${names.join(" ")} --prototypes ${prototype} --split train --chapters 1`;
  const args = [
    resolve("test/services/run_recipes.py"),
    built.release,
    ...names.map((name) => all[name]),
    compare,
  ];
  const { stdout } = await promisify(execFile)(program("recipes-python"), args, { env, cwd: folder });
  const outputs = JSON.parse(stdout);
  for (const [at, method] of names.slice(0, 2).entries()) {
    expect(outputs[at]).toMatch(/'loss': '?\d/);
    expect(existsSync(join(folder, method, "adapter_model.safetensors"))).toBe(true);
  }
  const scores = outputs
    .at(-1)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(scores.map(({ method }) => method)).toEqual(["base", ...names, "text prompt"]);
  // Each adapter has moved the model.
  for (const { nll } of scores.slice(1, -1)) expect(nll).not.toBe(scores[0].nll);
});
