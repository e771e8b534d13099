import { Failure } from "../../errors.ts";
import { keys } from "../store/layout.ts";
import { assertPinned, assertRawIntact, type Pin, putRaw } from "../store/raw.ts";
import { isNotFound, type Store } from "../store/store.ts";
import { downloadFailed, type Timing } from "./backoff.ts";
import { findPieces, removeStaged } from "./pieces.ts";
import type { Target } from "./request.ts";
import { Staging } from "./staging.ts";

/** Time kept back for storing the last piece: this much, or a tenth of a shorter call. */
const RESERVE_MS = 20_000;
const DEADLINE_POLL_MS = 50;

/** A download starts again if its pieces fail the hash, or if another build removes them. */
const MAX_ROUNDS = 5;

type Job = { store: Store; file: Pin & Target; signal: AbortSignal; timing?: Timing };

/**
 * Makes sure that a pinned file is in raw/, and gives its size. It gives undefined when time ran out
 * first and this call got further than the last, so that calling it again always comes to an end.
 */
export async function fetchRaw(
  store: Store,
  file: Pin & Omit<Target, "url"> & { url?: string },
  timeLeft: () => number,
  timing?: Timing,
): Promise<number | undefined> {
  const { sha256, url } = file;
  const key = keys.raw(sha256);
  if ((await store.size(key)) === undefined) {
    if (url === undefined) {
      throw new Failure("not_found", `${store.address(key)} does not exist`, { hint: "Build again." });
    }
    try {
      await beforeDeadline(timeLeft, (signal) => download({ store, file: { ...file, url }, signal, timing }));
    } catch (error) {
      // Another build may have finished the file meanwhile.
      if ((await store.size(key)) === undefined) throw error;
    }
  }
  const bytes = await store.size(key);
  if (bytes === undefined) return undefined;
  await removeStaged(store, sha256);
  if (bytes !== (file.bytes ?? bytes)) await assertRawIntact(store, sha256);
  assertPinned(file, { sha256, bytes });
  return bytes;
}

async function beforeDeadline(
  timeLeft: () => number,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const reserve = Math.min(RESERVE_MS, timeLeft() / 10);
  const deadline = new AbortController();
  const timer = setInterval(() => timeLeft() <= reserve && deadline.abort(), DEADLINE_POLL_MS);
  try {
    await work(deadline.signal);
  } finally {
    clearInterval(timer);
  }
}

async function download(job: Job): Promise<void> {
  const { store, file, signal } = job;
  // Tells later calls that the download has had its one fresh start.
  const restartNote = `${keys.staged(file.sha256)}restarted`;
  let restarted = false;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const staging = new Staging(store, file, restarted ? [] : await findPieces(store, file.sha256));
    const before = staging.size;
    let doubtful = false;
    try {
      doubtful = !(await receive(job, staging));
      await putRaw(store, file, staging.read(signal));
      return;
    } catch (error) {
      await staging.settle();
      if (signal.aborted && error === signal.reason) {
        if (staging.size <= before && round === 0) throw outOfTime(file, before);
        if (restarted) await store.write(restartNote, "");
        return staging.flush();
      }
      if (isMismatch(error)) {
        const final = !doubtful || restarted || (await store.size(restartNote)) !== undefined;
        await removeStaged(store, file.sha256);
        if (final) throw explained(error, staging);
        restarted = true;
      } else if (!isNotFound(error)) throw error;
      if ((await store.size(keys.raw(file.sha256))) !== undefined) return;
    }
  }
  const hint = "Let other builds and `gc` on this store finish, then build again.";
  throw downloadFailed(file.url, "its staged pieces keep being removed", hint);
}

/** Gets the bytes that are still missing. True if a wrong hash could only be the file's own. */
async function receive({ file, signal, timing }: Job, staging: Staging): Promise<boolean> {
  if (staging.size > 0 && staging.size === file.bytes) return false;
  const overlap = await staging.overlap();
  // The HTTP client is slow to load, and a local file never needs it.
  const { Transfer } = await import("./transfer.ts");
  const transfer = new Transfer(file, staging, { bytes: file.bytes, overlap, signal, timing });
  await transfer.run();
  await staging.settle();
  return transfer.inOnePiece && !staging.standIn;
}

function isMismatch(error: unknown): error is Failure {
  return error instanceof Failure && error.code === "checksum_mismatch";
}

/** Pinning again, the usual advice, would not help here. */
function explained(mismatch: Failure, { standIn }: Staging): Failure {
  if (!standIn) return mismatch;
  const message = `${mismatch.message}: the server sent ${standIn.what}, not the file`;
  return new Failure("checksum_mismatch", message, { hint: standIn.hint });
}

function outOfTime(file: Pin & Target, staged: number): Failure {
  return downloadFailed(
    file.url,
    `a whole call's time passed without getting beyond byte ${staged}${file.bytes ? ` of ${file.bytes}` : ""}`,
    "The server is stalled or cannot resume, or the file is too large to hash in one call. Build again later, or download it yourself and use `build --mirror DIR`.",
  );
}
