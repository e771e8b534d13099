// The critic keeps a correction to each taste for each scene class. What it learns in one class is that
// correction's scope, and the other classes are left alone. The memory estimates them along with the tastes.
import { AXES, SceneClass } from "../../schemas/novels.ts";

/** Few tastes differ by scene, so a correction is expected to be this share of a general weight. */
const SCOPED_SHARE = 0.35;

/** How far each correction may lie from zero, given the same for the general weights. */
export function correctionSpreads(general: number[]): number[] {
  return SceneClass.options.flatMap(() => general.map((spread) => SCOPED_SHARE * spread));
}

/** A correction's position in that list. */
export function correctionAt(scene: SceneClass, axis: number): number {
  return SceneClass.options.indexOf(scene) * AXES.length + axis;
}
