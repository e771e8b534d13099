// The researcher's question, and its answer in plain words.
import type { JSX } from "preact";
import { LEAST_PEOPLE } from "../../../schemas/personal.ts";
import { count, counted, percent, withInterval } from "../../report/numbers.ts";
import { MAX_SEATS } from "../database.ts";
import type { Comparison, Results } from "../design/results.ts";
import { type Site, Table } from "./layout.tsx";

const ABOUT: Record<string, string> = {
  author: "Gives the novel's own next passages.",
  random: "Picks at random.",
  "no-update": "Picks what readers like on average, and ignores this reader's answers.",
  "feedback-blind": "Picks what readers like on average and plans ahead, but ignores this reader's answers.",
  "memory-only": "Learns this reader's tastes from all their answers alike.",
  "cipher-style": "Learns this reader's tastes from their answers to the most similar passages.",
  "full-state-update":
    "Learns this reader's tastes, allows for their changing, and answers the last complaint.",
};

function about(agent: string): string {
  const [name, planner] = agent.split("+");
  return `${ABOUT[name] ?? "An agent of your own."}${planner ? " It also plans ahead, for hooks and fatigue." : ""}`;
}

const share = (value: number | null): string => (value === null ? "n/a" : percent(value, 0));

function answerTo({ agent, over, readers, verdict, more_readers, share: won }: Comparison): string {
  if (verdict === "too few")
    return `Too few readers to say. An answer appears once ${LEAST_PEOPLE} have chosen between the two. So far: ${readers}.`;
  const figure = `Of the choices of ${counted(readers, "reader")}, ${agent} won ${withInterval(won, share)}, where chance gives 50%.`;
  if (verdict === "better") return `Yes. ${figure}`;
  if (verdict === "worse") return `No, they prefer ${over}. ${figure}`;
  return `Not settled. ${figure} ${
    more_readers === null || readers + more_readers > MAX_SEATS
      ? "A lead this small would take more readers than a study can have."
      : `If that share holds, about ${count(more_readers)} more would settle it.`
  }`;
}

export function Findings({
  site,
  results,
  closed,
}: {
  site: Site;
  results: Results;
  closed: boolean;
}): JSX.Element {
  const { comparisons, same_order, agents, readers, left_out, rushed } = results;
  const omitted = `Left out of every figure: ${left_out - rushed} who failed the attention check, and ${rushed} who took under a quarter of the expected time.`;
  const simulated = comparisons.map(({ simulator }) => share(simulator)).join(", ");
  const isSettled = comparisons.every(({ verdict }) => verdict !== "open");
  return (
    <>
      {!closed &&
        comparisons.map((comparison) => (
          <>
            <h2>
              Do readers prefer {comparison.agent} to {comparison.over}?
            </h2>
            <p class="notice">
              {answerTo(comparison)} {left_out > 0 && omitted}
            </p>
          </>
        ))}
      {same_order !== null && (
        <p>
          The order {same_order ? "matches" : "differs from"} the simulator's
          {isSettled ? "" : " so far, which may be chance"}. Simulated readers gave {simulated}
          {site.study.model ? ", on the novels' own passages" : ""}.
        </p>
      )}
      <h2>The agents</h2>
      <Table
        label="Agents"
        columns={["Agent", "What it does", "Stars"]}
        rows={agents.map(({ agent, stars }) => [
          agent,
          about(agent),
          stars.value === null ? "not yet" : withInterval(stars, 2),
        ])}
      />
      <p class="muted">
        Stars are a rating above the reader's own mean, from {counted(readers, "reader")} who rated every
        agent. Brackets hold 95% intervals over readers. {closed && left_out > 0 && omitted} Decide how many
        readers to have before you look: stopping at the first "Yes" finds differences that are not there.
      </p>
    </>
  );
}
