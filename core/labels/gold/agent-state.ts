import { type AgentState, Component, Target, type Update } from "../../../schemas/updates.ts";

const COMPONENTS = Object.fromEntries(
  Target.options.map((target) => [target, Component.parse(target.split(".")[0])]),
) as Record<Target, Component>;

export function componentOf(update: Update): Component {
  return COMPONENTS[update.target];
}

export function isExpired(update: Update, turn: number): boolean {
  return update.expires_turn !== 0 && update.expires_turn < turn;
}

/**
 * The updates of a log that are in force on `turn`. One that was rolled back is folded as if it had never
 * been made, so that whatever it replaced returns.
 */
export function inForce(log: readonly Update[], turn: number): Update[] {
  const undone: string[] = [];
  for (const update of log) if (update.operation === "roll_back") undone.push(...update.replaces);
  let held: Update[] = [];
  for (const update of log) {
    if (undone.includes(update.id)) continue;
    if (update.replaces.length > 0) held = held.filter(({ id }) => !update.replaces.includes(id));
    if (update.ttl !== "immediate" && !isExpired(update, turn)) held.push(update);
  }
  return held;
}

export function agentState(held: readonly Update[]): AgentState {
  const state: AgentState = { memory: [], critic: [], planner: [], retriever: [], generator: [] };
  for (const update of held) state[componentOf(update)].push(update);
  return state;
}
