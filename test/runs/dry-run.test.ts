import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { filesUnder, novelText, sampleStore, source, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { startServer } from "../support/http-server.ts";
import { STAGE_NAMES } from "../support/pipeline.ts";

const countsOf = ({ tasks }, stages = STAGE_NAMES) =>
  stages.map((stage) => [stage, tasks[stage].run, tasks[stage].reused]);

test("max_cost refuses a dearer build before it writes anything, and is no part of a release", async () => {
  const project = writeProject();
  const { usd } = (await project.build("--dry-run")).cost;
  project.write({ max_cost: usd * 0.99 });
  const { status, stderr } = await cli(["build", project.manifest, "--store", project.store]);
  expect([status, filesUnder(project.store)]).toEqual([1, []]);
  expect(stderr).toContain(`would cost about $${usd.toFixed(4)} on AWS, above its max_cost`);
  project.write({ max_cost: usd });
  await project.build();
  project.write();
  expect(await project.build("--dry-run")).toMatchObject({ unchanged: true });
});

describe.concurrent("a dry run", () => {
  test("says what would be fetched, copied and skipped, and neither writes nor requests", async () => {
    const server = await startServer((_, response) => response.end());
    const url = `${server.origin}/b.txt`;
    const sources = [
      source("novels", [
        { url: `${url}?signature=secret`, sha256: "1".repeat(64), bytes: 5000 },
        { url: `${server.origin}/same-as-a.txt`, sha256: sha256(novelText()) },
        { path: "novels/a.txt" },
      ]),
      {
        id: "closed",
        access: "restricted",
        reason: "Needs an agreement.",
        files: [{ url: `${server.origin}/c` }],
      },
    ];
    const project = writeProject({ sources, simulation: { trajectories: 10_000_000 } });
    const result = await project.build("--dry-run");
    expect(result.files).toMatchObject([
      { action: "fetch", url, bytes: 5000 },
      { action: "reuse", name: "same-as-a.txt" },
      { action: "copy", name: "a.txt" },
    ]);
    expect(result.skipped).toEqual([
      { source: "closed", access: "restricted", reason: "Needs an agreement." },
    ]);
    expect(result.tasks).toMatchObject({ fetch: { run: 2, reused: 0 }, simulate: { run: 1000 } });
    expect(result.cost.usd).toBeGreaterThan(1);
    expect(JSON.stringify(result)).not.toContain("secret");
    expect([existsSync(project.store), server.requests]).toEqual([false, []]);
  });

  test("of a built sample finds everything reused, and then just what has expired", async () => {
    const { store, built } = await sampleStore();
    const before = filesUnder(store);
    const again = await cliJson(["build", "--store", store, "--dry-run"]);
    expect(again).toMatchObject({ version: "1.0.0", unchanged: true, cost: { storage: { bytes: 0 } } });
    const cached = STAGE_NAMES.slice(0, STAGE_NAMES.indexOf("seal"));
    expect(countsOf(again, cached)).toEqual(cached.map((stage) => [stage, 0, built.tasks[stage].run]));
    expect(filesUnder(store)).toEqual(before);

    rmSync(join(store, "derived/simulate"), { recursive: true });
    const { stdout } = await cli(["build", "--store", store, "--dry-run"]);
    expect(stdout).toMatch(
      /tabulate +0 +1\n +simulate +1 +0\n +train +~1 +0\n +evaluate +~1 +0\n +check +~1 +0\n/,
    );
    expect(stdout).toMatch(/Cost on AWS: about \$0\.\d+.*This assumes/s);
  });

  test("gives the counts of the build that follows, and foresees its refusal", async () => {
    const project = writeProject({ version: "1.0.0", evaluation: { readers: 5 } });
    await project.build();
    writeFileSync(join(project.folder, "novels/b.txt"), novelText(1));
    const foreseen = await project.build("--dry-run");
    project.write({ version: "2.0.0" });
    const stages = STAGE_NAMES.filter((stage) => stage !== "upload");
    expect(countsOf(foreseen, stages)).toEqual(countsOf(await project.build(), stages));
    expect(foreseen.tasks.parse).toMatchObject({ run: 1, reused: 1 });

    project.write({ version: "1.0.0" });
    await expect(project.build("--dry-run")).rejects.toThrow(
      "tiny@1.0.0 is already published, with other content",
    );
  });
});
