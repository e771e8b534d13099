import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { MANIFEST_FILE, PublicManifest, ReleasePath } from "../../../schemas/release.ts";
import { compareText, measure, sha256 } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import type { CheckedStore } from "../../io/store/checked.ts";
import { keys } from "../../io/store/layout.ts";
import { collect, inParallel, listAll, readJson } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import { isPublished, refreshIndex } from "../../release/catalog.ts";
import type { AnyDocument } from "../../release/documents.ts";
import { derivedDocuments, describeDocument } from "../../release/documents.ts";
import { doubtedBooks } from "../../report/attention/doubts.ts";
import { isDoubt } from "../../report/concerns.ts";
import { readBooks } from "../../report/samples/books.ts";
import type { Tables } from "../../report/samples/scan.ts";
import { taskOf } from "../task.ts";

export const CommitInput = z.object({
  /** Its `documents` are still only the stages' results, which `results` locates. */
  manifest: PublicManifest,
  results: z.array(z.object({ path: ReleasePath, output: Output })),
});
export type CommitInput = z.infer<typeof CommitInput>;

export const task = taskOf(CommitInput, async (input, { store }) => {
  const { dataset, version } = input.manifest;
  if (await isPublished(store, dataset, version)) await assertWhole(store, dataset, version);
  else await publish(store, input);
  // Also for a published version: the build that published it may have died just before this.
  await refreshIndex(store, dataset);
  return { doubtful_files: await doubtfulFiles(store, input.manifest) };
});

async function doubtfulFiles(store: Store, manifest: PublicManifest): Promise<number> {
  const folder = keys.release(manifest.dataset, manifest.version);
  const tables: Tables = { manifest, read: (path) => store.read(folder + path) };
  const booksOf = await readBooks(tables, (_, { notes = [] }) => notes.some(isDoubt));
  return new Set(doubtedBooks(manifest.sources, booksOf).map(({ file }) => file)).size;
}

async function publish(store: CheckedStore, { manifest, results }: CommitInput): Promise<void> {
  // The charting library is slow to load, and an unchanged rebuild never needs it.
  const { renderDocuments } = await import("../../report/documents.ts");
  const folder = keys.release(manifest.dataset, manifest.version);
  store.expect(manifest.files.map(({ path, sha256 }) => ({ key: folder + path, sha256 })));
  const read = await inParallel(results, async ({ path, output }) => ({
    path,
    text: await collect(store.read(output.key)),
  }));
  const isJson = ({ path }: AnyDocument): boolean => path.endsWith(".json");
  const documents = await renderDocuments({
    manifest,
    results: read.filter(isJson).map(({ path, text }) => ({ path, text: text.toString() })),
    read: (path) => store.read(folder + path),
  });
  // Only the heads of some tables were read, and what is written next can never be replaced.
  await store.settle();
  await commitRelease(store, manifest, [...documents, ...read.filter((result) => !isJson(result))]);
}

/** Writes the documents, the provenance, the checksums and, last, the public manifest, with which the release exists. */
export async function commitRelease(
  store: Store,
  sealed: PublicManifest,
  documents: AnyDocument[],
): Promise<void> {
  const folder = keys.release(sealed.dataset, sealed.version);
  await inParallel(documents, (document) => writeExactly(store, folder, document));
  const manifest: PublicManifest = {
    ...sealed,
    documents: documents.map(describeDocument).sort((a, b) => compareText(a.path, b.path)),
  };
  const text = `${JSON.stringify(manifest, null, 2)}\n`;
  const { provenance, sums } = derivedDocuments(manifest, sha256(text));
  for (const document of [provenance, sums, { path: MANIFEST_FILE, text }]) {
    await writeExactly(store, folder, document);
  }
}

/** An unfinished build may have left the document there. Only this text shows that it has not changed since. */
async function writeExactly(store: Store, folder: string, { path, text }: AnyDocument): Promise<void> {
  const key = folder + path;
  if ((await store.write(key, text)) || (await measure(store.read(key))).sha256 === sha256(text)) return;
  throw new Failure(
    "version_conflict",
    `${store.address(key)} was written by another build, or has changed`,
    {
      hint: "Finish the release with the version of novel-feedback that began it, or give it a new `version`.",
    },
  );
}

/** A rebuild writes nothing into a published version, but must not call it unchanged if files have gone. */
async function assertWhole(store: Store, dataset: string, version: string): Promise<void> {
  const folder = keys.release(dataset, version);
  const { files, documents } = await readJson(store, folder + MANIFEST_FILE, PublicManifest);
  const sizes = new Map((await listAll(store, folder)).map(({ key, bytes }) => [key, bytes]));
  const damaged = [...files, ...documents].find(({ path, bytes }) => sizes.get(folder + path) !== bytes);
  if (!damaged) return;
  throw new Failure(
    "bad_release",
    `${dataset}@${version} is published, but ${damaged.path} is missing or changed`,
    {
      hint: `\`novel-feedback verify ${dataset}@${version}\` shows all that is wrong. Restore it, or set a new \`version\`.`,
    },
  );
}
