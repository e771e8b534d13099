// A worker thread that answers each message, in order. Not Piscina, which the handlers' bundles cannot hold, and which
// cannot tell one thing to every thread.
import { parentPort, type Transferable, Worker } from "node:worker_threads";

export class Thread<Question, Answer> {
  readonly #worker: Worker;
  readonly #waiting: { resolve(answer: Answer): void; reject(error: Error): void }[] = [];
  #failure: Error | undefined;

  /** `script` calls `answerWith`. */
  constructor(script: URL) {
    // The caller's flags, such as --input-type, may not suit a file.
    this.#worker = new Worker(script, { execArgv: [] });
    this.#worker.on("message", (answer: Answer) => this.#waiting.shift()?.resolve(answer));
    this.#worker.on("error", (error: Error) => {
      this.#failure = error;
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    });
  }

  get unanswered(): number {
    return this.#waiting.length;
  }

  /** The answer may be awaited later, or never: a failure meanwhile is no unhandled rejection. */
  ask(question: Question, transfer: Transferable[] = []): Promise<Answer> {
    const answer = new Promise<Answer>((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#worker.postMessage(question, transfer);
      this.#waiting.push({ resolve, reject });
    });
    answer.catch(() => undefined);
    return answer;
  }

  close(): Promise<unknown> {
    return this.#worker.terminate();
  }
}

/** An error ends the thread, and fails all that was asked of it. */
export function answerWith<Question, Answer>(answer: (question: Question) => Answer | Promise<Answer>): void {
  let last = Promise.resolve();
  parentPort?.on("message", (question: Question) => {
    last = last.then(async () => parentPort?.postMessage(await answer(question)));
  });
}
