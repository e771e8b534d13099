import type { Split } from "../../../schemas/common.ts";
import type { Check, CheckPart } from "../../../schemas/quality.ts";
import type { Trajectory } from "../../../schemas/trajectories.ts";
import { figure } from "../../math/numbers.ts";

/** A check as a running measure. It may see trajectories one at a time, and keeps only what it needs of them. */
export type Gauge = { add?(trajectory: Trajectory, split: Split): void; read(): Check | Check[] };

type Measure = { name: string; value: number; min?: number; max?: number; rows: number; needs: number };

/** A value that is NaN had nothing to measure. With enough rows, that fails. */
export function check(id: number, name: string, ...measures: Measure[]): Check {
  const parts = measures.map(part);
  const status = (["fail", "too_few_rows"] as const).find((bad) => parts.some((one) => one.status === bad));
  return {
    id,
    name,
    value: parts[0].value,
    threshold: parts.map(bounds).join("; "),
    status: status ?? "pass",
    parts,
  };
}

function part({ name, value, min, max, rows, needs }: Measure): CheckPart {
  const rounded = figure(value);
  const within = rounded !== null && rounded >= (min ?? rounded) && rounded <= (max ?? rounded);
  const status = rows < needs ? "too_few_rows" : within ? "pass" : "fail";
  return { name, value: rounded, min: min ?? null, max: max ?? null, rows, rows_needed: needs, status };
}

function bounds({ min, max }: CheckPart): string {
  if (min === null) return max === 0 ? "none" : `≤ ${max}`;
  return max === null ? `≥ ${min}` : `${min} to ${max}`;
}

export function increment<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
