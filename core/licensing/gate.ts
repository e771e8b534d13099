// The licence gate. What it returns has no `none` source, no excluded novel and no way to `derived` text.

import * as z from "zod";
import { Output, Sha256 } from "../../schemas/common.ts";
import { Publish } from "../../schemas/manifest.ts";
import { NovelRow } from "../../schemas/novels.ts";
import { Consent, releasedName } from "../../schemas/personal.ts";
import { Failure } from "../errors.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import type { MergedSource } from "../sources/kind.ts";
import { titleFromName } from "../sources/novel-facts.ts";
import { readParsedNovels, type StoredNovel } from "../sources/novel-parts.ts";
import { novelId, workId } from "./ids.ts";
import { workIds } from "./works.ts";

/** All that was parsed from one source, with the terms that the gate applies to it. */
export const ParsedSource = z.object({
  source_id: z.string(),
  kind: z.string(),
  publish: Publish,
  license_class: z.string(),
  /** Absent where none is needed. */
  consent: Consent.optional(),
  merged: Output.nullable(),
  /** One for each parsed part that holds novels, by file name and then in the file's order. */
  novels: z.array(z.object({ file: z.string(), sha256: Sha256, facts: Output, text: Output })),
});
export type ParsedSource = z.infer<typeof ParsedSource>;

/** What the gate lets through of one parsed part. */
export const Admitted = z.object({
  facts: Output,
  /** Null unless the source's text may be released. */
  text: Output.nullable(),
  /** One for each novel of the part, in order: its row, or null if it is excluded. */
  rows: z.array(NovelRow.nullable()),
});
export type Admitted = z.infer<typeof Admitted>;

export type Passed = {
  admitted: Admitted[];
  merged: MergedSource[];
};

export async function passGate(store: Store, sources: ParsedSource[], exclude: string[]): Promise<Passed> {
  const passed: Passed = { admitted: [], merged: [] };
  const excluded = new Set(exclude);
  const unmatched = new Set(exclude);
  const novels: NovelRow[] = [];
  const fingerprints: string[] = [];
  for (const source of sources) {
    const { source_id, kind, publish, merged } = source;
    const parts = await identify(store, source);
    for (const { row } of parts.flat()) unmatched.delete(row.novel_id);
    if (publish === "none") continue;
    if (merged) passed.merged.push({ source_id, kind, withText: publish === "text", merged });
    for (const [i, { facts, text }] of source.novels.entries()) {
      const rows = parts[i].map(({ row, fingerprint }) => {
        if (excluded.has(row.novel_id)) return null;
        novels.push(row);
        fingerprints.push(fingerprint);
        return row;
      });
      if (rows.some(Boolean)) passed.admitted.push({ facts, text: publish === "text" ? text : null, rows });
    }
  }
  if (unmatched.size > 0) throw unknownExclusions([...unmatched]);
  if (novels.length === 0) throw noNovels();
  const works = workIds(novels, fingerprints);
  for (const [i, work_id] of works.entries()) novels[i].work_id = work_id;
  return passed;
}

/** The novels of each of a source's parts, with their ids. */
async function identify(
  store: Store,
  source: ParsedSource,
): Promise<{ row: NovelRow; fingerprint: string }[][]> {
  const parts = await inParallel(source.novels, async ({ facts }) => {
    const novels: StoredNovel[] = [];
    for await (const novel of readParsedNovels(store, facts)) novels.push(novel);
    return novels;
  });
  const seen = new Map<string, number>();
  return source.novels.map(({ file, sha256 }, i) =>
    parts[i].map((novel) => {
      const name = JSON.stringify([file, novel.name]);
      const repeat = seen.get(name) ?? 0;
      seen.set(name, repeat + 1);
      // A personal file is released under no name of the user's, and so is a novel that is called by it.
      const shown = source.consent ? releasedName(sha256) : file;
      const isNamedAfterFile = source.consent && novel.title === titleFromName(file);
      const row: NovelRow = {
        novel_id: novelId(source.source_id, file, novel.name, repeat),
        work_id: workId(novel.title),
        title: isNamedAfterFile ? shown : novel.title,
        author: novel.author,
        language: novel.language,
        complete: novel.complete,
        chapter_count: novel.chapters.length,
        has_text: source.publish === "text",
        license_class: source.license_class,
        source_ref: { source_id: source.source_id, file: shown, sha256, locator: novel.locator },
      };
      return { row, fingerprint: novel.fingerprint };
    }),
  );
}

function unknownExclusions(ids: string[]): Failure {
  return new Failure(
    ids.map((id) => ({
      code: "bad_manifest",
      message: `exclude names ${JSON.stringify(id)}, which is no novel of these sources`,
      hint: "Use a novel_id from the novels table of an earlier release.",
    })),
  );
}

function noNovels(): Failure {
  return new Failure(
    "refused_by_policy",
    "no novel passes the licence gate, so the readers have nothing to read",
    {
      hint: "Add a novel_text or webnovelbench source whose `publish` is text or derived, and do not exclude all of it.",
    },
  );
}
