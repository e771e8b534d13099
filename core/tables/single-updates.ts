import type { StateUpdateExample } from "../../schemas/state-updates.ts";
import { hasSeenAll } from "./ledger.ts";
import { STATE_UPDATES } from "./state-updates.ts";
import type { Table } from "./table.ts";

export const SINGLE_UPDATES: Table<"single_updates", StateUpdateExample> = {
  ...STATE_UPDATES,
  name: "single_updates",
  meaning: "One row of state_updates for each trajectory, so that no row holds another's answer",
  id: (row) => row.trajectory_id,
  tracedBy: [],
  *references(row, place) {
    yield* STATE_UPDATES.references?.(row, place) ?? [];
    const { ledger, split } = place;
    if (
      hasSeenAll(ledger, STATE_UPDATES.name, split) &&
      !ledger.ids.get(STATE_UPDATES.name)?.get(row.example_id)
    )
      yield `${row.example_id} is not in state_updates`;
  },
};
