// Sends a build's requests: a few at once, within its budget and its time, and again when a try fails.
import { setTimeout } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { ModelSource } from "../../../schemas/writing.ts";
import { Failure } from "../../errors.ts";
import { backoffAfter, MAX_ASKED_MS, TRIES } from "../download/backoff.ts";
import type { Store } from "../store/store.ts";
import { type Backend, Mishap, type Reply } from "./backend.ts";
import type { Budget } from "./budget.ts";
import { Endpoint, TIMEOUT_MS } from "./endpoint.ts";
import { LocalModel } from "./local.ts";

/** A request is begun only if it would time out this long before the function does. */
const MARGIN_MS = 30_000;
/** About five minutes. llama.cpp answers 503 for as long as it is loading a model. */
const TRIES_WHILE_LOADING = 32;

/** Those with which servers' content filters answer. */
const CONTENT_STATUSES = [400, 403, 422];

/** The function's time is nearly up. Every answer so far is recorded, so another call goes on. */
export class OutOfTime extends Error {}

/** The model would not answer one call that `mayBeDeclined`. Other calls go on. */
export class Declined extends Error {}

/** The person whose words a call holds has taken back their consent. Other calls go on. */
export class Unwanted extends Error {}

/** One model's backend, the `room` that it needs for reasoning, and when it may next be called. */
export type Line = { backend: Backend; room: number; notBefore: number };

export type Call<T> = {
  source: ModelSource;
  /** The request holds a person's words. It is asked before each try, and no error repeats what the server says. */
  isStillAllowed?(): boolean;
  mayBeDeclined?: boolean;
  /** The most tokens that one try can cost. */
  most(room: number): number;
  send(line: Line, room: number, redraws: number): Promise<Reply<T>>;
  /** Runs before the next request takes this one's place, so that a kill loses only those in flight. */
  keep(reply: Reply<T> & { tokens: number }, redraws: number): Promise<void>;
};

/** `downloads` is where a model's file is kept if it has a URL. */
export type CallerOptions = { downloads?: Store; wait?(ms: number): Promise<void> };

export class Caller {
  /** The tokens of tries that left no recorded answer. */
  wasted = 0;
  readonly #limit: LimitFunction;
  readonly #lines = new Map<ModelSource, Line>();
  #halted: unknown;

  constructor(
    readonly budget: Budget,
    readonly concurrency: number,
    readonly timeLeft: () => number,
    readonly options: CallerOptions = {},
  ) {
    this.#limit = pLimit(concurrency);
  }

  /** After one call has failed for good, those in flight end, and all others fail as it did. */
  call<T>(call: Call<T>): Promise<void> {
    return this.#limit(() =>
      this.#persist(call).catch((error: unknown) => {
        if (error instanceof Declined || error instanceof Unwanted) throw error;
        this.#halted ??= error;
        throw this.#halted;
      }),
    );
  }

  /** Reads the model's key now, and not at its first request. */
  open(source: ModelSource): void {
    this.#lineOf(source);
  }

  /** Lets calls through again after a failure. */
  resume(): void {
    this.#halted = undefined;
  }

  async close(): Promise<void> {
    for (const { backend } of this.#lines.values()) await backend.close();
    this.#lines.clear();
  }

  async #persist<T>(call: Call<T>): Promise<void> {
    const line = this.#lineOf(call.source);
    for (let [tries, redraws] = [0, 0]; ; ) {
      const mishap = await this.#try(call, line, redraws);
      if (!mishap) return;
      if (mishap.kind === "adapted") continue;
      const { askedMs = 0 } = mishap.more;
      if (++tries >= triesAllowed(mishap) || askedMs > MAX_ASKED_MS)
        throw call.mayBeDeclined && isAboutContent(mishap) ? new Declined() : failure(call, mishap, tries);
      if (askedMs) line.notBefore = Math.max(line.notBefore, Date.now() + askedMs);
      if (mishap.kind === "unusable") redraws++;
      else await (this.options.wait ?? setTimeout)(backoffAfter(tries));
    }
  }

  async #try<T>(call: Call<T>, line: Line, redraws: number): Promise<Mishap | undefined> {
    while (line.notBefore > Date.now() && !this.#halted) await setTimeout(line.notBefore - Date.now());
    const { room } = line;
    const most = call.most(room);
    await this.budget.hold(most);
    let used = 0;
    try {
      if (this.#halted) throw this.#halted;
      if (call.isStillAllowed?.() === false) throw new Unwanted();
      // A file is run only in a local build, where nothing kills a task, and would be loaded again by the next call.
      if (!call.source.file && this.timeLeft() < TIMEOUT_MS + MARGIN_MS) throw new OutOfTime();
      const reply = await call.send(line, room, redraws);
      used = reply.tokens ?? most;
      await call.keep({ ...reply, tokens: used }, redraws);
    } catch (error) {
      if (!(error instanceof Mishap)) throw error;
      used = error.more.tokens ?? most;
      this.wasted += used;
      return error;
    } finally {
      this.budget.release(most, used);
    }
  }

  #lineOf(source: ModelSource): Line {
    const line = this.#lines.get(source) ?? { backend: this.#backendOf(source), room: 0, notBefore: 0 };
    this.#lines.set(source, line);
    return line;
  }

  #backendOf(source: ModelSource): Backend {
    const { name, endpoint, file, threads } = source;
    if (endpoint !== undefined) return new Endpoint(endpoint, source);
    if (file)
      return new LocalModel(file, { threads, slots: this.concurrency, downloads: this.options.downloads });
    throw new Failure("bad_manifest", `the store lacks an answer of ${name}, which has no endpoint or file`, {
      hint: "Give it one, or build in the store that has its answers.",
    });
  }
}

function triesAllowed({ kind, more: { status, askedMs } }: Mishap): number {
  if (kind === "refused") return 1;
  if (status === 503) return TRIES_WHILE_LOADING;
  return askedMs || status === 429 ? TRIES.patient : TRIES.usual;
}

function isAboutContent({ kind, more: { status = 0 } }: Mishap): boolean {
  return kind === "unusable" || (kind === "refused" && CONTENT_STATUSES.includes(status));
}

function failure<T>({ source, isStillAllowed }: Call<T>, { message, more }: Mishap, tries: number): Failure {
  const { name, endpoint } = source;
  const said = !more.said
    ? ""
    : isStillAllowed
      ? " (its message is left out, since it may quote a person)"
      : ` ${more.said}`;
  const { askedMs = 0, hint = "Every answer so far is recorded. Run the command again to go on." } = more;
  const wait = askedMs > MAX_ASKED_MS ? `, and asks for a wait of ${Math.ceil(askedMs / 1000)} s` : "";
  const times = tries > 1 ? ` (the last of ${tries} tries)` : "";
  const where = endpoint ? ` at ${endpoint.replace(/\?.*/, "")}` : "";
  return new Failure("model_failed", `${name}${where}: ${message}${said}${wait}${times}`, { hint });
}
