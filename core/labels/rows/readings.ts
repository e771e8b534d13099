// Whose reading each row is. Rows come in runs of `novels_per_reader`, and a run depends on its number alone.

import type { Operation } from "../../../schemas/updates.ts";
import { streamOf } from "../../math/draws.ts";
import { newSession, readOn, type Session } from "../../readers/rules/session.ts";
import { novelsOf, type Simulation } from "../../readers/rules/simulation.ts";
import { seek } from "./rare.ts";

export type Assignment = {
  /** The row of this reader's first novel. */
  firstRow: number;
  /** What the reader was sought out for, which their first novel gave. */
  sought?: Operation;
  /** The same session each time, unread. */
  begin(): Session;
};

const lastRuns = new WeakMap<Simulation, { run: number; readings: Assignment[] }>();

export function readingOf(simulation: Simulation, row: number): Assignment {
  const length = simulation.world.novels_per_reader ?? 1;
  const run = Math.floor(row / length);
  let last = lastRuns.get(simulation);
  if (last?.run !== run) {
    last = { run, readings: readingsOf(simulation, run, length) };
    lastRuns.set(simulation, last);
  }
  return last.readings[row % length];
}

/** A reader stays in their split and reads no work twice. If that leaves them nothing, a new reader takes their place. */
function readingsOf(simulation: Simulation, run: number, length: number): Assignment[] {
  const sought = seek(simulation, run);
  const begin = sought?.begin ?? ((): Session => newSession(simulation, run));
  const readings: Assignment[] = [{ firstRow: run * length, sought: sought?.operation, begin }];
  if (length === 1) return readings;

  let first: Session | undefined = finished(begin());
  const { split } = first;
  const shelf = novelsOf(simulation.world, split);
  const read = new Set([first.novel.work_id]);
  for (let at = 1; at < length; at++) {
    const unread = shelf.filter(({ work_id }) => !read.has(work_id));
    if (unread.length === 0) {
      first = undefined;
      read.clear();
    }
    const redrawn = {
      ...simulation,
      stream: streamOf(simulation.world.seed, `novel ${at} of ${simulation.stream}`),
    };
    const options = { novels: first ? unread : shelf, split, first };
    const begin = (): Session => newSession(redrawn, run, options);
    readings.push(first ? { ...readings[at - 1], begin } : { firstRow: run * length + at, begin });
    read.add(begin().novel.work_id);
    first ??= finished(begin());
  }
  return readings;
}

function finished(session: Session): Session {
  readOn(session);
  return session;
}
