import { SIMULATOR_VERSION } from "../../schemas/calibration.ts";
import type { Leaderboard } from "../../schemas/leaderboard.ts";
import type { Scorecard } from "../../schemas/scores.ts";
import { ABLATED, ENTRANTS, FEEDBACK_BLIND, labelOf, NO_UPDATE, ORACLE } from "./entrants.ts";
import { DISCOUNT, UTILITY_OFFSET } from "./referee.ts";
import { type Contrast, Standings } from "./standings.ts";
import { MAIN } from "./trials.ts";

const [FULL, MEMORY] = ["full-state-update", "memory-only"];
const [PLANNING_FULL, PLANNING_MEMORY] = [`${FULL} + planner`, `${MEMORY} + planner`];

/** Only a release with a model has these. */
const LEARNED = [false, true].map((planner) => ({ name: "esus", planner }));

const contrast = (name: string, of: string, over: string): Contrast => ({ name, of, over });

const CONTRASTS = [
  contrast("full over memory-only, both with the planner", PLANNING_FULL, PLANNING_MEMORY),
  contrast("full over memory-only, both without", FULL, MEMORY),
  contrast("full over its placebo, both with the planner", PLANNING_FULL, "placebo + planner"),
  contrast("full over feedback-blind, both with the planner", PLANNING_FULL, FEEDBACK_BLIND),
  contrast("the planner alone, with no learning", FEEDBACK_BLIND, NO_UPDATE),
  contrast("the planner's part in full", PLANNING_FULL, FULL),
  ...ABLATED.map((entrant) =>
    contrast(`the ${entrant.part}'s part in full`, PLANNING_FULL, labelOf(entrant)),
  ),
];

const LEARNED_CONTRASTS = [
  contrast("esus over memory-only, both with the planner", "esus + planner", PLANNING_MEMORY),
  contrast("esus over full, both with the planner", "esus + planner", PLANNING_FULL),
];

/** The standings of each arena, by its name. */
export type Arenas = Map<string, Standings>;

export async function addUp(scorecards: AsyncIterable<Scorecard> | Iterable<Scorecard>): Promise<Arenas> {
  const arenas: Arenas = new Map();
  for await (const card of scorecards) {
    const standings = arenas.get(card.arena) ?? new Standings([...CONTRASTS, ...LEARNED_CONTRASTS]);
    arenas.set(card.arena, standings);
    standings.add(card);
  }
  return arenas;
}

export function leaderboardOf(arenas: Arenas): Leaderboard | undefined {
  const main = arenas.get(MAIN);
  if (!main) return undefined;
  const trained = main.gain("esus").readers > 0;
  const entrants = [...ENTRANTS, ...(trained ? LEARNED : [])];
  const rivals = entrants.map(labelOf).filter((label) => label !== ORACLE.name);
  const ndstgOf = (label: string): number => main.value(label, "ndstg") ?? 0;
  const ranked = rivals.toSorted((a, b) => ndstgOf(b) - ndstgOf(a));
  const leadsOf = (label: string): Pick<Leaderboard["agents"][number], "behind_best" | "ahead_of_next"> => {
    const agent = ranked.includes(label) ? ranked[ranked.indexOf(label) + 1] : undefined;
    return {
      behind_best: main.lead(ranked[0], label),
      ...(agent && { ahead_of_next: { agent, ...main.lead(label, agent) } }),
    };
  };
  return {
    simulator_version: SIMULATOR_VERSION,
    readers: main.readers,
    discount: DISCOUNT,
    utility_offset: UTILITY_OFFSET,
    agents: entrants.map(({ name, planner }) => ({
      name,
      planner,
      ...main.standing(labelOf({ name, planner })),
      ...leadsOf(labelOf({ name, planner })),
    })),
    contrasts: [...CONTRASTS, ...(trained ? LEARNED_CONTRASTS : [])].map(({ name }) => main.contrast(name)),
  };
}
