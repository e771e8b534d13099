// Which raw files the report has something to say against.
import type { SourceEntry, SourceFile } from "../../schemas/release.ts";
import { feedsRelease, type LicensedSource, termsOf } from "../licensing/terms.ts";
import { DOUBT } from "../text/structure/notes.ts";

export function isDoubt(note: string): boolean {
  return note.startsWith(DOUBT);
}

export function hasUnknownTerms(source: LicensedSource): boolean {
  return feedsRelease(source) && termsOf(source.license.spdx).conditions.includes("unknown");
}

export function needsAttention(
  source: SourceEntry,
  { notes = [], records_quarantined }: SourceFile,
): boolean {
  return source.fetched && (Boolean(records_quarantined) || notes.some(isDoubt) || hasUnknownTerms(source));
}
