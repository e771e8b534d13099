import { randomUUID } from "node:crypto";
import { type FileHandle, open, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { type Measure, Meter } from "../../digest.ts";
import { downloadFailed, type Timing } from "./backoff.ts";
import { atCommit } from "./hugging-face.ts";
import type { Answer, Target } from "./request.ts";
import { standInOf } from "./stand-in.ts";
import { type Receiver, Transfer } from "./transfer.ts";

/** `url` is the one to keep: for Hugging Face, that of the commit which was served. */
export type Measured = Measure & { url: string };

export type MeasureOptions = {
  /** Throws if the file is not the expected one, before it is saved. */
  check?(found: Measured): void;
  /** A folder in which to keep the file, named by its hash. */
  save?: string;
  onBytes?(received: number, total: number | undefined): void;
  onRetry?(cause: string, waitMs: number): void;
  timing?: Timing;
};

/** Downloads a file to learn its hash. No pin can catch wrong bytes here, so every other sign is used. */
export async function measureUrl(target: Target, options: MeasureOptions = {}): Promise<Measured> {
  const { save } = options;
  if (save === undefined) return measureInto(undefined, target, options);
  const partial = join(save, `.partial-${randomUUID()}`);
  const copy = await open(partial, "ax");
  try {
    const found = await measureInto(copy, target, options).finally(() => copy.close());
    await rename(partial, join(save, found.sha256));
    return found;
  } finally {
    await rm(partial, { force: true });
  }
}

async function measureInto(
  copy: FileHandle | undefined,
  target: Target,
  options: MeasureOptions,
): Promise<Measured> {
  const hasher = new Hasher(target.url, copy, options);
  await new Transfer(target, hasher, { timing: options.timing }).run();
  const found = hasher.result();
  options.check?.(found);
  return found;
}

class Hasher implements Receiver {
  #meter = new Meter();
  #first: Answer | undefined;
  #total: number | undefined;

  constructor(
    private readonly url: string,
    private readonly copy: FileHandle | undefined,
    private readonly options: MeasureOptions,
  ) {}

  get size(): number {
    return this.#meter.bytes;
  }

  async begin(answer: Answer, total: number | undefined): Promise<void> {
    const standIn = standInOf(answer.head, answer.headers["content-type"]);
    if (standIn)
      throw downloadFailed(this.url, `the server sent ${standIn.what}, not the file`, standIn.hint);
    await this.copy?.truncate(0);
    this.#meter = new Meter();
    this.#first = answer;
    this.#total = total;
  }

  async add(chunk: Buffer): Promise<void> {
    await this.copy?.appendFile(chunk);
    this.#meter.add(chunk);
    this.options.onBytes?.(this.size, this.#total);
  }

  isSameFile(answer: Answer): boolean {
    const [then, now] = [this.#first, answer].map((one) => one && versionOf(one));
    return then === undefined || now === undefined || then === now;
  }

  /** A body that ends by closing the connection looks the same when cut. A ranged request costs little. */
  mayBeCut({ status, headers }: Answer): boolean {
    return !headers["transfer-encoding"] || status === 206 || headers["accept-ranges"] === "bytes";
  }

  async interrupted(cause: string, waitMs: number): Promise<void> {
    this.options.onRetry?.(cause, waitMs);
  }

  result(): Measured {
    const found = this.#meter.read();
    const { commit, sha256 = found.sha256 } = this.#first?.hub ?? {};
    if (found.bytes === 0) throw downloadFailed(this.url, "the server sent an empty file", "Check the URL.");
    if (sha256 !== found.sha256) {
      const cause = `the server announced sha256 ${sha256}, but the ${found.bytes} bytes that came have ${found.sha256}`;
      throw downloadFailed(this.url, cause, "Run the command again.");
    }
    return { ...found, url: atCommit(this.url, commit) };
  }
}

function versionOf({ hub, headers }: Answer): string | undefined {
  return hub.sha256 ?? headers.etag ?? headers["last-modified"];
}
