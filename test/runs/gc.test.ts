import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { FolderStore } from "../../core/io/store/folder.ts";
import { keys } from "../../core/io/store/layout.ts";
import { startHeartbeat } from "../../core/runs/heartbeat.ts";
import { filesUnder, novelText, source, writeProject } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";

it("removes what only older builds used, and nothing that a kept or running build uses", async () => {
  const ratings = source("ratings", [{ path: "ratings.csv" }], { kind: "goodreads" });
  const project = writeProject(
    { max_quarantined: 0.5, sources: [source("novels", [{ path: "novels/a.txt" }]), ratings] },
    { "ratings.csv": "user_id,book_id,rating\n1,1,5\n2,1,9\n", "novels/b.txt": novelText(1) },
  );
  const old = await project.build();
  project.write({ sources: [source("novels", [{ path: "novels/b.txt" }])] });
  const latest = await project.build();
  const strays = [`${keys.scratch}${"0".repeat(36)}.unfinished`, `${keys.staged("0".repeat(64))}piece`];
  const foreign = [`${keys.scratch}notes.txt`, "processed/parse/mine/a.csv"];
  for (const path of [...strays, ...foreign].map((key) => join(project.store, key))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "x");
    utimesSync(path, 0, 0);
  }
  const gc = (...flags) => cliJson(["gc", "--store", project.store, ...flags]);
  const before = filesUnder(project.store);
  expect(before.some((key) => key.startsWith("quarantine/"))).toBe(true);

  const planned = await gc("--dry-run");
  expect(filesUnder(project.store)).toEqual(before);
  expect(await gc("--keep", "2", "--dry-run")).toMatchObject({ removed_results: strays.length });

  // A build that has only begun may reuse any result.
  const store = new FolderStore(project.store);
  const request = JSON.parse(readFileSync(store.address(keys.request(old.run)), "utf8"));
  await store.write(
    keys.request("0-begun"),
    JSON.stringify({ ...request, run: "0-begun", driver: undefined }),
  );
  const endHeartbeat = await startHeartbeat(store, "0-begun", () => undefined);
  expect(await gc()).toMatchObject({ running_runs: ["0-begun"], removed_results: 0 });
  await endHeartbeat();
  rmSync(store.address(keys.run("0-begun")), { recursive: true, force: true });

  expect(await gc()).toMatchObject({ kept_runs: [latest.run], removed_bytes: planned.removed_bytes });
  const after = filesUnder(project.store);
  expect(after).toEqual(expect.arrayContaining(foreign));
  const removed = before.filter((key) => !after.includes(key));
  expect(new Set(removed.map((key) => key.split("/")[0]))).toEqual(new Set(["processed", "derived", "tmp"]));
  expect(after.filter((key) => /^derived\/simulate\/.*_done/.test(key))).toHaveLength(1);
  const { tasks } = await project.build();
  expect([tasks.fetch, tasks.parse, tasks.calibrate, tasks.simulate]).toEqual(
    Array(4).fill({ run: 0, reused: 1 }),
  );
});
