import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { sha256 } from "../../core/digest.ts";
import { fetchRaw } from "../../core/io/download/fetch-raw.ts";
import { keys } from "../../core/io/store/layout.ts";
import { collect, listAll } from "../../core/io/store/objects.ts";
import { tempFolder, tempStore } from "../support/temp.ts";

export const PAGE = "<!DOCTYPE html>\n<html><body>Checking your browser</body></html>";
export const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`;

/** Notes each wait instead of making it. */
export function quickTiming(stallMs = 20_000) {
  const waits = [];
  return { waits, stallMs, sleep: async (ms) => void waits.push(ms) };
}

export function pinOf(file) {
  return { sha256: sha256(file), bytes: file.length };
}

/** One call of a build's fetch task. */
export function fetchOnce(store, input, { timing = quickTiming(), timeLeft = () => 900_000 } = {}) {
  return fetchRaw(store, { forbidden: [], ...input }, timeLeft, timing);
}

/** The digest of what a build stores for a URL that is pinned to `file`. */
export async function fetched(url, file, { timing, ...input } = {}) {
  const store = tempStore();
  await fetchOnce(store, { url, ...pinOf(file), ...input }, { timing });
  return pinOf(await collect(store.read(keys.raw(sha256(file)))));
}

export async function keysIn(store, prefix) {
  return (await listAll(store, prefix)).map(({ key }) => key);
}

export async function stagedBytes(store, file) {
  return (await listAll(store, keys.staged(sha256(file)))).reduce((sum, { bytes }) => sum + bytes, 0);
}

export function openSource(id, files) {
  const license = { spdx: "CC0-1.0", class: "public_domain", publish: "text" };
  return { id, kind: "novel_text", access: "open", license, files };
}

/** Writes a manifest in a folder of its own, and gives its path. */
export function writeManifest(sources) {
  const path = join(tempFolder(), "manifest.yaml");
  writeFileSync(path, stringify({ dataset: "test", seed: 1, simulation: { trajectories: 5 }, sources }));
  return path;
}
