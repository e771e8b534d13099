// Erases a person, or a whole personal source, from everywhere in a store but its releases.
import { LOG_KIND } from "../../schemas/personal.ts";
import type { Request } from "../../schemas/request.ts";
import { type DrewOn, releasesThatDrewOn } from "../audit/drew-on.ts";
import { Failure } from "../errors.ts";
import { CACHE_PREFIXES, keys } from "../io/store/layout.ts";
import { inParallel, removeAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { type Cleansed, cleanse, removeDerived, removeUnrecorded } from "../personal/cleanse.ts";
import { copiesOf, personalSources, saveCopy, storedFile } from "../personal/copies.ts";
import { modelsThatDrewOn, type TrainedModel } from "../personal/models.ts";
import { allPseudonymsOf } from "../personal/pseudonyms.ts";
import { withRecords } from "../personal/records.ts";
import { entomb, findTombstone, noTraces } from "../personal/tombstones.ts";
import { findRequest, type RunSource, type RunState, runIds, runState } from "./state.ts";

export type Forgotten = Omit<Cleansed, "people"> & {
  source: string;
  /** The releases to withdraw. */
  releases: Omit<DrewOn, "rows">[];
  /** Those that `train --source` made, to delete. */
  models: TrainedModel[];
};

export async function assertPersonal(store: Store, source: string): Promise<void> {
  const known = await personalSources(store);
  if (known.includes(source)) return;
  const old = (await releasesThatDrewOn(store, source)).flatMap(({ in_raw }) => in_raw);
  throw new Failure(
    "not_found",
    `${store.address("")} has no personal source "${source}"${known.length > 0 ? `; it has ${known.join(", ")}` : ""}`,
    {
      details: [...new Set(old)].map((address) => `${address} is a file of that source, in raw/`),
      hint:
        old.length > 0
          ? "No command erases raw/: see Takedown in docs/audit.md."
          : "Check --source, and --store or --aws.",
    },
  );
}

export async function forgetPerson(target: RunSource, source: string, user: string): Promise<Forgotten> {
  const { store } = target;
  const runs = await idleRuns(target, source);
  await assertHasPeople(store, source);
  const pseudonyms = (await allPseudonymsOf(store, source))(user);
  const graves = await inParallel(pseudonyms, (pseudonym) => findTombstone(store, source, pseudonym));
  const grave = pseudonyms[Math.max(0, graves.findIndex(Boolean))];
  await entomb(store, source, grave, noTraces(pseudonyms));
  const { people, ...cleansed } = await cleanse(store, source, false);
  await removeUnrecorded(store, source);
  // An error may have quoted a record.
  for (const { run, state } of runs) if (state !== "succeeded") await removeAll(store, keys.run(run));
  return { source, ...cleansed, ...(await toWithdraw(store, source, [grave, ...people])) };
}

/** Its keys and tombstones stay, so that a person who was forgotten is still kept out of any later file. */
export async function forgetSource(target: RunSource, source: string): Promise<Forgotten> {
  const { store } = target;
  const runs = await idleRuns(target, source);
  for (const copy of await copiesOf(store, source)) await saveCopy(store, source, { ...copy, stored: null });
  await removeDerived(store, source);
  await removeUnrecorded(store, source);
  // What passed the licence gate is cached with all else that builds derive.
  for (const prefix of [CACHE_PREFIXES[1], keys.scratch])
    await removeAll(store, prefix, (key) => !OURS.test(key));
  for (const { run } of runs) await removeAll(store, keys.run(run));
  const releases = (await releasesThatDrewOn(store, source)).map(({ rows, ...release }) => release);
  const models = await modelsThatDrewOn(store, source);
  return {
    source,
    records_erased: 0,
    events_expired: 0,
    unreadable_erased: 0,
    removed: [],
    releases,
    models,
  };
}

/** A store may be a folder that holds other things too. */
const OURS = /^derived\/[^/]+\/[0-9a-f]{64}\/|^tmp\/[0-9a-f-]{36}\.unfinished$/;

/** Finishes what `delete` events, or a killed `forget`, began. Undefined while a build is using the source. */
export async function settle(
  target: RunSource,
  source: string,
  expire: boolean,
): Promise<Forgotten | undefined> {
  if ((await runsUsing(target, source)).some(({ state }) => state === "running")) return;
  const { people, ...cleansed } = await cleanse(target.store, source, expire);
  await removeUnrecorded(target.store, source);
  return { source, ...cleansed, ...(await toWithdraw(target.store, source, people)) };
}

async function toWithdraw(
  store: Store,
  source: string,
  graves: string[],
): Promise<Pick<Forgotten, "releases" | "models">> {
  if (graves.length === 0) return { releases: [], models: [] };
  const tombstones = await inParallel(graves, (grave) => findTombstone(store, source, grave));
  const people = tombstones.filter((person) => person !== undefined);
  const releases = (await releasesThatDrewOn(store, source, people)).map(({ rows, ...release }) => release);
  return { releases, models: await modelsThatDrewOn(store, source, people) };
}

async function assertHasPeople(store: Store, source: string): Promise<void> {
  const copies = await copiesOf(store, source);
  for (const copy of copies) {
    if (copy.kind === LOG_KIND || !copy.stored) return;
    if (await withRecords(store, source, storedFile(copy, copy.stored), async () => true).catch(() => true))
      return;
  }
  if (copies.length === 0) return;
  throw new Failure(
    "bad_call",
    `no file of ${source} has a user_id, so one person cannot be told from another`,
    {
      hint: "Leave out USER to erase the whole source.",
    },
  );
}

type Run = Pick<Request, "run"> & { state: RunState };

async function runsUsing(target: RunSource, source: string): Promise<Run[]> {
  const runs = await inParallel(await runIds(target.store), async (run) => {
    const request = await findRequest(target.store, run);
    const uses = request?.manifest.sources.some(({ id }) => id === source);
    return request && uses ? [{ run, state: await runState(target, request) }] : [];
  });
  return runs.flat();
}

async function idleRuns(target: RunSource, source: string): Promise<Run[]> {
  await assertPersonal(target.store, source);
  const runs = await runsUsing(target, source);
  const running = runs.find(({ state }) => state === "running");
  if (!running) return runs;
  throw new Failure(
    "refused_by_policy",
    `run ${running.run} is reading ${source}, and would write what is erased again`,
    {
      hint: "Wait for it to end, or `novel-feedback stop` it. Nothing has been erased.",
    },
  );
}
