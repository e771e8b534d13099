// The releases of a store that drew on a personal source, or on some of its people.
import { LOG_KIND } from "../../schemas/personal.ts";
import { MANIFEST_FILE, PublicManifest, type SourceEntry } from "../../schemas/release.ts";
import { WritingSettings } from "../../schemas/writing.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, linesOf, listAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { gunzipped } from "../io/table-reader.ts";
import type { Traces } from "../personal/tombstones.ts";
import { findClaim, findWithdrawal, takenVersions } from "../release/catalog.ts";
import { HUMAN_OBSERVATIONS } from "../tables/human-observations.ts";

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

/** Without `people`, on anything of the source. A version that was begun and never published counts too. */
export async function releasesThatDrewOn(store: Store, id: string, people?: Traces[]): Promise<DrewOn[]> {
  const found: DrewOn[] = [];
  for (const dataset of (await store.folders(keys.datasets)).sort()) {
    for (const version of await takenVersions(store, dataset)) {
      const folder = keys.release(dataset, version);
      const { sources = [], parameters } =
        (await findClaim(store, dataset, version))?.identity ??
        (await findJson(
          store,
          folder + MANIFEST_FILE,
          PublicManifest.pick({ sources: true, parameters: true }),
        )) ??
        {};
      const source = sources.find((source) => source.id === id && source.fetched);
      const paths = source
        ? (await listAll(store, folder)).map(({ key }) => key.slice(folder.length)).sort()
        : [];
      if (!source || paths.length === 0) continue;
      const inside = people?.filter((person) => wasRead(source, person));
      const tables = paths.filter((path) => path.startsWith(`data/${HUMAN_OBSERVATIONS.name}/`));
      const rows = inside?.length ? await rowsOf(store, folder, tables, inside) : [];
      const used =
        source.license.publish !== "none" && (inside?.some((person) => taught(source, person)) ?? true);
      const holds: DrewOn["holds"] = [];
      if (people ? rows.length > 0 : used) holds.push("rows");
      const edited = WritingSettings.safeParse(parameters?.writing).data?.edits_from.includes(id);
      if (used && (source.kind !== LOG_KIND || paths.includes("reality.json") || edited))
        holds.push("totals");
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
  }
  return found;
}

function wasRead({ files }: SourceEntry, { copies }: Traces): boolean {
  return files.some(({ sha256 = "", stored_sha256 = sha256 }) => copies.includes(stored_sha256));
}

function taught(source: SourceEntry, { may_train, train_unstated }: Traces): boolean {
  return source.kind !== LOG_KIND || may_train || (train_unstated && source.consent?.may_train === true);
}

async function rowsOf(store: Store, folder: string, paths: string[], people: Traces[]): Promise<unknown[]> {
  const wanted = new Set(people.flatMap(({ pseudonyms }) => pseudonyms));
  const rows: unknown[] = [];
  for (const path of paths) {
    for await (const line of linesOf(gunzipped(store.read(folder + path))))
      if (wanted.has(USER_ID.exec(line)?.[1] ?? "")) rows.push(JSON.parse(line));
  }
  return rows;
}

async function inRaw(store: Store, { files }: SourceEntry): Promise<string[]> {
  const addresses: string[] = [];
  for (const key of files.map(({ sha256 = "" }) => keys.raw(sha256)))
    if ((await store.size(key)) !== undefined) addresses.push(store.address(key));
  return addresses;
}
