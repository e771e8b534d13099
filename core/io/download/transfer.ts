import { delayAfter, downloadFailed, Setback, TIMING, type Timing, TRIES } from "./backoff.ts";
import { Connection } from "./connection.ts";
import { type Asked, goesOn, OVERLAP_BYTES, startsOver, statedTotal } from "./ranges.ts";
import { type Answer, requestFrom, type Target } from "./request.ts";
import { standInOf } from "./stand-in.ts";

/** With this much in hand, a download waits out a longer outage. */
const PATIENT_BYTES = 64 << 20;
const MAX_RESTARTS = 8;

/** For so long after a host was found dead, its other files get one try each. */
const DEAD_HOST_MS = 30_000;
const deadUntil = new Map<string, number>();

/** Where a download's bytes go: a build's staged pieces, the hash that `pin` takes, or a release's reader. */
export interface Receiver {
  /** How many bytes it holds, from the file's start. */
  readonly size: number;
  /** Drops what it holds: `answer` starts at the first byte, of `total` if the server says. */
  begin(answer: Answer, total: number | undefined): Promise<void>;
  add(chunk: Buffer): Promise<void>;
  /** Whether a resumed answer is of the same version of the file as the bytes held. */
  isSameFile?(answer: Answer): boolean;
  /** Whether more may follow a body that ended without an error, when no size was stated. */
  mayBeCut?(answer: Answer): boolean;
  /** Called before each wait for another try. */
  interrupted?(cause: string, waitMs: number): Promise<void>;
}

export type TransferOptions = {
  /** The pinned size. */
  bytes?: number;
  /** The last bytes of what the receiver holds from an earlier transfer. */
  overlap?: Buffer;
  signal?: AbortSignal;
  timing?: Timing;
};

/** Brings the rest of one file to a receiver, over as many connections as it takes, one at a time. */
export class Transfer {
  /** False once the bytes held come from several responses, or from one that stated no size. */
  inOnePiece = false;
  #overlap: Buffer;
  #total: number | undefined;
  #resumable = true;
  #restarts = 0;
  /** Where the last body of unstated size ended. */
  #endedAt: number | undefined;

  constructor(
    private readonly target: Target,
    private readonly receiver: Receiver,
    private readonly options: TransferOptions = {},
  ) {
    this.#overlap = options.overlap ?? Buffer.alloc(0);
  }

  /** Ends when the file is whole. Throws a `Failure`, or the reason of an aborted signal. */
  async run(): Promise<void> {
    const { signal, timing = TIMING } = this.options;
    for (let failures = 0; ; ) {
      const before = this.receiver.size;
      const outcome = await this.#tryOnce(new Connection(timing.stallMs, signal));
      if (outcome === "whole") return;
      signal?.throwIfAborted();
      failures = this.receiver.size > before ? 0 : failures + 1;
      // Some servers send only so much in one response.
      if (outcome === "short" && failures === 0) continue;
      const setback = outcome === "short" ? new Setback("the body ended before the file did") : outcome;
      this.#giveUpIfHopeless(setback, failures);
      const waitMs = delayAfter(this.target.url, failures, setback);
      await this.receiver.interrupted?.(setback.message, waitMs);
      await timing.sleep(waitMs, signal).finally(() => signal?.throwIfAborted());
    }
  }

  async #tryOnce(connection: Connection): Promise<"whole" | "short" | Setback> {
    try {
      const overlap = this.#resumable ? this.#overlap : Buffer.alloc(0);
      const from = this.#resumable ? this.receiver.size - overlap.length : 0;
      const answer = await requestFrom(connection, this.target, from);
      let skip = await this.#accept(answer, { from, overlap, total: this.#total ?? this.options.bytes });
      for await (const chunk of answer.body) {
        if (chunk.length > skip) await this.#add(chunk.subarray(skip));
        skip = Math.max(0, skip - chunk.length);
      }
      return this.#isWhole(answer) ? "whole" : "short";
    } catch (error) {
      if (error instanceof Setback) return error;
      throw error;
    } finally {
      await connection.close();
    }
  }

  /** Readies the receiver for an answer, and gives the number of its first bytes that are held already. */
  async #accept(answer: Answer, asked: Asked): Promise<number> {
    const fromStart = startsOver(answer, asked);
    const total = statedTotal(answer, fromStart);
    const sameSize = total === undefined || total === (this.#total ?? total);
    if (!fromStart && sameSize && goesOn(answer, asked) && (this.receiver.isSameFile?.(answer) ?? true)) {
      this.#total ??= total;
      this.inOnePiece = false;
      return asked.overlap.length;
    }
    // An error page is no reason to drop what has arrived. With no overlap, the page may be the file itself.
    const comparable = answer.status !== 416 && asked.overlap.length > 0;
    const standIn = comparable && standInOf(answer.head, answer.headers["content-type"]);
    if (standIn && asked.from > 0 && !fromStart) throw new Setback(`the server sent ${standIn.what} instead`);
    this.#resumable = fromStart;
    if (!fromStart) throw new Setback("the file changed, or the server cannot resume it");
    if (this.receiver.size > 0) this.#restarts++;
    await this.receiver.begin(answer, total);
    this.#total = total;
    this.#overlap = Buffer.alloc(0);
    this.inOnePiece = total !== undefined;
    return 0;
  }

  async #add(chunk: Buffer): Promise<void> {
    if (this.#total !== undefined && this.receiver.size + chunk.length > this.#total) {
      this.#resumable = false;
      throw new Setback(`the server sent more than the ${this.#total} bytes that it announced`);
    }
    await this.receiver.add(chunk);
    this.#overlap = Buffer.concat([this.#overlap, chunk.subarray(-OVERLAP_BYTES)]).subarray(-OVERLAP_BYTES);
  }

  #isWhole(answer: Answer): boolean {
    const { size } = this.receiver;
    if (this.#total !== undefined) return size === this.#total;
    // Two bodies that end at the same byte are taken at their word.
    if (size === this.#endedAt || !this.receiver.mayBeCut?.(answer)) return true;
    this.#endedAt = size;
    return false;
  }

  #giveUpIfHopeless({ message, advice }: Setback, failures: number): void {
    const { url } = this.target;
    const { host } = new URL(url);
    const { size } = this.receiver;
    const knownDead = advice.unreachable && size === 0 && (deadUntil.get(host) ?? 0) > Date.now();
    const earned = size >= PATIENT_BYTES ? TRIES.patient : size > 0 ? TRIES.usual : 0;
    const tries = knownDead ? 1 : Math.max(advice.tries ?? TRIES.usual, earned);
    if (failures < tries && this.#restarts < MAX_RESTARTS) return;
    if (advice.unreachable) deadUntil.set(host, Date.now() + DEAD_HOST_MS);
    const got = size > 0 ? `, at byte ${size}${this.#total ? ` of ${this.#total}` : ""}` : "";
    const count = Math.max(failures, this.#restarts);
    const cause = `${message}${got}${count > 1 ? `, after ${count} tries` : ""}`;
    throw downloadFailed(url, cause, advice.hint ?? "Run the command again later.");
  }
}
