// What a second core does beside training: the baselines during the epochs, and the trials during the other metrics.
import { availableParallelism } from "node:os";
import { type Played, playTrials } from "../../checks/learned/metrics.ts";
import { arenaOf } from "../../loop/arena.ts";
import { CANDIDATES } from "../../loop/choosing.ts";
import { esus } from "../../readers/learned/predictor.ts";
import { fitBaselines } from "../../readers/learned/training/baselines.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { Thread } from "../../threads.ts";
import { trialsIn } from "./hidden.ts";

type Trials = { world: World | undefined; readers: number; weights: Float32Array };

const JOBS = {
  baselines: fitBaselines,
  trials: async ({ world, readers, weights }: Trials): Promise<Played> =>
    playTrials(trialsIn(world && arenaOf(world, CANDIDATES), readers), esus(weights)),
};

type Jobs = typeof JOBS;

export type Order = { name: keyof Jobs; input: unknown };

export function carryOut({ name, input }: Order): Promise<unknown> {
  return JOBS[name](input as never);
}

export class SideWork {
  readonly #threads: Thread<Order, unknown>[] = [];

  /** `script` is side-thread.ts, bundled. Without it, or on one core, a job is done when its result is wanted. */
  constructor(readonly script: URL | undefined) {}

  start<Name extends keyof Jobs>(name: Name, input: Parameters<Jobs[Name]>[0]): () => ReturnType<Jobs[Name]> {
    const answer =
      this.script && availableParallelism() > 1 ? this.#onThread(this.script, { name, input }) : undefined;
    return () => (answer ?? carryOut({ name, input })) as ReturnType<Jobs[Name]>;
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.close()));
  }

  /** A thread ends with its job, which frees its copy of the sample. */
  #onThread(script: URL, order: Order): Promise<unknown> {
    const thread = new Thread<Order, unknown>(script);
    this.#threads.push(thread);
    const answer = thread.ask(order);
    answer.then(() => thread.close()).catch(() => undefined);
    return answer;
  }
}
