import type { Output } from "../../../schemas/common.ts";
import type { SourceKind } from "../../../schemas/manifest.ts";
import type { RatingPrior, TropePrior } from "../../../schemas/priors.ts";
import { compareText } from "../../digest.ts";
import { valuesOf } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import type { SetPrior } from "../goodreads/prior.ts";
import type { Entry } from "../novelupdates/entries.ts";
import { Tropes } from "../novelupdates/tropes.ts";

export type MergedSource = { source_id: string; kind: SourceKind; withText: boolean; merged: Output };
export type Priors = { ratingPriors: RatingPrior[]; tropePriors: TropePrior[] };

/** The rows of both tables, sorted. Definitions come only from sources `withText`. */
export async function priorsOf(store: Store, sources: MergedSource[]): Promise<Priors> {
  const ratingPriors: RatingPrior[] = [];
  const tropes = new Tropes();
  for (const source of sources.toSorted((a, b) => compareText(a.source_id, b.source_id))) {
    const { source_id, kind, merged } = source;
    if (kind === "goodreads") {
      for await (const prior of valuesOf<SetPrior>(store.read(merged.key)))
        ratingPriors.push({ source_id, ...prior });
    } else if (kind === "novelupdates") {
      for await (const entry of valuesOf<Entry>(store.read(merged.key))) tropes.add(entry, source);
    }
  }
  return { ratingPriors, tropePriors: tropes.priors() };
}
