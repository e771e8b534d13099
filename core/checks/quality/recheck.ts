import type { Split } from "../../../schemas/common.ts";
import type { PreferencePair } from "../../../schemas/preference-pairs.ts";
import type { Check } from "../../../schemas/quality.ts";
import type { StateUpdateExample } from "../../../schemas/state-updates.ts";
import type { Observation, Trajectory } from "../../../schemas/trajectories.ts";
import { trajectoryId } from "../../labels/rows/ids.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { BLOCKING_CHECKS, blockingChecks, type Violation } from "./blocking.ts";
import { check } from "./parts.ts";

const RECHECKED_READERS = 200;

type Found = {
  splits: Set<Split>;
  trajectory?: Trajectory;
  observation?: Observation;
  examples: StateUpdateExample[];
  pairs: PreferencePair[];
};

/** Checks 1 to 3 passed on every row before it was written. This runs them again on the first readers, as written. */
export class Recheck {
  readonly #readers = new Map<string, Found>();

  constructor(
    readonly world: World,
    readers: number,
  ) {
    for (let reader = 0; reader < Math.min(readers, RECHECKED_READERS); reader++) {
      this.#readers.set(trajectoryId(world, reader), {
        splits: new Set(),
        examples: [],
        pairs: [],
      });
    }
  }

  /** Where to put this trajectory's rows, if it is one of those readers. */
  rowsOf(id: string, split: Split): Found | undefined {
    const found = this.#readers.get(id);
    found?.splits.add(split);
    return found;
  }

  get lacksObservations(): boolean {
    return [...this.#readers.values()].some(({ observation }) => !observation);
  }

  read(): Check[] {
    const violationsIn = blockingChecks(this.world);
    const failed = [...this.#readers.values()].flatMap(
      ({ splits, trajectory, observation, examples, pairs }): Violation["check"][] => {
        if (!trajectory || !observation) return [3];
        return [...splits].flatMap((split) =>
          violationsIn({ split, trajectory, observation, examples, pairs }).map((one) => one.check),
        );
      },
    );
    return ([1, 2, 3] as const).map((id) =>
      check(id, BLOCKING_CHECKS[id], {
        name: "Violations in the first readers as written; every row passed before it was written",
        value: failed.filter((other) => other === id).length,
        max: 0,
        rows: this.#readers.size,
        needs: 1,
      }),
    );
  }
}
