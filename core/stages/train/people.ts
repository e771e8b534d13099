// A log's readings as the rows that training takes. They are read from personal/, and written nowhere.
import type { HumanObservation } from "../../../schemas/human-rows.ts";
import type { SourceEntry } from "../../../schemas/release.ts";
import { Failure } from "../../errors.ts";
import type { Store } from "../../io/store/store.ts";
import { learnableRows } from "../../personal/learnable.ts";
import { splitOf } from "../../readers/splits.ts";
import type { Release } from "../../release/read/open.ts";
import { worldOf } from "../../release/read/world.ts";
import type { Rows } from "./sample.ts";

export function logOf(release: Release, id: string): SourceEntry {
  const source = release.manifest.sources.find((source) => source.id === id && source.fetched);
  if (!source) throw new Failure("bad_call", `${release.name} was not built from a source named "${id}"`);
  if (source.license.publish === "none")
    throw new Failure("refused_by_policy", `${id} has \`publish: none\`, so nothing may be made of it`);
  return source;
}

export async function rowsOfLog(store: Store, release: Release, source: SourceEntry): Promise<Rows> {
  const all: HumanObservation[] = [];
  for await (const row of learnableRows(store, source, await worldOf(release))) all.push(row);
  return async function* (_, split, schema) {
    for (const row of all) if (splitOf(row.user_id) === split) yield schema.parse(row);
  };
}
