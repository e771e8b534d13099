// A chapter as numbers. They depend on the chapters before it, and on no feedback.
import type { Language } from "../../../schemas/common.ts";
import type { LoggedEvent } from "../../../schemas/model.ts";
import { AXES, SceneClass } from "../../../schemas/novels.ts";
import { CONTINUITY, LORE, levelsOf } from "../../feedback/levels.ts";
import { pays, type Thread } from "../../feedback/threads.ts";

/** The turns since a hook, for as long as it is remembered. */
const AGES = [1, 2, 3, 4, 5];
/** The newest chapter's share in what the reader has lately had. */
const NEWEST_SHARE = 0.4;
/** About 1,800 words. */
const USUAL_LOG_LENGTH = 7.5;

export const CHAPTER_INPUTS = [
  ...AXES,
  "one",
  "log_length",
  "chinese",
  "first_turn",
  "log_turn",
  ...SceneClass.options,
  "hook_strength",
  "hook_is_named",
  "new_names",
  "much_lore",
  "sameness",
  "pays_hook",
  ...AGES.map((age) => `pays_hook_${age}_back`),
  ...AGES.map((age) => `leaves_hook_${age}_back`),
];

export type Chapter = Omit<LoggedEvent, "turn" | "observed_feedback">;

export function logLength(length: number): number {
  return Math.log(1 + length) - USUAL_LOG_LENGTH;
}

/** What one reader has been shown so far. */
export class Shown {
  #turns = 0;
  /** The latest first. A hook that was paid leaves a gap. */
  #hooks: ((Thread & { stake: number }) | undefined)[] = [];
  /** By axis: the mean level so far, and how far the last few chapters were from it. */
  readonly #usual = AXES.map(() => 0);
  readonly #lately = AXES.map(() => 0);

  constructor(readonly language: Language) {}

  /** For `chapter` as the next one, in the order of CHAPTER_INPUTS. */
  inputsFor({ content_features, length, scene_class, hook, chapter_index, names }: Chapter): number[] {
    const levels = levelsOf(content_features);
    const [paid, left] = [AGES.map(() => 0), AGES.map(() => 0)];
    for (const [back, open] of this.#hooks.entries())
      if (open) (pays(open, chapter_index, names) ? paid : left)[back] = open.stake;
    const strength = hook.kind === "none" ? 0 : hook.strength;
    return levels.concat(
      1,
      logLength(length),
      Number(this.language === "zh"),
      Number(this.#turns === 0),
      Math.log(1 + this.#turns) / 2 - 1,
      SceneClass.options.map((scene) => Number(scene === scene_class)),
      strength,
      hook.thread === "" ? 0 : strength,
      Math.max(0, levels[CONTINUITY]),
      Math.max(0, levels[LORE]),
      this.#sameness(levels),
      Math.max(...paid),
      paid,
      left,
    );
  }

  add({ content_features, hook, chapter_index, names }: Chapter): void {
    this.#turns++;
    for (const [axis, level] of levelsOf(content_features).entries()) {
      this.#usual[axis] += (level - this.#usual[axis]) / this.#turns;
      this.#lately[axis] += NEWEST_SHARE * (level - this.#usual[axis] - this.#lately[axis]);
    }
    // A weak hook is worth less, and is also less likely to have caught the reader.
    const opened = { name: hook.thread, from: chapter_index, stake: hook.strength * hook.strength };
    const unpaid = this.#hooks.map((open) => (open && !pays(open, chapter_index, names) ? open : undefined));
    this.#hooks = [hook.kind === "none" ? undefined : opened, ...unpaid].slice(0, AGES.length);
  }

  /** How far the chapter goes on with what the last few had most of. Continuity belongs to the order of reading. */
  #sameness(levels: number[]): number {
    const more = (level: number, axis: number): number =>
      axis === CONTINUITY ? 0 : this.#lately[axis] * (level - this.#usual[axis]);
    return Math.max(...levels.map(more));
  }
}
