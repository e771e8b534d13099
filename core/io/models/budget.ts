import { Failure } from "../../errors.ts";

/** A build's tokens. A request is let through only if its greatest possible cost fits beside those in flight. */
export class Budget {
  #held = 0;
  #waiting: (() => void)[] = [];

  constructor(
    readonly limit: number,
    public spent = 0,
  ) {}

  async hold(most: number): Promise<void> {
    while (this.spent + this.#held + most > this.limit) {
      if (this.#held === 0) throw this.#usedUp();
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
    this.#held += most;
  }

  release(most: number, used: number): void {
    this.#held -= most;
    this.spent += used;
    for (const wake of this.#waiting.splice(0)) wake();
  }

  #usedUp(): Failure {
    const message = `${this.spent} of a budget of ${this.limit} tokens are used, and the next request might not fit`;
    return new Failure("limit_exceeded", message, {
      hint: "Every answer so far is recorded. Raise `max_tokens` and run the command again to go on.",
    });
  }
}
