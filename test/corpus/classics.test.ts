import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { publicManifest, readTable } from "../support/builds.ts";
import { classicsBuild } from "../support/classics.ts";
import { cli, cliJson } from "../support/cli.ts";
import { CORPUS } from "../support/corpus.ts";
import { startMinio } from "../support/minio.ts";
import { SWEEP } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const MANIFEST = "manifests/classics.yaml";
const { store, built } = await classicsBuild();
const read = (path) => JSON.parse(readFileSync(join(built.release, path), "utf8"));
const digests = ({ content_digest, release_digest }) => ({ content_digest, release_digest });

it("pins every file of the corpus's catalogue", () => {
  const rows = readFileSync(join(CORPUS, "catalog.tsv"), "utf8").trimEnd().split("\n").slice(1);
  const pinned = publicManifest(built.release).sources.flatMap(({ files }) =>
    files.map(({ url, sha256 }) => `${url}\t${sha256}`),
  );
  expect(pinned.sort()).toEqual(rows.map((row) => row.split("\t").slice(3, 5).join("\t")).sort());
});

it("publishes a leaderboard on which the full agent's gain is partly personal", () => {
  const full = read("leaderboard.json").agents.find(
    ({ name, planner }) => name === "full-state-update" && planner,
  );
  expect(full.personal_ndstg_interval[0]).toBeGreaterThan(0);
});

it.runIf(SWEEP)("passes the closed loop's checks", () => {
  expect(read("quality.json").checks.slice(13, 16)).toMatchObject(
    [14, 15, 16].map((id) => ({ id, status: "pass" })),
  );
});

it("sets simulated readers beside the people who rated its novels, and fits taste on other people", () => {
  const reality = read("reality.json");
  expect(reality.matched_novels).toBeGreaterThanOrEqual(79);
  expect(reality.compared.people).toBeLessThan(0.6 * reality.people);
  expect(reality.fitted.map(({ name }) => name)).toEqual([
    "rating_bias_sd",
    "taste_weight",
    "novel_noise_sd",
  ]);
  expect(Math.abs(reality.variance.person.simulated - reality.variance.person.people)).toBeLessThan(0.05);
  expect(reality.taste_gain.people).toBeGreaterThan(reality.taste_gain.shuffled_range[1]);
});

it.runIf(SWEEP)(
  "trains a reader that beats running means, is calibrated and depends on who is reading",
  {
    timeout: 600_000,
  },
  async () => {
    const out = join(tempFolder(), "model");
    await cliJson(["train", built.release, "--out", out, "--epochs", "4"]);
    const { rating_lead, calibration, collapse } = JSON.parse(
      readFileSync(join(out, "metrics.json"), "utf8"),
    );
    expect(rating_lead.running_means.interval[0]).toBeGreaterThan(0);
    expect(calibration.esus.rating.ece).toBeLessThan(0.02);
    expect(collapse.esus.share_of_gain).toBeGreaterThan(0.5);
  },
);

it("has a work for each novel, no author in two splits, and 15 test novels or more", () => {
  const novels = readTable(built.release, "novels");
  const distinct = (keyOf) => new Set(novels.filter(({ author }) => author).map(keyOf)).size;
  expect(new Set(novels.map(({ work_id }) => work_id)).size).toBe(novels.length);
  expect(distinct(({ author, split }) => author + split)).toBe(distinct(({ author }) => author));
  expect(novels.filter(({ split }) => split === "test").length).toBeGreaterThanOrEqual(15);
});

// In CI, evaluation/commands.test.ts shows this of a small build.
it.runIf(SWEEP)(
  "gives memory-only its score on the test split when it plays as an outside program",
  async () => {
    const { agents } = read("leaderboard.json");
    const { slices } = agents.find(({ name, planner }) => name === "memory-only" && !planner);
    const { name, ...listed } = slices.find((slice) => slice.name === "test");
    const args = ["evaluate", built.release, "--agent", resolve("dist/cli/memory-only.js")];
    expect(await cliJson(args, { cwd: tempFolder() })).toMatchObject(listed);
  },
);

const statusesIn = async (cwd) => [
  (await cli(["verify", cwd])).status,
  spawnSync("sha256sum", ["-c", "--strict", "SHA256SUMS"], { cwd }).status,
];

it("passes verify and sha256sum", async () => {
  const manifest = publicManifest(built.release);
  expect(manifest.novel_count).toBeGreaterThan(100);
  expect(manifest.trajectory_count).toBeGreaterThanOrEqual(1000);
  expect(await statusesIn(built.release)).toEqual([0, 0]);
});

// In CI, audit/verify.test.ts shows this of a small build.
it.runIf(SWEEP)("fails both after one byte changes", async () => {
  const cwd = join(tempFolder(), "release");
  cpSync(built.release, cwd, { recursive: true });
  const path = join(cwd, publicManifest(cwd).files.at(-1).path);
  const bytes = readFileSync(path);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(path, bytes);
  expect(await statusesIn(cwd)).toEqual([1, 1]);
});

// In CI, services/aws.test.ts shows this of the sample.
it.runIf(SWEEP)(
  "has the same digests with one worker, on MinIO and on Node 24",
  async () => {
    const minio = await startMinio();
    onTestFinished(minio.stop);
    const args = [
      "build",
      MANIFEST,
      "--mirror",
      CORPUS,
      "--workers",
      "1",
      "--store",
      `s3://${await minio.createBucket()}/x`,
    ];
    const node = existsSync(".tools/bin/node24") ? ".tools/bin/node24" : "node24";
    expect(digests(await cliJson(args, { env: minio.env, node }))).toEqual(digests(built));
  },
  400_000,
);

// In CI, cli/build.test.ts shows this of a small build.
it.runIf(SWEEP)(
  "keeps its version when built again, and takes a new one with a licence corrected",
  async () => {
    const copy = join(tempFolder(), "store");
    cpSync(store, copy, { recursive: true });
    const again = await cliJson(["build", MANIFEST, "--store", copy, "--mirror", CORPUS]);
    expect(again).toMatchObject({ version: built.version, ...digests(built) });
    expect([again.tasks.fetch.run, again.tasks.parse.run, again.tasks.simulate.run]).toEqual([0, 0, 0]);

    const corrected = join(tempFolder(), "classics.yaml");
    writeFileSync(corrected, readFileSync(MANIFEST, "utf8").replace("spdx: NOASSERTION", "spdx: CC-BY-4.0"));
    const next = await cliJson(["build", corrected, "--store", copy, "--mirror", CORPUS]);
    expect(next).toMatchObject({ version: "1.1.0", content_digest: built.content_digest });
  },
);
