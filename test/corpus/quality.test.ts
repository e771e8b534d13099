import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { Quality } from "../../schemas/quality.ts";
import { readTable } from "../support/builds.ts";
import { classicsBuild } from "../support/classics.ts";
import { cliJson } from "../support/cli.ts";
import { CORPUS } from "../support/corpus.ts";
import { SWEEP, shortOrLong } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const folder = tempFolder();

const shared = await classicsBuild();
const { release } = shared.built;
const checksOf = (release) =>
  Quality.parse(JSON.parse(readFileSync(join(release, "quality.json"), "utf8"))).checks;

// In the long form, a copy of the shared store, so that the novels are not parsed again.
const store = join(folder, "store");
if (SWEEP) cpSync(shared.store, store, { recursive: true });

/** Builds the classics with other simulation settings: in the short form, a few of their novels. */
async function build(dataset, simulation) {
  const { evaluation, version, ...classics } = parse(readFileSync("manifests/classics.yaml", "utf8"));
  const [novels] = classics.sources;
  if (!SWEEP) classics.sources = [{ ...novels, files: novels.files.slice(0, 10) }];
  const manifest = join(folder, `${dataset}.yaml`);
  writeFileSync(manifest, stringify({ ...classics, dataset, simulation }, { aliasDuplicateObjects: false }));
  const { release } = await cliJson(["build", manifest, "--mirror", CORPUS, "--store", store]);
  return { release, checks: checksOf(release) };
}

it.runIf(SWEEP)("passes every check but the closed loop's with 10,000 panel readers", async () => {
  const { checks } = await build("panel", { trajectories: 10_000 });
  expect(checks.filter(({ status }) => status !== "pass").map(({ id }) => id)).toEqual([14, 15, 16]);
});

it("fails no check as it is shipped", () => {
  expect(checksOf(release).filter(({ status }) => status === "fail")).toEqual([]);
});

// In CI, simulation/rows.test.ts shows this of a made-up library.
it.runIf(SWEEP)("has 100 first readers who make a smaller build", async () => {
  const few = readTable((await build("few", { trajectories: 100 })).release, "trajectories");
  const byId = new Map(readTable(release, "trajectories").map((row) => [row.trajectory_id, row]));
  expect(few).toHaveLength(100);
  expect(few.map((row) => byId.get(row.trajectory_id))).toEqual(few);
});

it("loses wild readers after the first chapter", async () => {
  const { checks } = await build("wild", { trajectories: shortOrLong(500, 2000), regime: "wild" });
  expect(checks.find(({ id }) => id === 12).parts[1].status).toBe("pass");
});
