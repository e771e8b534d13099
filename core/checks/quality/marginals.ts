import type { Split } from "../../../schemas/common.ts";
import type { Check, QualitySummary } from "../../../schemas/quality.ts";
import type { StateUpdateExample } from "../../../schemas/state-updates.ts";
import type { Trajectory } from "../../../schemas/trajectories.ts";
import { Component, Operation, Target } from "../../../schemas/updates.ts";
import { tastesIn } from "../../labels/rows/hidden.ts";
import { isBorneOut } from "../../labels/rows/hindsight.ts";
import { SOUGHT_AMONG } from "../../labels/rows/rare.ts";
import { tenThousandths, total } from "../../math/numbers.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { check, increment } from "./parts.ts";

const DWELL_EDGES = [0, 15, 30, 60, 120, 240, 480, 960, 1920, 3840];
const NO_UPDATE = "no_update";
/** "Late" turns, whose hazard is set against the first chapter's, start here. */
const LATE_TURN = 5;

/** Plain counts over the rows: the report's charts, and checks 10, 12 and 18. */
export class Marginals {
  readonly #stars = [0, 0, 0, 0, 0];
  readonly #dwell = DWELL_EDGES.map(() => 0);
  readonly #turns: { readers: number; left: number }[] = [];
  readonly #labels = new Map<string, number>();
  readonly #operations = new Map<string, number>();
  readonly #tested = new Map<string, number>();
  readonly #made = new Map<string, number>();
  readonly #borneOut = new Map<string, number>();
  readonly #prototypes = new Map<string, number>();

  constructor(readonly world: World) {}

  add(trajectory: Trajectory): void {
    const { events, hidden_reader_traits } = trajectory;
    const tastes = tastesIn(trajectory);
    increment(this.#prototypes, hidden_reader_traits.prototype);
    events.forEach(({ observed_feedback: { explicit, implicit }, gold_agent_state_update }, at) => {
      if (explicit.rating !== null) this.#stars[explicit.rating - 1]++;
      this.#dwell[DWELL_EDGES.findLastIndex((edge) => implicit.dwell_time_sec >= edge)]++;
      this.#turns[at] ??= { readers: 0, left: 0 };
      this.#turns[at].readers++;
      if (!implicit.continue_next) this.#turns[at].left++;
      for (const update of gold_agent_state_update) {
        const kind = `${update.operation} ${update.target}`;
        increment(this.#operations, update.operation);
        increment(this.#made, kind);
        if (isBorneOut(tastes, events[at], update)) increment(this.#borneOut, kind);
      }
    });
  }

  addExample(example: Omit<StateUpdateExample, "history">, split: Split): void {
    increment(this.#labels, example.component_targets[0] ?? NO_UPDATE);
    if (split === "test")
      for (const { operation } of example.gold_agent_state_update) increment(this.#tested, operation);
  }

  rareOperationsCheck(): Check {
    const counts = Operation.options.map((operation) => this.#tested.get(operation) ?? 0);
    const value = Math.min(...counts);
    return check(18, "Too rare to test", {
      name: `Updates of the rarest operation among test examples (${Operation.options[counts.indexOf(value)]})`,
      value,
      min: 100,
      // Only a reader's first novel is sought out.
      rows: Math.ceil(total(this.#prototypes.values()) / (this.world.novels_per_reader ?? 1)),
      needs: SOUGHT_AMONG,
    });
  }

  labelsCheck(): Check {
    const rows = total(this.#labels.values());
    const noOps = this.#labels.get(NO_UPDATE) ?? 0;
    const counts = Component.options.map((component) => this.#labels.get(component) ?? 0);
    const fewest = Math.min(...counts);
    const rarest = Component.options[counts.indexOf(fewest)];
    const size = { rows, needs: 2000 };
    return check(
      10,
      "Collapsed labels",
      { name: "No-ops among examples", value: noOps / rows, min: 0.3, max: 0.6, ...size },
      {
        name: `The rarest target among the rest (${rarest})`,
        value: fewest / (rows - noOps),
        min: 0.05,
        ...size,
      },
    );
  }

  marginalsCheck(): Check {
    const rows = total(this.#stars);
    const { target } = this.world.calibration.ratings;
    const distance = total(this.#stars.map((count, star) => Math.abs(count / rows - target[star]))) / 2;
    // One reader's ratings go together, so many ratings from few readers still say little.
    const readers = Math.min(rows, this.#turns[0]?.readers ?? 0);
    const ratings = {
      name: "Total variation from the target histogram",
      value: distance,
      max: 0.03,
      rows: readers,
      needs: 1000,
    };
    if (this.world.regime !== "wild") return check(12, "Wrong marginals", ratings);
    const late = this.#turns.slice(LATE_TURN - 1);
    const lateTurns = total(late.map((turn) => turn.readers));
    const lateHazard = Math.max(1, total(late.map(({ left }) => left))) / lateTurns;
    const value = this.#turns[0]?.left / this.#turns[0]?.readers / lateHazard;
    const hazard = { name: "Chapter-1 hazard over late hazard", value, min: 3, rows: lateTurns, needs: 2000 };
    return check(12, "Wrong marginals", ratings, hazard);
  }

  summary(): QualitySummary {
    const { ratings, prototypes } = this.world.calibration;
    let retained = 1;
    return {
      readers: total(this.#prototypes.values()),
      turns: total(this.#dwell),
      examples: total(this.#labels.values()),
      ratings: this.#stars.map((count, star) => ({
        stars: star + 1,
        count,
        simulated: shareOf(count, total(this.#stars)),
        target: ratings.target[star],
      })),
      retention: this.#turns.map(({ readers, left }, at) => {
        const row = { turn: at + 1, readers, retained: tenThousandths(retained) };
        retained *= 1 - left / readers;
        return row;
      }),
      dwell: this.#dwell.map((count, at) => ({
        from_sec: DWELL_EDGES[at],
        to_sec: DWELL_EDGES[at + 1] ?? null,
        count,
      })),
      labels: mixOf(this.#labels, [NO_UPDATE, ...Component.options]),
      operations: mixOf(this.#operations, Operation.options),
      borne_out: Operation.options.flatMap((operation) =>
        Target.options.flatMap((target) => {
          const kind = `${operation} ${target}`;
          const updates = this.#made.get(kind);
          return updates
            ? { operation, target, updates, share: shareOf(this.#borneOut.get(kind) ?? 0, updates) }
            : [];
        }),
      ),
      prototypes: mixOf(
        this.#prototypes,
        prototypes.map(({ name }) => name),
      ),
    };
  }
}

function shareOf(count: number, all: number): number {
  return all > 0 ? tenThousandths(count / all) : 0;
}

function mixOf(counts: Map<string, number>, names: readonly string[]): QualitySummary["labels"] {
  return names.map((name) => {
    const count = counts.get(name) ?? 0;
    return { name, count, share: shareOf(count, total(counts.values())) };
  });
}
