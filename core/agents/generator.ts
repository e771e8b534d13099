// The generator reranks candidates for what a taste does not cover. Its numbers are the agent's guesses.
import { markedAxis } from "../feedback/levels.ts";
import type { Evidence } from "./evidence.ts";

/** Trust lasts for many turns, so answering a complaint is worth more than it shows in the next one. */
const ANSWER_WORTH = 0.6;
const ANSWER_STEP = 0.5;

/** Favours a chapter that answers the last turn's complaint. */
export class Response {
  #complaint: { axis: number; sign: number; level: number } | undefined;

  worth(levels: number[]): number {
    const complaint = this.#complaint;
    return complaint && complaint.sign * (levels[complaint.axis] - complaint.level) >= ANSWER_STEP
      ? ANSWER_WORTH
      : 0;
  }

  observe({ levels, stance, remark }: Evidence): void {
    this.#complaint = undefined;
    if (stance && !stance.liked)
      this.#complaint = { axis: stance.axis, sign: stance.sign, level: levels[stance.axis] };
    else if (remark === "repetitive") {
      const axis = markedAxis(levels);
      this.#complaint = { axis, sign: -Math.sign(levels[axis]), level: levels[axis] };
    }
  }
}
