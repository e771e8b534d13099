import { readFileSync } from "node:fs";
import { digestOf, sha256 } from "../digest.ts";

export const BUNDLE_LIST = "bundles.json";

/** Written beside the handler bundles. */
export type BundleList = {
  /** For each function: the digest of every source file that it can load, and the bundles that hold them. */
  functions: Record<string, { sources: string; files: string[] }>;
  /** The SHA-256 of each bundle as it was written. */
  files: Record<string, string>;
};

export type Code = {
  /** Covers every handler. A run's tasks must all come from one version. */
  version: string;
  /** Covers one handler, so that a change to one stage leaves the others' results in use. */
  functions: Record<string, string>;
};

/**
 * Handlers share bundles, and a new handler makes the bundler cut them anew. So a function is known by its
 * sources, and by those of its bundles that were edited afterwards, so that no edit goes unnoticed.
 */
export function readCode(folder: URL): Code {
  const list: BundleList = JSON.parse(readFileSync(new URL(BUNDLE_LIST, folder), "utf8"));
  const now = new Map(
    Object.keys(list.files).map((file) => [file, sha256(readFileSync(new URL(file, folder)))]),
  );
  const functions: Code["functions"] = {};
  for (const [name, { sources, files }] of Object.entries(list.functions)) {
    const edited = files.filter((file) => now.get(file) !== list.files[file]);
    functions[name] = digestOf([sources, edited.map((file) => now.get(file))]);
  }
  return { version: digestOf(functions), functions };
}
