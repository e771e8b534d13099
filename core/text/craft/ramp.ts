import { clamp } from "../../math/numbers.ts";

/** The value of a sign at which a text is plainly unsound, and that from which it is sound. Either may be the greater. */
export type Limits = readonly [unsound: number, sound: number];

/** From 0 to 1 between the limits. `doubt` is given in the text's favour, as a short one shows little. */
export function ramp(value: number, [unsound, sound]: Limits, doubt = 0): number {
  return clamp((value - unsound) / (sound - unsound) + doubt / Math.abs(sound - unsound), 0, 1);
}

/** Two standard errors of a mean of `count` values that spread by `sd`. */
export function doubtOf(sd: number, count: number): number {
  return (2 * sd) / Math.sqrt(Math.max(1, count));
}
