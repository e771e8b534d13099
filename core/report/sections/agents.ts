// The leaderboard in words: who its agents are, and what came of it.
import type { Leaderboard } from "../../../schemas/leaderboard.ts";
import { FEEDBACK_BLIND, labelOf } from "../../loop/entrants.ts";
import { type Block, heading, paragraph, table } from "../model.ts";
import { counted, decimal, withInterval } from "../numbers.ts";
import { type Finding, listed, markOf, verdict } from "../verdict.ts";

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

/** `ranked` has the best first. Agents are tied if the interval of their difference, reader by reader, has zero in it. */
export function leaderboardVerdict(ranked: Agent[]): Block[] {
  const [best, ...others] = ranked.filter(({ name, ndstg }) => name !== "oracle" && ndstg !== null);
  if (!best)
    return verdict("There is no result: the oracle gained nothing over no-update to measure by.", []);
  const isBehind = ({ behind_best }: Agent): boolean => markOf(behind_best ?? { interval: null }) === "holds";
  const first = [best, ...others.filter((agent) => !isBehind(agent))];
  const [high, low] = [best, first[first.length - 1]].map(({ ndstg }) => decimal(ndstg));
  const scale = `where no-update scores 0 and the oracle 1, on ${counted(best.readers, "simulated reader")}`;
  const lead =
    first.some(({ name }) => ["random", "no-update"].includes(name)) && first.length > 1
      ? `There are too few readers to rank the agents: even the best cannot be told from one that never learns. It scores ${high}, ${scale}.`
      : first.length === 1
        ? `${labelOf(best)} is ahead of every other agent, at ${high}, ${scale}.${others[0] ? ` Next is ${labelOf(others[0])}, at ${decimal(others[0].ndstg)}.` : ""}`
        : `No agent wins: ${listed(first.map(labelOf))} are tied, at ${low} to ${high}, ${scale}.`;
  const blind = [best, ...others].find((agent) => labelOf(agent) === FEEDBACK_BLIND);
  const blocks = verdict(lead, [
    [
      markOf({ interval: best.ndstg_interval }),
      `Is the highest score above that of \`no-update\`, which neither learns nor plans? It is ${withInterval({ value: best.ndstg, interval: best.ndstg_interval }, 2)}.`,
    ],
    ...(blind ? [feedbackFinding(best, blind)] : []),
    [
      markOf({ interval: best.personal_ndstg_interval }),
      `Are the picks of \`${labelOf(best)}\` better for their own reader than for another? The lead is ` +
        `${withInterval({ value: best.personal_ndstg, interval: best.personal_ndstg_interval }, 2)}.`,
    ],
  ]);
  return [...blocks, ...ties([best, ...others])];
}

function ties(ranked: Agent[]): Block[] {
  if (!ranked.some(({ ahead_of_next }) => ahead_of_next)) return [];
  const tied = ranked.flatMap(({ ahead_of_next: next, ...agent }) =>
    next && markOf(next) !== "holds" ? `\`${labelOf(agent)}\` with \`${next.agent}\`` : [],
  );
  return [
    paragraph(
      tied.length === 0
        ? "No agent is tied with the next in order of nDSTG."
        : `Tied with the next in order of nDSTG: ${tied.join("; ")}. Each of the others is clearly ahead of the next.`,
    ),
  ];
}

function feedbackFinding(best: Agent, blind: Agent): Finding {
  if (best === blind)
    return ["fails", "Does feedback help? No agent that reads it did better than the one that does not."];
  const lead = blind.behind_best ?? { value: null, interval: null };
  return [
    markOf(lead),
    `Does feedback help? It adds ${withInterval(lead, 2)} to the ${decimal(blind.ndstg)} of an agent that knows the simulator and reads none.`,
  ];
}
