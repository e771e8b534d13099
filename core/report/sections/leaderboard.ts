import type { Leaderboard } from "../../../schemas/leaderboard.ts";
import type { Contents } from "../contents.ts";
import { type Block, type Figure, heading, paragraph, type Section, table } from "../model.ts";
import { count, counted, decimal, range } from "../numbers.ts";
import { type Agent, agentBlocks, leaderboardVerdict } from "./agents.ts";

export function leaderboardSections({ leaderboard }: Contents): Section[] {
  if (!leaderboard) return [];
  const agents = leaderboard.agents.toSorted((a, b) => (b.return ?? 0) - (a.return ?? 0));
  const rows = agents.map((agent) => [
    { code: agent.name },
    agent.planner ? "yes" : "no",
    count(agent.readers),
    decimal(agent.return),
    decimal(agent.dstg),
    decimal(agent.ndstg, 3),
    range(agent.ndstg_interval, 3),
    decimal(agent.personal_ndstg, 3),
    range(agent.personal_ndstg_interval, 3),
  ]);
  const blocks: Block[] = [
    ...leaderboardVerdict(agents),
    paragraph(
      `Agents pick each next chapter for ${counted(leaderboard.readers, "simulated reader")}, who meet the same ` +
        "random draws under every agent. Return is the discounted utility, plus an offset, while the reader stays. " +
        "DSTG is the gain in Return over `no-update`, and nDSTG is that gain as a share of the `oracle`'s. " +
        "Personal is nDSTG over what the same agent picked for another reader. Intervals resample novels and readers. " +
        "Agents are tied where the interval of their difference, reader by reader, includes zero. " +
        "This measures choosing among real chapters, not writing. `leaderboard.json` has further metrics and slices.",
    ),
    { kind: "figures", figures: [...ranking(agents), ...ablation(agents)] },
    table(
      [
        "Agent",
        "Planner",
        ">Readers",
        ">Return",
        ">DSTG",
        ">nDSTG",
        ">95% interval",
        ">Personal",
        ">95% interval",
      ],
      rows,
    ),
    ...agentBlocks(agents),
    ...contrasts(leaderboard),
  ];
  return [{ title: "Leaderboard", blocks }];
}

function contrasts({ contrasts }: Leaderboard): Block[] {
  const rows = contrasts.map((row) => [
    row.name,
    count(row.readers),
    decimal(row.value, 3),
    range(row.interval, 3),
  ]);
  return [
    heading("Where the gain comes from"),
    paragraph(
      "Each row is one agent's nDSTG less another's, on the same readers. A part's is what the full agent loses without it: " +
        "the decay lets old tastes fade, the critic corrects them by scene, the retriever recaps for a lost reader, and the response answers complaints.",
    ),
    table(["Contrast", ">Readers", ">Difference", ">95% interval"], rows),
  ];
}

function ranking(agents: Agent[]): Figure[] {
  const bars = agents.flatMap(({ name, planner, ndstg, ndstg_interval }) => {
    if (ndstg === null || ndstg_interval === null) return [];
    const [low, high] = ndstg_interval;
    return { label: planner ? `${name} + planner` : name, value: ndstg, low, high };
  });
  if (bars.length === 0) return [];
  const caption = "Each agent's nDSTG, with its 95% bootstrap interval.";
  return [{ title: "Gain over no update", caption, chart: { kind: "intervals", bars } }];
}

function ablation(agents: Agent[]): Figure[] {
  const bars = agents.flatMap(({ name, planner, ndstg }) => {
    const without = agents.find((other) => other.name === name && !other.planner)?.ndstg ?? null;
    return planner && ndstg !== null && without !== null ? { label: name, without, with: ndstg } : [];
  });
  if (bars.length === 0) return [];
  const rows = bars.map((bar) => [
    { code: bar.label },
    decimal(bar.without, 3),
    decimal(bar.with, 3),
    decimal(bar.with - bar.without, 3),
  ]);
  return [
    {
      title: "What the planner adds",
      caption: "The nDSTG of each agent that was run both without and with the planner.",
      chart: { kind: "ablation", bars },
      table: table(["Agent", ">Without planner", ">With planner", ">Difference"], rows),
    },
  ];
}
