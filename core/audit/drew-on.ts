// The releases of a store that drew on a personal source, or on some of its people.
import * as z from "zod";
import { LOG_KIND, releasedName, retainedFrom } from "../../schemas/personal.ts";
import type { SourceEntry } from "../../schemas/release.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel, linesOf, listAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { gunzipped } from "../io/table-reader.ts";
import { type Traces, wasReadIn } from "../personal/tombstones.ts";
import { findWithdrawal } from "../release/catalog.ts";
import { releasesOfSource } from "../release/of-source.ts";
import { HUMAN_OBSERVATIONS } from "../tables/human-observations.ts";

const EditsFrom = z.object({ edits_from: z.array(z.string()) });

const USER_ID = /"user_id":"([^"]+)"/;

export type DrewOn = {
  release: string;
  address: string;
  /** `rows` are theirs one by one. `totals` and a `model` were computed from theirs among others. */
  holds: ("rows" | "totals" | "model")[];
  withdrawn: boolean;
  /** Their rows of human_observations. */
  rows: unknown[];
  /** Files of the source that an earlier version of the store keeps in raw/. */
  in_raw: string[];
};

/** Without `people`, on anything of the source. */
export async function releasesThatDrewOn(store: Store, id: string, people?: Traces[]): Promise<DrewOn[]> {
  const found: DrewOn[] = [];
  for (const { dataset, version, source, parameters } of await releasesOfSource(store, id)) {
    const folder = keys.release(dataset, version);
    const paths = (await listAll(store, folder)).map(({ key }) => key.slice(folder.length)).sort();
    if (paths.length === 0) continue;
    // Every release is searched, since it keeps a person's rows after their records have gone.
    const tables = paths.filter((path) => path.startsWith(`data/${HUMAN_OBSERVATIONS.name}/`));
    const rows = people ? await rowsOf(store, folder, tables, pseudonymsIn(source, people)) : [];
    const wasRead = wasReadIn(source.files.map(({ sha256 = "", stored_sha256 = sha256 }) => stored_sha256));
    const used =
      source.license.publish !== "none" &&
      (people?.some((person) => wasRead(person) && taught(source, person)) ?? true);
    const holds: DrewOn["holds"] = [];
    if (people ? rows.length > 0 : used) holds.push("rows");
    const edited = EditsFrom.safeParse(parameters.writing).data?.edits_from.includes(id);
    if (used && (source.kind !== LOG_KIND || paths.includes("reality.json") || edited)) holds.push("totals");
    // A release's model learns from simulated readers, in whom a log has no say.
    if (used && source.kind !== LOG_KIND && paths.some((path) => path.startsWith("model/")))
      holds.push("model");
    const in_raw = await inRaw(store, source);
    const withdrawn = (await findWithdrawal(store, dataset, version)) !== undefined;
    if (holds.length + in_raw.length > 0)
      found.push({
        release: `${dataset}@${version}`,
        address: store.address(folder),
        holds,
        withdrawn,
        rows,
        in_raw,
      });
  }
  return found;
}

function taught(source: SourceEntry, { may_train, train_unstated, last_seen }: Traces): boolean {
  if (source.kind !== LOG_KIND) return true;
  return (
    last_seen > retainedFrom(source) && (may_train || (train_unstated && source.consent?.may_train === true))
  );
}

/** A release that gives a log's own file names is of the first format, and has that format's pseudonyms. */
function pseudonymsIn({ files }: SourceEntry, people: Traces[]): Set<string> {
  const isFirstFormat = files.some(({ name, sha256 = "" }) => !name.startsWith(releasedName(sha256)));
  return new Set(
    people.flatMap(({ pseudonyms, former }) => (isFirstFormat ? [...pseudonyms, ...former] : pseudonyms)),
  );
}

async function rowsOf(
  store: Store,
  folder: string,
  paths: string[],
  wanted: Set<string>,
): Promise<unknown[]> {
  const rows: unknown[] = [];
  for (const path of paths) {
    for await (const line of linesOf(gunzipped(store.read(folder + path))))
      if (wanted.has(USER_ID.exec(line)?.[1] ?? "")) rows.push(JSON.parse(line));
  }
  return rows;
}

async function inRaw(store: Store, { files }: SourceEntry): Promise<string[]> {
  const found = await inParallel(files, async ({ sha256 = "" }) =>
    (await store.size(keys.raw(sha256))) === undefined ? [] : store.address(keys.raw(sha256)),
  );
  return found.flat();
}
