// Runs a local model's generations side by side, a token of each at a time.
import type { Context, Sequence } from "./llama.ts";

/** Contexts grow in such steps, since memory is taken for every slot's whole length. */
const CONTEXT_STEP = 512;

/** `steps` yields after each token. `size` is the most tokens that its sequence will hold. */
type Job = {
  prompt: number[];
  size: number;
  steps(sequence: Sequence): AsyncIterator<void>;
  resolve(): void;
  reject(error: unknown): void;
};
type Slot = { sequence: Sequence; running?: { job: Job; steps: AsyncIterator<void> } };

export class Batch {
  readonly #waiting: Job[] = [];
  #context: Context | undefined;
  #slots: Slot[] = [];
  #isTurning = false;

  constructor(
    readonly width: number,
    readonly newContext: (size: number) => Promise<Context>,
  ) {}

  run(job: Pick<Job, "prompt" | "size" | "steps">): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ...job, resolve, reject });
      if (!this.#isTurning) void this.#turn();
    });
  }

  /** llama.cpp reads the weights once for neighbouring sequences only if their tokens come in order, as here. */
  async #turn(): Promise<void> {
    this.#isTurning = true;
    while (this.#waiting.length > 0 || this.#isBusy()) {
      await this.#admit().catch((error: unknown) => {
        for (const { reject } of this.#waiting.splice(0)) reject(error);
      });
      await Promise.all(this.#slots.map(step));
    }
    this.#isTurning = false;
  }

  #isBusy(): boolean {
    return this.#slots.some(({ running }) => running);
  }

  /** A job takes the free slot that has read most of its prompt already. */
  async #admit(): Promise<void> {
    while (this.#waiting.length > 0) {
      const [job] = this.#waiting;
      if (job.size > (this.#context?.contextSize ?? 0)) {
        if (this.#isBusy()) return;
        await this.#grow(job.size);
      }
      const known = ({ sequence }: Slot): number =>
        sequence.compareContextTokens(job.prompt).firstDifferentIndex;
      const [slot] = this.#slots.filter(({ running }) => !running).sort((a, b) => known(b) - known(a));
      if (!slot) return;
      this.#waiting.shift();
      slot.running = { job, steps: job.steps(slot.sequence) };
    }
  }

  async #grow(size: number): Promise<void> {
    await this.#context?.dispose();
    [this.#context, this.#slots] = [undefined, []];
    const context = await this.newContext(CONTEXT_STEP * Math.ceil(size / CONTEXT_STEP));
    this.#context = context;
    this.#slots = Array.from({ length: this.width }, () => ({ sequence: context.getSequence() }));
  }
}

async function step(slot: Slot): Promise<void> {
  if (!slot.running) return;
  const { job, steps } = slot.running;
  try {
    if (!(await steps.next()).done) return;
    job.resolve();
  } catch (error) {
    job.reject(error);
  }
  slot.running = undefined;
}
