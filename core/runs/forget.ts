// Erases a person, or a whole personal source, from a store, and withdraws the releases that hold their rows.
import { LOG_KIND, retainedFrom } from "../../schemas/personal.ts";
import { ERASURE_REASON } from "../../schemas/release.ts";
import type { Request } from "../../schemas/request.ts";
import { type DrewOn, releasesThatDrewOn } from "../audit/drew-on.ts";
import { Failure } from "../errors.ts";
import { CACHE_PREFIXES, keys } from "../io/store/layout.ts";
import { inParallel, removeAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import {
  type Cleansed,
  cleanse,
  nothingErased,
  removeDerived,
  removeReplaced,
  removeUnrecorded,
} from "../personal/cleanse.ts";
import { type Copy, copiesOf, personalSources, saveCopy, storedFile } from "../personal/copies.ts";
import { withRosters } from "../personal/history.ts";
import { modelsThatDrewOn, type TrainedModel } from "../personal/models.ts";
import { withRecords } from "../personal/records.ts";
import { heldOn } from "../personal/subject.ts";
import { entomb, markSettled, openGraveyard, type Traces } from "../personal/tombstones.ts";
import { markWithdrawn } from "../release/withdraw.ts";
import { findRequest, type RunSource, type RunState, runIds, runState } from "./state.ts";

export type Forgotten = Cleansed & {
  source: string;
  /** Those with rows of theirs have been withdrawn. */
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

/** With `bar`, an id that the store does not know is kept out of later files too. */
export async function forgetPerson(
  target: RunSource,
  source: string,
  typed: string,
  bar = false,
): Promise<Forgotten> {
  const { store } = target;
  const runs = await idleRuns(target, source);
  await assertHasPeople(store, source);
  const { traces, records, grave, forgotten_at } = await heldOn(store, source, typed, true);
  const isKnown = forgotten_at !== null || records.length + traces.copies.length > 0;
  if (
    !isKnown &&
    !bar &&
    !(await releasesThatDrewOn(store, source, [traces])).some(({ rows }) => rows.length > 0)
  ) {
    throw new Failure("not_found", `nobody in ${source} has that id, so nothing was erased`, {
      hint: "Check its spelling. To keep out whoever has it in a later file, for good, add --bar.",
    });
  }
  // An answer may quote a file that is no longer stored, in which cleansing would have found them.
  await removeAll(store, keys.answers(source));
  await entomb(store, source, grave, traces);
  const cleansed = await cleanse(store, source);
  await removeUnrecorded(store, source);
  // An error may have quoted a record.
  for (const { run, state } of runs) if (state !== "succeeded") await removeAll(store, keys.run(run));
  return { source, ...cleansed, ...(await settleGraves(store, source, { also: grave })) };
}

/** Its keys and tombstones stay, so that a person who was forgotten is still kept out of any later file. */
export async function forgetSource(target: RunSource, source: string): Promise<Forgotten> {
  const { store } = target;
  const runs = await idleRuns(target, source);
  const drewOn = await withdrawFor(store, source);
  for (const copy of await copiesOf(store, source))
    await saveCopy(store, source, { ...copy, stored: null, replaced: undefined, requests: undefined });
  await removeDerived(store, source);
  await removeAll(store, keys.rosters(source));
  await removeUnrecorded(store, source);
  // What passed the licence gate is cached with all else that builds derive.
  for (const prefix of [CACHE_PREFIXES[1], keys.scratch])
    await removeAll(store, prefix, (key) => !OURS.test(key));
  for (const { run } of runs) await removeAll(store, keys.run(run));
  return { source, ...nothingErased(), ...drewOn };
}

/** A store may be a folder that holds other things too. */
const OURS = /^derived\/[^/]+\/[0-9a-f]{64}\/|^tmp\/[0-9a-f-]{36}\.unfinished$/;

/** `busy` says that a build is reading the source, so that releases were withdrawn but nothing was erased yet. */
export type Settled = Forgotten & { busy: boolean; copies_replaced: number };

/** Finishes what `delete` events, or a killed `forget`, began. Undefined if there is nothing to finish. */
export async function settle(target: RunSource, source: string): Promise<Settled | undefined> {
  const { tombstones } = await openGraveyard(target.store, source);
  return [...tombstones.values()].every(({ settled }) => settled) ? undefined : tidy(target, source);
}

/** As `settle`. With the runs that `gc` keeps, it also applies retention and removes the copies that were replaced. */
export async function tidy(target: RunSource, source: string, kept?: string[]): Promise<Settled> {
  const { store } = target;
  const runs = await runsUsing(target, source);
  const busy = runs.some(({ state }) => state === "running");
  const done = { source, ...nothingErased(), busy, copies_replaced: 0 };
  if (!busy) {
    const terms = runs[0]?.request.manifest.sources.find(({ id }) => id === source);
    const expiry = (copy: Copy): number => Math.max(retainedFrom(terms ?? {}), copy.retained_from);
    // An answer does not say how old its words are, and their file may have gone.
    if (
      kept &&
      (await copiesOf(store, source)).some((copy) => copy.stored && expiry(copy) > copy.erased_before)
    )
      await removeAll(store, keys.answers(source));
    Object.assign(done, await cleanse(store, source, kept && expiry));
    if (kept)
      done.copies_replaced = await removeReplaced(
        store,
        source,
        replacedIn(
          runs.filter(({ run }) => kept.includes(run)),
          source,
        ),
      );
    await removeUnrecorded(store, source);
    if (kept) await removeAll(store, keys.requests(source));
  }
  return { ...done, ...(await settleGraves(store, source, { busy })) };
}

/** A file is replaced if no kept build reads it, and one that succeeded read another of its name. */
function replacedIn(kept: Run[], source: string): (copy: { name: string; sha256: string }) => boolean {
  const filesOf = (runs: Run[]): Request["files"] =>
    runs.flatMap(({ request }) => request.files.filter(({ source_id }) => source_id === source));
  const read = new Set(filesOf(kept).map(({ sha256 }) => sha256));
  const names = new Set(filesOf(kept.filter(({ state }) => state === "succeeded")).map(({ name }) => name));
  return ({ name, sha256 }) => names.has(name) && !read.has(sha256);
}

type Drawn = Pick<Forgotten, "releases" | "models">;

/** Withdraws for every tombstone that is not settled, and for `also`. A running build may yet publish one more. */
async function settleGraves(
  store: Store,
  source: string,
  { also, busy }: { also?: string; busy?: boolean },
): Promise<Drawn> {
  const { tombstones } = await openGraveyard(store, source);
  const due = [...tombstones].filter(([grave, { settled }]) => !settled || grave === also);
  if (due.length === 0) return { releases: [], models: [] };
  const drawn = await withdrawFor(
    store,
    source,
    await withRosters(
      store,
      source,
      due.map(([, tombstone]) => tombstone),
    ),
  );
  if (!busy) await inParallel(due, ([grave, tombstone]) => markSettled(store, source, grave, tombstone));
  return drawn;
}

/** A withdrawal cannot be undone, so a release with only totals over many people is left to its publisher. */
async function withdrawFor(store: Store, source: string, people?: Traces[]): Promise<Drawn> {
  const releases = (await releasesThatDrewOn(store, source, people)).map(({ rows, ...release }) => release);
  for (const one of releases.filter(({ holds }) => holds.includes("rows"))) {
    const [dataset, version] = one.release.split("@");
    await markWithdrawn({ store, dataset, version }, ERASURE_REASON);
    one.withdrawn = true;
  }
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
      hint: "--everyone erases the whole source.",
    },
  );
}

type Run = Pick<Request, "run"> & { state: RunState; request: Request };

async function runsUsing(target: RunSource, source: string): Promise<Run[]> {
  const runs = await inParallel(await runIds(target.store), async (run) => {
    const request = await findRequest(target.store, run);
    const uses = request?.manifest.sources.some(({ id }) => id === source);
    return request && uses ? [{ run, request, state: await runState(target, request) }] : [];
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
