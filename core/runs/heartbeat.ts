// How other processes tell that the command behind a run is still there, and how they ask it to stop.
import { readFile } from "node:fs/promises";
import { hostname } from "node:os";
import * as z from "zod";
import type { Request } from "../../schemas/request.ts";
import { codeOf } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { findJson, writeJson } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";

const BEAT_MS = 15_000;
const STOP_POLL_MS = 500;

/** Allows for a busy machine, and for clocks that disagree a little. */
const SILENT_MS = 8 * BEAT_MS;

const Stamp = z.object({ at: z.iso.datetime() });

function stamp(store: Store, key: string): Promise<boolean> {
  return writeJson(store, key, { at: new Date().toISOString() });
}

/** Marks the run as driven by this process, until the function that it gives is called. */
export async function startHeartbeat(
  store: Store,
  run: string,
  onStopRequest: () => void,
): Promise<() => Promise<void>> {
  let beating: Promise<unknown> = stamp(store, keys.heartbeat(run));
  await beating;
  // A store that is briefly away is no reason to end a run, so these errors are dropped.
  const beat = setInterval(() => {
    beating = stamp(store, keys.heartbeat(run)).catch(() => undefined);
  }, BEAT_MS);
  let watching = true;
  const watch = setInterval(async () => {
    if (!(await isStopRequested(store, run).catch(() => false)) || !watching) return;
    watching = false;
    onStopRequest();
  }, STOP_POLL_MS);
  return async () => {
    watching = false;
    clearInterval(beat);
    clearInterval(watch);
    await beating;
    await store.remove(keys.heartbeat(run)).catch(() => undefined);
  };
}

/** A file and not a signal, so that it reaches another machine and can never hit a reused process id. */
export async function requestStop(store: Store, run: string): Promise<void> {
  await stamp(store, keys.stopRequest(run));
}

export async function isStopRequested(store: Store, run: string): Promise<boolean> {
  return (await store.size(keys.stopRequest(run))) !== undefined;
}

/** On this machine a killed process is noticed at once; on another, when its heartbeat has gone silent. */
export async function isDriven(
  store: Store,
  { run, driver }: Pick<Request, "run" | "driver">,
): Promise<boolean> {
  if (await isKnownDead(driver)) return false;
  const beat = await findJson(store, keys.heartbeat(run), Stamp);
  return beat !== undefined && Date.now() - Date.parse(beat.at) < SILENT_MS;
}

/** Unlike `isDriven`, also true of a silent run: its machine may only be asleep. */
export async function maySurvive(
  store: Store,
  { run, driver }: Pick<Request, "run" | "driver">,
): Promise<boolean> {
  return (await store.size(keys.heartbeat(run))) !== undefined && !(await isKnownDead(driver));
}

async function isKnownDead(driver: Request["driver"]): Promise<boolean> {
  return driver?.host === hostname() && !(await isAlive(driver.pid));
}

async function isAlive(pid: number): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false;
  }
  // In a container without an init process, nobody reaps a killed build, and it stays as a zombie.
  return !/^State:\s+Z/m.test(await readFile(`/proc/${pid}/status`, "utf8").catch(() => ""));
}
