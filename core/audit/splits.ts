import type { PublicManifest } from "../../schemas/release.ts";
import { novelSplits } from "../readers/splits.ts";
import type { Faults, Ledger } from "../tables/ledger.ts";
import { BY_WORK } from "../tables/splits.ts";
import { sameTexts } from "../text/shingles.ts";

/** Simulator version 1 matched works by title alone, and never promised more. */
function matchesText({ generator }: PublicManifest): boolean {
  return generator.simulator_version > 1;
}

export function splitsScope(manifest: PublicManifest): string {
  if (!BY_WORK.applies(manifest)) return "by reader";
  if (!matchesText(manifest)) return "by title, so one text may lie in two splits";
  return `by ${manifest.parameters.split_by ?? "work"}, and no released text lies in two splits`;
}

export function* crossedSplits({ manifest, novels: byId, shingles }: Ledger): Faults {
  if (!BY_WORK.applies(manifest) || !matchesText(manifest)) return;
  const novels = [...byId.values()];
  if (manifest.parameters.split_by === "author") {
    const due = novelSplits(
      novels.map(({ row }) => row),
      "author",
    );
    for (const {
      row: { novel_id },
      split,
    } of novels) {
      if (due.get(novel_id) !== split)
        yield `${novel_id} is in ${split}, but belongs in ${due.get(novel_id)}`;
    }
  }
  for (const pair of sameTexts(novels.map(({ row }) => Int32Array.from(shingles.get(row.novel_id) ?? [])))) {
    const [a, b] = pair.map((at) => novels[at]);
    if (a.split !== b.split)
      yield `${a.row.novel_id} in ${a.split} shares its text with ${b.row.novel_id} in ${b.split}`;
  }
}
