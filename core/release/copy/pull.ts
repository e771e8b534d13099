import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import {
  CARD_OVERRIDE_FILE,
  PARTIAL_FILE,
  PULLING_FOLDER,
  type Selection,
  SIGNATURES_FOLDER,
} from "../../../schemas/copies.ts";
import { MANIFEST_FILE, type ReleaseFile, SUMS_FILE, type TableFile } from "../../../schemas/release.ts";
import { Failure } from "../../errors.ts";
import { inParallel } from "../../io/store/objects.ts";
import { describeDocument } from "../documents.ts";
import { PROVENANCE_FILE } from "../provenance.ts";
import type { Listed } from "../read/folders.ts";
import { locateByPath } from "../read/locate.ts";
import { assertNotWithdrawn, type Release } from "../read/open.ts";
import { CARD_FILE, isSelected, partialDocuments, selectionOf } from "../read/partial.ts";
import { listedFiles } from "../read/public-manifest.ts";
import { envelopeText, isEnvelopePath, readSignatures, wraps } from "../sign/signatures.ts";
import { type Choice, chooseFiles } from "./choose.ts";
import { inspectDestination, occupied, writingTo } from "./destination.ts";
import { isInPlace, moveInto, pullFile, unfinishedPath } from "./pull-file.ts";

export type PullOptions = Choice & { onProgress?(done: number, total: number): void };

export type Pulled = {
  folder: string;
  /** What the copy holds; null if it is the whole release. */
  partial: Selection | null;
  files: number;
  bytes: number;
  /** Files that an earlier pull had brought already. */
  files_kept: number;
  signatures: string[];
  /** The addresses of envelopes that are damaged or are for other content. */
  signatures_refused: string[];
};

const FILES_AT_ONCE = 6;

/** Makes `dir` a checked copy, or adds to one. Until all is in place it has no manifest, and so is no release. */
export async function pullRelease(release: Release, dir: string, options: PullOptions = {}): Promise<Pulled> {
  assertNotWithdrawn(release);
  const chosen = chooseFiles(release, options);
  const present = await inspectDestination(release, dir);
  await assertSameRelease(release, dir, present);
  const tables = withBegunSplits(release, chosen, present);
  const partial = tables.length < release.manifest.files.length ? selectionOf(tables) : null;
  if (partial && (await locateByPath(dir)).home) {
    throw new Failure("bad_call", `${dir} lies in a store's releases/, where only whole releases go`);
  }
  // These two come first: they are the publisher's word on the manifest, which every other check trusts.
  const derived = Object.values(release.derived).map(describeDocument);
  const listed = [...release.manifest.documents, ...tables];

  return writingTo(dir, async () => {
    const heldBack = await holdBackManifest(release, dir);
    const kept = (await pullFiles(release, derived, dir)) + (await pullFiles(release, listed, dir, options));
    const signatures = await pullSignatures(release, dir);
    await markCopy(release, dir, partial && tables);
    await moveInto(heldBack, join(dir, MANIFEST_FILE));
    await rm(join(dir, PULLING_FOLDER), { recursive: true });
    const files = [...derived, ...listed];
    const bytes = files.reduce((sum, file) => sum + file.bytes, release.manifestBytes.length);
    return { folder: resolve(dir), partial, files: files.length + 1, bytes, files_kept: kept, ...signatures };
  });
}

/** Only an empty folder will do, or one that holds this release or an unfinished pull of it. */
async function assertSameRelease(release: Release, dir: string, present: Listed[]): Promise<void> {
  const special = present.find(({ regular }) => !regular);
  if (special) throw occupied(dir, `${special.path}, which is a link or another special file`);
  const paths = present.map(({ path }) => path).filter((path) => !path.startsWith(PULLING_FOLDER));
  if (paths.length === 0) return;
  const read = (path: string): Promise<Buffer | undefined> =>
    readFile(join(dir, path)).catch(() => undefined);
  const theirs = (await read(MANIFEST_FILE)) ?? (await read(PULLING_FOLDER + MANIFEST_FILE));
  if (!theirs) throw occupied(dir, `other files, such as ${paths[0]}`);
  if (!theirs.equals(release.manifestBytes)) throw occupied(dir, `a release other than this ${release.name}`);
  const ours = new Set([
    ...listedFiles(release.manifest).map(({ path }) => path),
    ...[MANIFEST_FILE, SUMS_FILE, PROVENANCE_FILE, PARTIAL_FILE, CARD_OVERRIDE_FILE],
  ]);
  const stranger = paths.find((path) => !ours.has(path) && !isEnvelopePath(path));
  if (stranger) throw occupied(dir, `${stranger}, which is no file of ${release.name}`);
}

/** A second pull adds to the first, and a split is never left half there. */
function withBegunSplits({ manifest }: Release, chosen: TableFile[], present: Listed[]): TableFile[] {
  const paths = new Set([...chosen, ...present].map(({ path }) => path));
  const selection = selectionOf(manifest.files.filter(({ path }) => paths.has(path)));
  return manifest.files.filter((file) => isSelected(selection, file));
}

async function holdBackManifest({ manifestBytes }: Release, dir: string): Promise<string> {
  const path = PULLING_FOLDER + MANIFEST_FILE;
  await mkdir(join(dir, PULLING_FOLDER), { recursive: true });
  await place(dir, path, manifestBytes);
  await rm(join(dir, MANIFEST_FILE), { force: true });
  return join(dir, path);
}

/** Gives the number that were in place already. */
async function pullFiles(
  release: Release,
  files: ReleaseFile[],
  dir: string,
  options: PullOptions = {},
): Promise<number> {
  let [done, kept] = [0, 0];
  const bring = async (file: ReleaseFile): Promise<void> => {
    if (await isInPlace(dir, file)) kept++;
    else await pullFile(release, file, dir);
    options.onProgress?.(++done, files.length);
  };
  const begun: Promise<void>[] = [];
  // After a failure the caller may remove the folder, so nothing must still be writing to it.
  await inParallel(files, (file) => begun[begun.push(bring(file)) - 1], FILES_AT_ONCE).finally(() =>
    Promise.allSettled(begun),
  );
  return kept;
}

async function pullSignatures(
  release: Release,
  dir: string,
): Promise<Pick<Pulled, "signatures" | "signatures_refused">> {
  const [signatures, signatures_refused]: string[][] = [[], []];
  for (const { name, address, envelope } of await readSignatures(release)) {
    const path = SIGNATURES_FOLDER + name;
    if (envelope && isEnvelopePath(path) && wraps(envelope, release.derived.provenance.text)) {
      await place(dir, path, envelopeText(envelope));
      signatures.push(resolve(dir, path));
    } else signatures_refused.push(address);
  }
  return { signatures, signatures_refused };
}

/** `held` is null for a whole copy, which may have been a partial one before. */
async function markCopy({ manifest }: Release, dir: string, held: TableFile[] | null): Promise<void> {
  for (const path of [PARTIAL_FILE, CARD_OVERRIDE_FILE]) await rm(join(dir, path), { force: true });
  if (!held) return;
  const card = await readFile(join(dir, CARD_FILE), "utf8").catch(() => undefined);
  for (const { path, text } of partialDocuments(manifest, held, card)) await place(dir, path, text);
}

async function place(dir: string, path: string, content: string | Buffer): Promise<void> {
  await writeFile(unfinishedPath(dir, path), content);
  await moveInto(unfinishedPath(dir, path), join(dir, path));
}
