import { cpSync, realpathSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { tempFolder } from "./temp.ts";

const SOURCES = ["api", "cli", "core", "functions", "manifests", "schemas", "scripts", "stacks"];
const FILES = ["package.json", "tsconfig.json", "sst.config.ts"];

/** A copy of the source with no dist/, so that bundling it does not pull dist/ from under other tests. */
export function checkOut() {
  const root = realpathSync(tempFolder());
  for (const path of [...SOURCES, ...FILES]) cpSync(path, join(root, path), { recursive: true });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));
  return root;
}
