// Sends a build's requests: a few at once, within its budget and its time, and again when a try fails.
import { setTimeout } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { ModelSource } from "../../../schemas/writing.ts";
import { Failure } from "../../errors.ts";
import { backoffAfter, MAX_ASKED_MS, TRIES } from "../download/backoff.ts";
import type { Budget } from "./budget.ts";
import { Endpoint, Mishap, type Reply, TIMEOUT_MS } from "./endpoint.ts";

/** A request is begun only if it would time out this long before the function does. */
const MARGIN_MS = 30_000;

/** The function's time is nearly up. Every answer so far is recorded, so another call goes on. */
export class OutOfTime extends Error {}

export type Call<T> = {
  source: ModelSource;
  /** The most tokens that one try can cost. */
  most: number;
  send(endpoint: Endpoint, redraws: number): Promise<Reply<T>>;
  /** Runs before the next request takes this one's place, so that a kill loses only those in flight. */
  keep(answer: T, tokens: number, redraws: number): Promise<void>;
};

export class Caller {
  /** The tokens of tries that gave no answer. */
  wasted = 0;
  readonly #limit: LimitFunction;
  readonly #endpoints = new Map<ModelSource, Endpoint>();
  /** When a server that asked for a wait may be called again. */
  readonly #notBefore = new Map<ModelSource, number>();
  #halted: unknown;

  constructor(
    readonly budget: Budget,
    concurrency: number,
    readonly timeLeft: () => number,
  ) {
    this.#limit = pLimit(concurrency);
  }

  /** After one call has failed for good, those in flight end, and all others fail as it did. */
  call<T>(call: Call<T>): Promise<void> {
    return this.#limit(() =>
      this.#persist(call).catch((error: unknown) => {
        this.#halted ??= error;
        throw this.#halted;
      }),
    );
  }

  async #persist<T>(call: Call<T>): Promise<void> {
    const { source } = call;
    for (let [tries, redraws] = [1, 0]; ; tries++) {
      const mishap = await this.#try(call, redraws);
      if (!mishap) return;
      const { askedMs, hint = "Every answer so far is recorded. Run the command again to go on." } =
        mishap.more;
      const tooLong = (askedMs ?? 0) > MAX_ASKED_MS;
      if (mishap.kind === "refused" || tooLong || tries >= (askedMs ? TRIES.patient : TRIES.usual)) {
        const wait = tooLong ? `, and asks for a wait of ${Math.ceil((askedMs ?? 0) / 1000)} s` : "";
        const times = tries > 1 ? ` (the last of ${tries} tries)` : "";
        throw new Failure(
          "model_failed",
          `${source.name} at ${source.endpoint}: ${mishap.message}${wait}${times}`,
          { hint },
        );
      }
      if (askedMs)
        this.#notBefore.set(source, Math.max(this.#notBefore.get(source) ?? 0, Date.now() + askedMs));
      if (mishap.kind === "unusable") redraws++;
      else await setTimeout(backoffAfter(tries));
    }
  }

  async #try<T>({ source, most, send, keep }: Call<T>, redraws: number): Promise<Mishap | undefined> {
    const wait = (): number => (this.#notBefore.get(source) ?? 0) - Date.now();
    while (wait() > 0 && !this.#halted) await setTimeout(wait());
    const endpoint = this.#endpointOf(source);
    await this.budget.hold(most);
    let used = 0;
    try {
      if (this.#halted) throw this.#halted;
      if (this.timeLeft() < TIMEOUT_MS + MARGIN_MS) throw new OutOfTime();
      const { answer, tokens = most } = await send(endpoint, redraws);
      used = tokens;
      await keep(answer, tokens, redraws);
    } catch (error) {
      if (!(error instanceof Mishap)) throw error;
      used = error.more.tokens ?? most;
      this.wasted += used;
      return error;
    } finally {
      this.budget.release(most, used);
    }
  }

  #endpointOf(source: ModelSource): Endpoint {
    if (source.endpoint === undefined) {
      throw new Failure(
        "bad_manifest",
        `the store lacks an answer of ${source.name}, which has no endpoint`,
        {
          hint: "Give it one, or build in the store that has its answers.",
        },
      );
    }
    const endpoint = this.#endpoints.get(source) ?? new Endpoint(source.endpoint, source);
    this.#endpoints.set(source, endpoint);
    return endpoint;
  }
}
