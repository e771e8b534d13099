import { NovelRow } from "../../schemas/novels.ts";
import type { PublicManifest } from "../../schemas/release.ts";
import { type Difference, differences } from "../release/differences.ts";
import { contentDigest, isResult } from "../release/identity.ts";
import type { Release } from "../release/read/open.ts";
import { readRows } from "../release/read/rows.ts";
import { TABLES } from "../tables/tables.ts";

export type ReleaseDiff = {
  same_release: boolean;
  same_content: boolean;
  sources: Difference[];
  licenses: Difference[];
  parameters: Difference[];
  counts: Difference[];
  /** Null where a copy lacks some of the novels table. */
  novels: { added: Titled[]; removed: Titled[] } | null;
  /** The tables, and the documents with results, whose content differs. */
  changed: string[];
};

type Titled = { novel_id: string; title: string };

export async function diffReleases(a: Release, b: Release): Promise<ReleaseDiff> {
  const compare = (view: (manifest: PublicManifest) => unknown): Difference[] =>
    differences(view(a.manifest), view(b.manifest));
  const inBoth = (id: string): boolean =>
    [a, b].every(({ manifest }) => manifest.sources.some((s) => s.id === id));
  return {
    same_release: a.manifest.release_digest === b.manifest.release_digest,
    same_content: a.manifest.content_digest === b.manifest.content_digest,
    // The licence of a source that only one side has is part of that source's entry.
    sources: compare(({ sources }) =>
      byId(sources, ({ license, ...source }) => (inBoth(source.id) ? source : { ...source, license })),
    ),
    licenses: compare(({ sources }) =>
      byId(
        sources.filter(({ id }) => inBoth(id)),
        ({ license }) => license,
      ),
    ),
    parameters: compare(({ parameters, generator }) => ({ ...parameters, generator })),
    counts: compare(countsOf),
    novels: await novelChanges(a, b),
    changed: compare(contentHashes).map(({ path }) => path),
  };
}

function byId<T extends { id: string }>(items: T[], view: (item: T) => unknown): object {
  return Object.fromEntries(items.map((item) => [item.id, view(item)]));
}

function countsOf(manifest: PublicManifest): object {
  const counts = Object.entries(manifest).filter(([name]) => name.endsWith("_count"));
  const rows = new Map<string, number>();
  for (const file of manifest.files) {
    const name = `rows of ${file.table} (${file.split})`;
    rows.set(name, (rows.get(name) ?? 0) + file.rows);
  }
  return Object.fromEntries([...counts, ...rows]);
}

function contentHashes({ files, documents }: PublicManifest): object {
  return Object.fromEntries([
    ...TABLES.map(({ name }) => [name, contentDigest(files.filter(({ table }) => table === name))]),
    ...documents.filter(isResult).map(({ path, sha256 }) => [path, sha256]),
  ]);
}

async function novelChanges(a: Release, b: Release): Promise<ReleaseDiff["novels"]> {
  const [before, after] = [await titlesOf(a), await titlesOf(b)];
  if (!before || !after) return null;
  const only = (these: Map<string, string>, others: Map<string, string>): Titled[] =>
    [...these].filter(([id]) => !others.has(id)).map(([novel_id, title]) => ({ novel_id, title }));
  return { added: only(after, before), removed: only(before, after) };
}

async function titlesOf(release: Release): Promise<Map<string, string> | undefined> {
  if (release.manifest.files.some((file) => file.table === "novels" && !release.held.includes(file)))
    return undefined;
  const titles = new Map<string, string>();
  for await (const { novel_id, title } of readRows(release, "novels", NovelRow)) titles.set(novel_id, title);
  return titles;
}
