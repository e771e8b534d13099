// The operator's part of a build: finding the files on this machine and putting them in raw/.
import { randomBytes } from "node:crypto";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { FileSettings, LogSettings } from "../../schemas/file-settings.ts";
import { isUsed, type ManifestFile, type UsedSource } from "../../schemas/manifest.ts";
import { isPersonal } from "../../schemas/personal.ts";
import type { Problem } from "../../schemas/problem.ts";
import type { RequestedFile } from "../../schemas/request.ts";
import { type Measure, measure } from "../digest.ts";
import { codeOf, Failure, messageOf, problemsOf } from "../errors.ts";
import { fileNameOf } from "../io/download/urls.ts";
import { type Mirror, readLocal } from "../io/mirror.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel } from "../io/store/objects.ts";
import { assertPinned, measureIntoRaw, putRaw } from "../io/store/raw.ts";
import type { Store } from "../io/store/store.ts";
import { inputsOf, type LocalInput } from "../manifest/folders.ts";
import type { LoadedManifest } from "../manifest/load.ts";
import { expandPath, pathsOf } from "../manifest/local-files.ts";
import { needsAgreement } from "../sources/ingest/agreement.ts";
import { KINDS_UNDER_AGREEMENT } from "../sources/kinds.ts";
import type { Code } from "./code.ts";
import { EarlySplit } from "./early-split.ts";
import { changedMeanwhile, type FoundFile } from "./found-file.ts";

const FILES_AT_ONCE = 8;

/** Sorts by time, and is a valid execution name. */
export function newRunId(dataset: string, now: Date, hex = randomBytes(3).toString("hex")): string {
  const time = now.toISOString().replace(/[-:.Z]/g, "");
  return `${time}-${dataset.replaceAll(".", "_").slice(0, 40)}-${hex.slice(0, 6)}`;
}

/**
 * Expands globs, hashes local files and looks in raw/ and the mirror. Only with `mayStore` can it write.
 * With `code` too, a file that it stores is split on the way.
 */
export async function findFiles(
  { manifest, folder }: LoadedManifest,
  store: Store,
  mirror: Mirror | undefined,
  mayStore: boolean,
  code?: Code,
): Promise<{ found: FoundFile[]; problems: Problem[] }> {
  const entries: ({ source: UsedSource; entry: ManifestFile; name: string } & Partial<LocalInput>)[] = [];
  const paths = pathsOf(manifest);
  for (const source of manifest.sources.filter(isUsed)) {
    const { kind, files } = source;
    for (const entry of files) {
      const local = entry.path
        ? await inputsOf(entry.path, { ...entry, kind }, (pattern) => expandPath(pattern, folder, paths))
        : [];
      const expanded =
        local.length > 0
          ? local
          : [{ name: entry.path ? basename(entry.path) : fileNameOf(entry.url ?? "") }];
      for (const file of expanded) entries.push({ source, entry, ...file, name: entry.name ?? file.name });
    }
  }
  const problems: Problem[] = [];
  const found = await inParallel(
    entries,
    async ({ source, entry, name, path, pack }): Promise<FoundFile[]> => {
      const source_id = source.id;
      const personal = isPersonal(source);
      const screened = source.access === "open" && KINDS_UNDER_AGREEMENT.includes(source.kind);
      const report = (error: unknown): void =>
        void problems.push(...problemsOf(error, { source: source_id, file: name }));
      const early = mayStore && !personal && !screened ? store : undefined;
      const settings = settingsOf(source, entry);
      const split = code && new EarlySplit(store, code, { kind: source.kind, name, settings });
      const pin = await pinOf(entry, path, early && { store: early, split }, pack).catch(report);
      if (!pin) return [];
      const file = { source_id, name, ...pin, url: entry.url, settings };
      // A personal file's copy is looked for later, in its source's own folder.
      const stored = !personal && (await store.size(keys.raw(pin.sha256))) !== undefined;
      const local = stored ? undefined : (path ?? (await mirror?.(pin)));
      if (screened && local && !(await screen(source, file, local).then(() => true, report))) return [];
      if (personal) return [{ file, stored, local, pack, personal: source }];
      if (stored || local || entry.url) return [{ file, stored, local, pack }];
      problems.push({
        code: "not_found",
        source: source_id,
        file: name,
        message: `neither ${entry.path} nor the mirror has it`,
      });
      return [];
    },
    FILES_AT_ONCE,
  );
  if (!found.flat().some(({ personal }) => personal)) return { found: found.flat(), problems };
  const { placePersonal } = await import("./personal-files.ts");
  return {
    found: await placePersonal(store, manifest.dataset, found.flat(), mayStore, problems, code),
    problems,
  };
}

/** Refuses what is only to be had under an agreement, while it can still be kept out of the store. */
async function screen({ kind }: UsedSource, found: RequestedFile, path: string): Promise<void> {
  const { splitOnly } = await import("../sources/ingest/in-process.ts");
  const file = { ...found, kind, bytes: (await stat(path)).size };
  const refusal = await needsAgreement(file, await splitOnly(file, (range) => readLocal(path, range)));
  if (refusal) throw refusal;
}

type Early = { store: Store; split?: EarlySplit };

async function pinOf(
  { sha256 = "", bytes }: ManifestFile,
  path: string | undefined,
  early: Early | undefined,
  pack: LocalInput["pack"],
): Promise<{ sha256: string; bytes?: number }> {
  if (path === undefined) return { sha256, bytes };
  const unpinned = sha256 === "" && bytes === undefined;
  const hashing = pack ? measure(pack()) : measureAtRest(path, unpinned ? early : undefined);
  const found = await hashing.catch((error: unknown) => {
    throw codeOf(error) && !(error instanceof Failure)
      ? new Failure("bad_input", `cannot be read: ${messageOf(error)}`)
      : error;
  });
  assertPinned({ sha256: sha256 || found.sha256, bytes }, found);
  return found;
}

/** With `early`, a large file goes into raw/ in the same pass, and no second reading would show a change. */
async function measureAtRest(path: string, early: Early | undefined): Promise<Measure> {
  const before = await stat(path);
  const found = await (early
    ? measureIntoRaw(
        early.store,
        before.size,
        readLocal(path),
        (all) => early.split?.through(all, before.size) ?? all,
      )
    : measure(readLocal(path)));
  const after = await stat(path);
  if (after.size !== before.size || after.mtimeMs !== before.mtimeMs) throw changedMeanwhile(path);
  await early?.split?.save(found);
  return found;
}

function settingsOf(
  source: UsedSource,
  { url, path, sha256, bytes, name, ...settings }: ManifestFile,
): FileSettings {
  return FileSettings.parse({ ...LogSettings.parse(source), ...settings });
}

/** Copies local and mirrored files into raw/, through the same check as a download. */
export async function storeLocalFiles(store: Store, found: FoundFile[], signal: AbortSignal): Promise<void> {
  const pending = new Map(
    found.flatMap(({ file, local, pack }) => (local ? [[file.sha256, { file, local, pack }] as const] : [])),
  );
  await inParallel(
    [...pending.values()],
    ({ file, local, pack }) =>
      putRaw(store, file, pack?.() ?? readLocal(local, undefined, signal)).catch((error: unknown) => {
        signal.throwIfAborted();
        // Pinned or not, it had this hash a moment ago.
        const changed = error instanceof Failure && error.code === "checksum_mismatch";
        throw new Failure(
          problemsOf(changed ? changedMeanwhile(local) : error, { source: file.source_id, file: file.name }),
        );
      }),
    FILES_AT_ONCE,
  );
}
