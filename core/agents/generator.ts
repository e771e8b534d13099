// The generator reranks candidates for two things that a taste does not cover. Its numbers are the agent's guesses.
import { AXES } from "../../schemas/novels.ts";
import { AXIS_COUNT, CONTINUITY, markedAxis } from "../feedback/levels.ts";
import type { Evidence } from "./evidence.ts";

/** The newest chapter's share in what the reader has lately had, how much of one thing palls, and its cost. */
const NEWEST_SHARE = 0.35;
const PALLS_FROM = 0.8;
const SAMENESS_COST = 0.6;

/** Trust lasts for many turns, so answering a complaint is worth more than it shows in the next one. */
const ANSWER_WORTH = 0.6;
const ANSWER_STEP = 0.5;

/** Steers away from too much of one thing, for this novel. It needs only the chapters, and no feedback. */
export class Variety {
  /** By axis: the mean level of the candidates so far, and how far the chapters read lately were from it. */
  readonly #usual: number[] = AXES.map(() => 0);
  readonly #lately: number[] = AXES.map(() => 0);
  #seen = 0;

  survey(levels: number[]): void {
    this.#seen++;
    for (let axis = 0; axis < AXIS_COUNT; axis++)
      this.#usual[axis] += (levels[axis] - this.#usual[axis]) / this.#seen;
  }

  cost(levels: number[]): number {
    let most = 0;
    for (let axis = 0; axis < AXIS_COUNT; axis++) {
      const excess = axis === CONTINUITY ? 0 : Math.abs(this.#lately[axis]) - PALLS_FROM;
      const more = Math.sign(this.#lately[axis]) * (levels[axis] - this.#usual[axis]);
      if (excess > 0) most = Math.max(most, excess * more);
    }
    return SAMENESS_COST * Math.min(1, most);
  }

  /** Gives the utility that the chapter is thought to have lost to sameness. */
  observe({ levels }: Evidence): number {
    const lost = this.cost(levels);
    for (let axis = 0; axis < AXIS_COUNT; axis++) {
      this.#lately[axis] += NEWEST_SHARE * (levels[axis] - this.#usual[axis] - this.#lately[axis]);
    }
    return lost;
  }
}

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
