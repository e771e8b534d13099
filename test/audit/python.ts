import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "vitest";
import { program } from "../support/aws/programs.ts";
import { publicManifest } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";

/** Runs Python offline, with Hugging Face's cache in `home`, and gives the JSON that it prints. */
export async function python(args, home = tempFolder(), more = {}) {
  const env = { ...process.env, HF_HOME: home, HF_HUB_OFFLINE: "1", HF_DATASETS_OFFLINE: "1", ...more };
  return JSON.parse((await promisify(execFile)(program("python"), args, { env })).stdout);
}

/** Exports a release to Parquet, expects every row to equal its JSON line, and gives the columns' types. */
export async function expectEqualParquet(release) {
  const dir = tempFolder();
  await cliJson(["export", release, dir, "--format", "parquet"]);
  const { equal, types } = await python(["test/audit/compare_export.py", release, dir]);
  const rows = {};
  for (const file of publicManifest(release).files) rows[file.table] = (rows[file.table] ?? 0) + file.rows;
  expect(equal).toEqual(rows);
  return types;
}
