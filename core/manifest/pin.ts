import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import type { ManifestFile } from "../../schemas/manifest.ts";
import type { Problem } from "../../schemas/problem.ts";
import { type Measure, measure } from "../digest.ts";
import { codeOf, Failure, messageOf, problemsOf } from "../errors.ts";
import { downloadFailed } from "../io/download/backoff.ts";
import { type Measured, type MeasureOptions, measureUrl } from "../io/download/measure-url.ts";
import { fileNameOf, isForbidden } from "../io/download/urls.ts";
import { readLocal } from "../io/mirror.ts";
import { assertPinned } from "../io/store/raw.ts";
import type { Chunks } from "../io/store/store.ts";
import { forbiddenUrls } from "../licensing/requirements.ts";
import { inputsOf, type Listed } from "./folders.ts";
import { loadManifest } from "./load.ts";
import { expandPath } from "./local-files.ts";
import { assertWritable, writePins } from "./pin-file.ts";
import { type PinChoice, type PinJob, planPins } from "./pin-plan.ts";
import type { NewPin } from "./pin-text.ts";

const PER_HOST = 4;
const AT_ONCE = 16;

export type PinName = { source: string; file: string };
export type Pinned = PinName & Measure & { status: "pinned" | "updated" | "unchanged" };

export type PinOptions = PinChoice & {
  /** Called as each file starts, for what to tell about it while it downloads. */
  watch?(name: PinName): Pick<MeasureOptions, "onBytes" | "onRetry" | "timing">;
  onDone?(name: PinName, pinned: Pinned | undefined, total: number): void;
};

type Context = { folder: string; forbidden: string[]; options: PinOptions };

/** Each pin is written as soon as it is known, so neither a failure nor Ctrl-C loses the others. */
export async function pinManifest(
  path: string,
  options: PinOptions = {},
): Promise<{ files: Pinned[]; problems: Problem[] }> {
  const { manifest, folder } = await loadManifest(path, { unpinned: true });
  const jobs = planPins(manifest, options);
  if (jobs.some(({ file, replace }) => replace || !isPinned(file))) await assertWritable(path);
  if (options.save !== undefined) await makeFolder(options.save);
  const context = { folder, forbidden: forbiddenUrls(manifest), options };
  const inTurn = politeQueue();
  const write = batchedWriter(path);
  const outcomes = await Promise.all(
    jobs.map(async (job) => {
      const name = nameOf(job);
      try {
        const found = await inTurn(job.file.url, () => measureFile(job, context));
        const pinned: Pinned = {
          ...name,
          sha256: found.sha256,
          bytes: found.bytes,
          status: statusOf(job, found),
        };
        if (pinned.status !== "unchanged") await write({ source: job.source, file: job.file, set: found });
        options.onDone?.(name, pinned, jobs.length);
        return { files: [pinned], problems: [] };
      } catch (error) {
        options.onDone?.(name, undefined, jobs.length);
        return { files: [], problems: problemsOf(explainDisk(error), name) };
      }
    }),
  );
  return {
    files: outcomes.flatMap(({ files }) => files),
    problems: outcomes.flatMap(({ problems }) => problems),
  };
}

function isPinned({ sha256, bytes }: ManifestFile): boolean {
  return sha256 !== undefined && bytes !== undefined;
}

function nameOf({ source, file }: PinJob): PinName {
  return { source, file: file.name ?? file.path ?? fileNameOf(file.url ?? "") };
}

function statusOf({ file, replace }: PinJob, found: NewPin["set"]): Pinned["status"] {
  if ((file.sha256 ?? found.sha256) !== found.sha256 || (file.bytes ?? found.bytes) !== found.bytes)
    return "updated";
  return isPinned(file) && (!replace || found.url === file.url) ? "unchanged" : "pinned";
}

async function measureFile(job: PinJob, { folder, forbidden, options }: Context): Promise<NewPin["set"]> {
  const { file, replace } = job;
  const { url, path = "" } = file;
  if (url === undefined) return measure(await soleMatch(path, { ...file, kind: job.kind }, folder));
  const saved = replace ? undefined : await findSaved(file, options.save);
  if (saved) return saved;
  const check = (found: Measured): void => {
    if (isForbidden(found.url, forbidden)) {
      throw downloadFailed(url, "at its commit it is a file of a source that is not open");
    }
    if (replace) return;
    if (file.sha256 !== undefined) assertPinned({ ...file, sha256: file.sha256 }, found);
    if ((file.bytes ?? found.bytes) === found.bytes) return;
    throw new Failure(
      "checksum_mismatch",
      `size mismatch: expected ${file.bytes} bytes, found ${found.bytes}`,
      {
        hint: `If the file is meant to have changed, add \`--update ${job.source}\`.`,
      },
    );
  };
  return measureUrl({ url, forbidden }, { ...options.watch?.(nameOf(job)), save: options.save, check });
}

async function soleMatch(path: string, listed: Listed, folder: string): Promise<Chunks> {
  const matches = await inputsOf(path, listed, (pattern) => expandPath(pattern, folder));
  if (matches.length === 1) return matches[0].pack?.() ?? readLocal(matches[0].path);
  throw new Failure("bad_input", `the path matches ${matches.length} files, but a pin is of one`, {
    hint: "Correct the path, or remove its sha256 and bytes.",
  });
}

/** An earlier `--save` may have kept the file already. */
async function findSaved(file: ManifestFile, save: string | undefined): Promise<Measure | undefined> {
  if (save === undefined || file.sha256 === undefined) return undefined;
  const found = await measure(readLocal(join(save, file.sha256))).catch(() => undefined);
  return found?.sha256 === file.sha256 && found.bytes === (file.bytes ?? found.bytes) ? found : undefined;
}

async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error: unknown) => {
    throw new Failure("bad_call", `cannot save to ${path}: ${messageOf(error)}`);
  });
}

function explainDisk(error: unknown): unknown {
  if (error instanceof Failure || !codeOf(error)?.match(/^E[A-Z]+$/)) return error;
  return new Failure("store_failed", messageOf(error), { hint: "Check its permissions and the free space." });
}

function politeQueue(): <T>(url: string | undefined, work: () => Promise<T>) => Promise<T> {
  const overall = pLimit(AT_ONCE);
  const hosts = new Map<string, LimitFunction>();
  return (url, work) => {
    const host = url === undefined ? "" : new URL(url).hostname;
    const limit = hosts.get(host) ?? pLimit(PER_HOST);
    hosts.set(host, limit);
    return limit(() => overall(work));
  };
}

/** Pins that arrive during one write go together in the next. */
function batchedWriter(path: string): (pin: NewPin) => Promise<void> {
  const oneAtATime = pLimit(1);
  const waiting: NewPin[] = [];
  let next: Promise<void> | undefined;
  return (pin) => {
    waiting.push(pin);
    next ??= oneAtATime(() => {
      next = undefined;
      return writePins(path, waiting.splice(0));
    });
    return next;
  };
}
