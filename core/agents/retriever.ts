import { CONTINUITY, LORE } from "../feedback/levels.ts";
import type { Evidence } from "./evidence.ts";

/** The agent's guesses: what a deviation of new names or of lore adds to being lost, and how much of that lasts. */
const LOST_TO_NAMES = 0.2;
const LOST_TO_LORE = 0.05;
const LASTS = 0.5;
const LEFT_AFTER_RECAP = 0.3;
/** How lost a reader is taken to be who says so, and who scrolls back. */
const SAID_SO = 0.5;
const SCROLLED_BACK = 0.25;
/** A recap is worth its tedium from here on. */
const RECAP_FROM = 0.12;
/** Taken for the cost of being wholly lost. */
const COST = 0.7;

/** Follows how lost the reader probably is, and brings earlier chapters back as a recap when that pays. */
export class Retriever {
  #lost = 0;

  wantsRecap(levels: number[]): boolean {
    return this.#lostAfter(levels) >= RECAP_FROM;
  }

  /** Gives the utility that the chapter is thought to have lost to confusion left over from earlier ones. */
  observe({ event, levels, remark }: Evidence): number {
    const relief = this.wantsRecap(levels) ? LEFT_AFTER_RECAP : 1;
    const carried = COST * LASTS * this.#lost * relief;
    this.#lost = Math.max(
      this.#lostAfter(levels) * relief,
      remark === "confusing" ? SAID_SO : 0,
      event.observed_feedback.implicit.reread ? SCROLLED_BACK : 0,
    );
    return carried;
  }

  #lostAfter(levels: number[]): number {
    return (
      LASTS * this.#lost +
      LOST_TO_NAMES * Math.max(0, levels[CONTINUITY]) +
      LOST_TO_LORE * Math.max(0, levels[LORE])
    );
  }
}
