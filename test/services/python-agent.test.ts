import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, it } from "vitest";
import { program } from "../support/aws/programs.ts";
import { sampleStore } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";

it("evaluates the Python example on a release without a leaderboard", async () => {
  const { release } = await sampleStore();
  const args = ["evaluate", release, "--agent", resolve("examples/agent.py"), "--readers", "20"];
  const { readers, metrics, baselines, ndstg } = await cliJson(args, { cwd: tempFolder() });
  expect(readers).toBe(20);
  expect(metrics.recap_rate.value).toBeGreaterThan(0);
  expect(ndstg).toBeLessThan(baselines.find(({ name }) => name === "oracle").ndstg);
});

it("gives the sample's release_digest by the manual's recipe", async () => {
  const { release, built } = await sampleStore();
  const [, recipe] = /```python\n(import hashlib.*?)```/s.exec(readFileSync("docs/audit.md", "utf8"));
  const printed = execFileSync(program("python"), ["-c", recipe], { cwd: release, encoding: "utf8" });
  expect(printed.trim()).toBe(built.release_digest);
});
