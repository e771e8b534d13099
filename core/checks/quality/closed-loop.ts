// Checks 14 to 16: whether the closed loop's comparison is a fair one.
import type { Check } from "../../../schemas/quality.ts";
import { ENTRANTS, FEEDBACK_BLIND, labelOf, NO_UPDATE, ORACLE } from "../../loop/entrants.ts";
import type { Arenas } from "../../loop/leaderboard.ts";
import { LONG, MAIN, OTHER_MODELS, STATIC } from "../../loop/trials.ts";
import { kendallTau } from "../../math/statistics.ts";
import { check } from "./parts.ts";

const READERS_NEEDED = 500;
const READERS_FOR_A_RANKING = 200;

/** The oracle always comes first, and would only flatter the agreement. */
const RANKED = ENTRANTS.filter((entrant) => entrant !== ORACLE).map(labelOf);

const BLIND = ["random", NO_UPDATE, FEEDBACK_BLIND];

export function closedLoopChecks(arenas: Arenas): Check[] {
  const ndstg = (arena: string, label: string): number =>
    arenas.get(arena)?.value(label, "ndstg") ?? Number.NaN;
  const on = (arena: string, needs = READERS_NEEDED): { rows: number; needs: number } => ({
    rows: arenas.get(arena)?.readers ?? 0,
    needs,
  });
  const ranking = (arena: string): number[] => RANKED.map((label) => ndstg(arena, label));
  const memory = ndstg(STATIC, "memory-only");
  const lead =
    Math.max(ndstg(STATIC, "full-state-update"), ndstg(STATIC, "full-state-update + planner")) - memory;
  return [
    check(
      14,
      "A rigged baseline",
      { name: "Memory-only's nDSTG on static readers", value: memory, min: 0.4, ...on(STATIC) },
      { name: "The full agent's lead over it there", value: lead, max: 0.03, ...on(STATIC) },
    ),
    check(
      15,
      "Gain is not personal",
      {
        name: "The placebo's nDSTG without the planner",
        value: ndstg(LONG, "placebo"),
        max: 0.02,
        ...on(LONG),
      },
      {
        name: "The largest personal score, either way, of an agent that reads no feedback",
        value: Math.max(
          ...BLIND.map((label) => Math.abs(arenas.get(MAIN)?.value(label, "personal_ndstg") ?? Number.NaN)),
        ),
        max: 0.03,
        ...on(MAIN),
      },
    ),
    check(
      16,
      "Agent shares the reader's formula",
      ...OTHER_MODELS.map((model) => ({
        name: `Kendall's tau of the agents' ranking under ${model} readers`,
        value: kendallTau(ranking("linear"), ranking(model)),
        min: 0.6,
        ...on(model, READERS_FOR_A_RANKING),
      })),
    ),
  ];
}
