// The leaderboard in words: who its agents are, and what came of it.
import type { Leaderboard } from "../../../schemas/leaderboard.ts";
import { type Block, heading, paragraph, prose, type Span, table } from "../model.ts";
import { counted, withInterval } from "../numbers.ts";

export type Agent = Leaderboard["agents"][number];

const AGENTS: Record<string, string> = {
  oracle: "Sees the reader's true enjoyment, and picks the best chapter. It scores 1.",
  "full-state-update":
    "Learns tastes that decay and can be rolled back. It also corrects them by scene, and answers complaints.",
  "memory-only": "Learns one weight for each feature from the feedback.",
  "cipher-style": "Follows the preferences shown in the five most similar past chapters.",
  esus: "Picks by the learned reader, a model trained in this build.",
  "feedback-blind": "Is no-update with the planner. It reads no feedback.",
  placebo: "Is the full agent, shown another reader's feedback.",
  "no-update": "Follows the best fixed weights, and never learns. It scores 0.",
  random: "Picks any chapter on offer.",
};

/** They fix the ends of the scale. */
const YARDSTICKS = ["oracle", "no-update"];

export function agentBlocks(agents: Agent[]): Block[] {
  const names = [...new Set(agents.map(({ name }) => name))];
  return [
    heading("The agents"),
    table(
      ["Agent", "What it does"],
      names.map((name) => [{ code: name }, AGENTS[name] ?? ""]),
    ),
    paragraph(
      "The planner, which a learner may be given, knows the simulator's formula: it foresees plot threads, confusion, sameness and fatigue.",
    ),
  ];
}

/** `ranked` has the best first. */
export function resultSentence(ranked: Agent[]): Span[] {
  const best = ranked.find(({ name, ndstg }) => !YARDSTICKS.includes(name) && ndstg !== null);
  if (!best) return prose("There is no result: the `oracle` gained nothing over `no-update` to measure by.");
  const gain = withInterval({ value: best.ndstg, interval: best.ndstg_interval }, 2);
  const personal = withInterval({ value: best.personal_ndstg, interval: best.personal_ndstg_interval }, 2);
  return [
    { strong: `${best.name}${best.planner ? " with the planner" : ""} scores highest: ${gain},` },
    ` where never learning scores 0 and the oracle 1. ${verdictOn(best)}`,
    ...(best.name === "feedback-blind"
      ? [" No agent that reads feedback did better."]
      : [` Its lead over its own picks for another reader is ${personal}.`]),
  ];
}

function verdictOn({ ndstg_interval, readers }: Agent): string {
  const on = `On ${counted(readers, "reader")},`;
  if (!ndstg_interval) return `${on} there is no interval to judge that by.`;
  const [low, high] = ndstg_interval;
  if (low > 0) return `${on} its 95% interval lies above zero.`;
  return high < 0
    ? `${on} its 95% interval lies below zero.`
    : `${on} that could be chance: its 95% interval includes zero.`;
}
