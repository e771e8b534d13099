import { Failure } from "../../errors.ts";
import { collect, inParallel } from "../store/objects.ts";
import type { Pin } from "../store/raw.ts";
import type { Store } from "../store/store.ts";
import { newPiece, type Piece, readPieces } from "./pieces.ts";
import { OVERLAP_BYTES } from "./ranges.ts";
import type { Answer } from "./request.ts";
import { type StandIn, standInOf } from "./stand-in.ts";
import type { Receiver } from "./transfer.ts";

/** Less than this is cheaper to fetch again than to store. */
const SMALL_BYTES = 256 << 10;
const MAX_PIECE_BYTES = 16 << 20;

/** Bytes that have waited `SOON_MS` are stored if they are this share of the whole; any, after `LATE_MS`. */
const PIECE_SHARE = 0.02;
const SOON_MS = 100;
const LATE_MS = 30_000;

/** A body may pass its pinned size by this much, so that a slightly changed file still shows its hash. */
const EXCESS_BYTES = 1 << 20;

/** Ends an endless body where no size is pinned. An object in the store can have 156 GiB. */
const MAX_FILE_BYTES = 150 * 2 ** 30;

/** A build's download so far: stored pieces, then the newest bytes in memory. */
export class Staging implements Receiver {
  size: number;
  /** What the file's first bytes look like, if not like data. */
  standIn: StandIn | undefined;
  #held: Buffer[] = [];
  #heldSince = 0;
  #writing: Promise<unknown> = Promise.resolve();
  #queued = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly store: Store,
    private readonly pin: Pin,
    private pieces: Piece[],
  ) {
    this.size = this.#storedBytes;
  }

  get #storedBytes(): number {
    return this.pieces.at(-1)?.end ?? 0;
  }

  async begin({ head, headers }: Answer, total: number | undefined): Promise<void> {
    this.#assertFits(total ?? 0);
    await this.settle();
    await inParallel(this.pieces, ({ key }) => this.store.remove(key));
    this.pieces = [];
    this.#held = [];
    this.size = 0;
    this.standIn = standInOf(head, headers["content-type"]);
  }

  async add(chunk: Buffer): Promise<void> {
    this.#assertFits(this.size + chunk.length);
    if (this.#held.length === 0) this.#heldSince = performance.now();
    this.#held.push(chunk);
    this.size += chunk.length;
    // A timer, because a connection that stalls brings no further chunk to act on.
    this.#timer ??= setInterval(() => this.#storeIfDue(), SOON_MS / 4);
    if (this.size - this.#storedBytes < MAX_PIECE_BYTES) return;
    // One piece is written while the next arrives; a slower store holds the download back.
    const earlier = this.#writing;
    this.#storeHeld();
    await earlier;
  }

  /** The hash decides, so mirrors that give one file different ETags do no harm. */
  isSameFile(): boolean {
    return true;
  }

  mayBeCut(): boolean {
    return this.size < (this.pin.bytes ?? 0);
  }

  async interrupted(): Promise<void> {
    if (this.size >= SMALL_BYTES) await this.flush();
  }

  flush(): Promise<void> {
    this.#storeHeld();
    return this.settle();
  }

  /** Stops storing by time, and waits for the pieces that are being written. */
  async settle(): Promise<void> {
    clearInterval(this.#timer);
    this.#timer = undefined;
    await this.#writing;
  }

  overlap(): Promise<Buffer> {
    return collect(readPieces(this.store, this.pieces, this.size - OVERLAP_BYTES));
  }

  async *read(signal: AbortSignal): AsyncGenerator<Buffer> {
    for await (const bytes of readPieces(this.store, this.pieces)) {
      signal.throwIfAborted();
      yield bytes;
    }
    yield Buffer.concat(this.#held);
  }

  #storeIfDue(): void {
    const worthwhile = this.size - this.#storedBytes >= this.size * PIECE_SHARE;
    const waited = performance.now() - this.#heldSince;
    if (this.#queued > 0 || this.size < SMALL_BYTES) return;
    if (waited >= (worthwhile ? SOON_MS : LATE_MS)) this.#storeHeld();
  }

  #storeHeld(): void {
    if (this.size === this.#storedBytes) return;
    const piece = newPiece(this.pin.sha256, this.#storedBytes, this.size);
    const bytes = Buffer.concat(this.#held.splice(0));
    this.pieces.push(piece);
    this.#queued++;
    this.#writing = this.#writing.then(() => this.store.write(piece.key, bytes)).then(() => this.#queued--);
    this.#writing.catch(() => undefined); // Awaited later; until then a rejection must not count as unhandled.
  }

  #assertFits(size: number): void {
    const { sha256, bytes } = this.pin;
    if (size <= (bytes === undefined ? MAX_FILE_BYTES : bytes + EXCESS_BYTES)) return;
    const pinned = bytes === undefined ? "" : ` (${bytes} bytes)`;
    throw new Failure(
      "checksum_mismatch",
      `size mismatch: expected sha256 ${sha256}${pinned}, but the server sends ${size} bytes or more`,
      {
        hint: "Nothing was stored. If the file is meant to have changed, run `novel-feedback pin MANIFEST --update SOURCE`.",
      },
    );
  }
}
