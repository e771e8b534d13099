import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diffReleases } from "../../core/audit/diff.ts";
import { pullRelease } from "../../core/release/copy/pull.ts";
import { filesUnder, readTable } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";
import { findingsOf, loneCopy, open, reseal, serveFolder, shelf, shelfProject, snapshot } from "./support.ts";

const REASON = "A rights holder asked.";

test("a withdrawn version is marked under every name, and `exclude` builds its successor", async () => {
  const [{ store, release }, copy] = [shelf(), loneCopy()];
  const { origin } = await serveFolder(join(store, "releases"));
  const before = snapshot(release);
  expect(await cliJson(["withdraw", release, "--reason", REASON])).toMatchObject({
    already: false,
    latest: null,
  });
  const again = await cliJson(["withdraw", "tiny@1.0.0", "--store", store, "--reason", "Another."]);
  expect(again).toMatchObject({ already: true, withdrawal: { reason: REASON } });
  expect(snapshot(release)).toEqual(before);

  for (const name of [release, `${origin}/tiny/1.0.0`]) {
    expect(await findingsOf(name)).toEqual({ withdrawal: expect.stringContaining(REASON) });
    const dir = tempFolder();
    await expect(pullRelease(await open(name), dir)).rejects.toThrow(REASON);
    expect(filesUnder(dir)).toEqual([]);
  }
  expect(await cli(["verify", copy, "--store", store])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("WITHDRAWN"),
  });
  await expect(open("tiny@latest", store)).rejects.toThrow(/every version of tiny was withdrawn/);

  const [project, [{ novel_id, title }]] = [shelfProject(), readTable(release, "novels")];
  cpSync(store, project.store, { recursive: true });
  project.write({ exclude: [novel_id] });
  expect(await project.build()).toMatchObject({ version: "1.1.0" });
  const diff = await cli(["diff", "tiny@1.0.0", "tiny@latest", "--store", project.store]);
  expect(diff.stderr).toContain(REASON);
  for (const line of [
    `exclude: [] -> ["${novel_id}"]`,
    "novel_count: 14 -> 13",
    `Novels removed\n  ${novel_id}  ${title}`,
  ]) {
    expect(diff.stdout).toContain(line);
  }

  rmSync(join(project.store, "releases/tiny/1.0.0"), { recursive: true });
  await expect(open("tiny@1.0.0", project.store)).rejects.toThrow(/was withdrawn.*its files are gone/);
  const web = await serveFolder(join(project.store, "releases"));
  const listed = await cli(["list", "--store", project.store]);
  expect(listed.stdout).toMatch(
    /tiny@1.0.0 .* withdrawn on .*: A rights holder asked.\ntiny@1.1.0 .* latest\n/,
  );
  expect((await cli(["list", `${web.origin}/tiny`])).stdout).toBe(listed.stdout);
});

test("withdraw refuses an empty reason, a version that is not there and a lone copy", async () => {
  const { store } = shelf();
  const withdraw = (name, reason) => cli(["withdraw", name, "--store", store, "--reason", reason]);
  const results = await Promise.all([
    withdraw("tiny@1.0.0", " "),
    withdraw("tiny@2.0.0", REASON),
    withdraw(loneCopy(), REASON),
  ]);
  expect(results.map(({ status }) => status)).toEqual([2, 1, 2]);
  expect(filesUnder(join(store, "releases/tiny/withdrawals"))).toEqual([]);
});

test("diff keeps sources, licences and parameters apart", async () => {
  const [a, b] = [loneCopy(), loneCopy()];
  expect(await diffReleases(await open(a), await open(b))).toMatchObject({
    same_release: true,
    sources: [],
    changed: [],
  });
  reseal(b, ({ sources, parameters }) => {
    sources[0].license.spdx = "MIT";
    sources[0].files[0].bytes = 1;
    sources.pop();
    parameters.seed = 2;
  });
  expect(await diffReleases(await open(a), await open(b))).toMatchObject({
    same_release: false,
    same_content: true,
    sources: [
      { path: "novels.files[a.txt].bytes", to: 1 },
      { path: "closed", to: undefined },
    ],
    licenses: [{ path: "novels.spdx", from: "CC0-1.0", to: "MIT" }],
    parameters: [{ path: "seed", from: 1, to: 2 }],
    counts: [],
  });
});
