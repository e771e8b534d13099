import type { Axis, ContentFeatures } from "../../schemas/novels.ts";
import { AXES } from "../../schemas/novels.ts";

const TYPICAL = 0.5;
const STEP = 0.18;
const MAX_LEVEL = 2.5;

export const AXIS_COUNT = AXES.length;
export const LORE = AXES.indexOf("lore_density");
export const CONTINUITY = AXES.indexOf("continuity_risk");
export const TENSION = AXES.indexOf("tension");

/** A feature as standard deviations from the typical chapter. */
export function levelOf(feature: number): number {
  return Math.max(-MAX_LEVEL, Math.min(MAX_LEVEL, (feature - TYPICAL) / STEP));
}

/** In the order of AXES, spelled out because this runs several times a turn and lookups by key are slow. */
export function levelsOf(features: ContentFeatures): number[] {
  return [
    levelOf(features.pacing_speed),
    levelOf(features.agency),
    levelOf(features.female_agency),
    levelOf(features.lore_density),
    levelOf(features.continuity_risk),
    levelOf(features.tension),
    levelOf(features.dialogue),
    levelOf(features.sentiment),
  ];
}

/** The axis on which a chapter is least typical. Continuity is left out: it belongs to the order of reading. */
export function markedAxis(levels: readonly number[]): number {
  let marked = 0;
  for (let axis = 1; axis < AXIS_COUNT; axis++) {
    if (axis !== CONTINUITY && Math.abs(levels[axis]) > Math.abs(levels[marked])) marked = axis;
  }
  return marked;
}

export function perAxis<T>(valueAt: (axis: number, name: Axis) => T): Record<Axis, T> {
  const values = {} as Record<Axis, T>;
  for (let axis = 0; axis < AXES.length; axis++) values[AXES[axis]] = valueAt(axis, AXES[axis]);
  return values;
}
