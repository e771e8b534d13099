// The licence gate, seen from outside: nothing is released that a source's `access` and `publish` do not allow.
import type { ChapterRow, NovelRow } from "../../schemas/novels.ts";
import type { PublicManifest } from "../../schemas/release.ts";
import { feedsRelease, termsOf } from "../licensing/terms.ts";
import type { Entry, Ledger } from "../tables/ledger.ts";
import type { Faults } from "./findings.ts";

export function* unlawfulSources({ sources, parameters }: PublicManifest): Faults {
  for (const source of sources.filter(({ fetched }) => fetched)) {
    const { id, access, agreement, license } = source;
    if (access !== "open" && !(access === "granted" && agreement)) {
      yield `${id} was fetched, but is neither open nor granted under an agreement`;
    }
    const conditions = conditionsUnder(license.spdx);
    if (!conditions) yield `the licence of ${id}, ${license.spdx}, is no SPDX expression`;
    const barred = conditions?.includes("non_commercial") || conditions?.includes("unknown");
    if (barred && feedsRelease(source) && parameters.require.includes("commercial_use")) {
      yield `the release requires commercial_use, which ${license.spdx} of ${id} does not clearly allow`;
    }
  }
}

function conditionsUnder(spdx: string): string[] | undefined {
  try {
    return termsOf(spdx).conditions;
  } catch {
    return undefined;
  }
}

export function* pastTheGate({ table, row }: Entry, ledger: Ledger): Faults {
  if (table === "novels") return yield* novelPastTheGate(row, ledger);
  if (table === "rating_priors") return yield* unpublished([row.source_id], ledger);
  if (table === "trope_priors") {
    yield* unpublished(row.source_ids, ledger);
    if (row.definition !== "" && !row.source_ids.some((id) => mayShowText(id, ledger))) {
      yield `${row.name} has a definition, but none of its sources may publish text`;
    }
    return;
  }
  const novel = ledger.novels.get(row.novel_id)?.row;
  if (!novel) return;
  if (table === "chapters") yield* textPastTheGate(row, novel, ledger);
  if ("license_class" in row && row.license_class !== novel.license_class) {
    yield `its license_class is ${row.license_class}, but its novel's is ${novel.license_class}`;
  }
}

export function* novelPastTheGate(novel: NovelRow, ledger: Ledger): Faults {
  const { novel_id, has_text, license_class, source_ref } = novel;
  if (ledger.manifest.parameters.exclude.includes(novel_id)) yield `${novel_id} is excluded, but released`;
  yield* unpublished([source_ref.source_id], ledger);
  const license = ledger.sources.get(source_ref.source_id)?.license;
  if (!license) return;
  if (has_text !== (license.publish === "text")) {
    yield `${novel_id} has has_text ${has_text}, but ${source_ref.source_id} has publish: ${license.publish}`;
  }
  if (license_class !== license.class) {
    yield `${novel_id} has license_class ${license_class}, but ${source_ref.source_id} has ${license.class}`;
  }
}

export function* textPastTheGate(chapter: ChapterRow, { source_ref }: NovelRow, ledger: Ledger): Faults {
  if (mayShowText(source_ref.source_id, ledger)) return;
  if (chapter.title !== "" || chapter.paragraphs.some(({ text }) => text !== "")) {
    yield `${chapter.chapter_id} holds text, which ${source_ref.source_id} may not publish`;
  }
}

function mayShowText(id: string, { sources }: Ledger): boolean {
  return sources.get(id)?.license.publish === "text";
}

function* unpublished(ids: string[], { sources }: Ledger): Faults {
  for (const id of ids) {
    const source = sources.get(id);
    if (source && !source.fetched) yield `it comes from ${id}, which is recorded as never fetched`;
    else if (source && !feedsRelease(source)) yield `it comes from ${id}, which has publish: none`;
  }
}
