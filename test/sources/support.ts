import { readFileSync } from "node:fs";
import { sha256 } from "../../core/digest.ts";
import { keys } from "../../core/io/store/layout.ts";
import { ingestFile, inWorkspace } from "../../core/sources/ingest/in-process.ts";
import { inspectFile } from "../../core/sources/ingest/inspection.ts";
import { mergeSource, rowsOfSources } from "../../core/sources/ingest/merge.ts";

export const sample = (name) => readFileSync(`manifests/sample/${name}`, "utf8");

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export function rawFile(kind, content, { name = "file", settings = {} } = {}) {
  return { kind, name, settings, sha256: sha256(content), bytes: Buffer.byteLength(content) };
}

/** Serves `content` in chunks of the given size. */
export function readerOf(content, chunkBytes = 1 << 20) {
  return async function* (range) {
    const bytes = Buffer.from(content).subarray(range?.start, range?.end);
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  };
}

export async function inspect(kind, content, { partBytes, chunkBytes, ...about } = {}) {
  return inspectFile(rawFile(kind, content, about), readerOf(content, chunkBytes), { partBytes });
}

/** The problem that a file is refused with. */
export function problemOf(kind, content, options) {
  return inspect(kind, content, options).then(
    () => Promise.reject(new Error("the file was accepted")),
    (error) => error.problems?.[0] ?? Promise.reject(error),
  );
}

export async function storeRaw(store, kind, content, about) {
  const file = rawFile(kind, content, about);
  await store.write(keys.raw(file.sha256), content);
  return file;
}

/** Splits, parses and merges the files of one source. A file is its content, or [content, settings]. */
export async function mergedSource(store, source_id, kind, contents, options) {
  const files = [];
  for (const entry of contents) {
    const [content, settings] = Array.isArray(entry) ? entry : [entry];
    const file = await storeRaw(store, kind, content, { settings });
    const { layout, results } = await ingestFile(store, file, options);
    files.push({ ...file, layout, partials: results.map(({ partial }) => partial) });
  }
  const result = await inWorkspace(store, `merge/${source_id}/`, (workspace) =>
    mergeSource({ kind, files }, workspace),
  );
  return { source_id, kind, withText: true, ...result };
}

export async function priorsOf(store, sources) {
  const tables = { rating_priors: [], trope_priors: [] };
  for await (const { table, row } of rowsOfSources(store, sources)) tables[table].push(row);
  return { ratingPriors: tables.rating_priors, tropePriors: tables.trope_priors };
}
