// What a want of craft costs. Every reader minds it alike.
import type { Flaw } from "../../../schemas/feedback.ts";
import type { Stimulus } from "./mind.ts";
import type { ReaderModel } from "./model.ts";

export type Flaws = {
  /** The share of its pleasures that a chapter still gives. */
  soundness: number;
  /** The utility that is lost besides. */
  cost: number;
  /** The flaw that costs most. */
  worst: Flaw | undefined;
};

const NONE: Flaws = { soundness: 1, cost: 0, worst: undefined };

/** A chapter of an earlier simulator's release has no craft, and counts as sound. */
export function flawsOf({ parameters: p }: ReaderModel, { chapter, anyOrder }: Stimulus): Flaws {
  const { craft } = chapter;
  if (!craft) return NONE;
  const soundness = craft.fluency * craft.variety * craft.cohesion;
  const disconnected = anyOrder ? 0 : p.follows_weight * (1 - craft.follows);
  if (soundness === 1 && disconnected === 0) return NONE;
  const garbled = p.fluency_weight * (1 - craft.fluency);
  const padded = p.variety_weight * (1 - craft.variety);
  const disjointed = p.cohesion_weight * (1 - craft.cohesion);
  // What is no language is called that, however it repeats itself.
  const most = Math.max(garbled, padded * craft.fluency, disjointed, disconnected);
  const worst =
    most === garbled
      ? "garbled"
      : most === padded * craft.fluency
        ? "padded"
        : most === disjointed
          ? "disjointed"
          : "disconnected";
  return { soundness, cost: garbled + padded + disjointed + disconnected, worst };
}
