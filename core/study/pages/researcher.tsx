import type { JSX } from "preact";
import type { Estimate } from "../../../schemas/leaderboard.ts";
import { LEAST_PEOPLE } from "../../../schemas/personal.ts";
import type { Study } from "../../../schemas/pilot.ts";
import { counted, withInterval } from "../../report/numbers.ts";
import type { Reader } from "../database.ts";
import { turnsIn } from "../design/agents.ts";
import type { Agreement } from "../design/results.ts";
import { type Page, Submit } from "./layout.tsx";

/** Stars are a reader's mean rating of an agent, less their mean over the agents. */
export type Results = Agreement & {
  simulated: boolean;
  /** Those who have rated every agent. */
  readers: number;
  agents: { agent: string; stars: Estimate; simulator: Estimate }[];
};

type Overview = {
  study: Study;
  results: Results;
  readers: Reader[];
  seats: number;
  home: string;
  origin: string;
};

const VERDICTS: Record<Agreement["verdict"], string> = {
  "too few": `There are too few readers to conclude anything. Figures appear once ${LEAST_PEOPLE} have rated every agent.`,
  open: "There are too few readers to conclude anything: the interval for τ includes zero.",
  agrees: "These readers order the agents more as the simulator does than not.",
  disagrees: "These readers order the agents against the simulator.",
};

function shown(estimate: Estimate): string {
  return estimate.value === null ? "not yet" : withInterval(estimate, 2);
}

function progressOf({ consent, paused, finished, steps }: Reader, { pairs, agents }: Study): string {
  if (!consent) return "Invited";
  if (finished) return "Finished";
  const answered = steps.filter(({ answer }) => answer);
  const parts = answered.filter(({ kind }) => kind === "start").length;
  const place =
    parts > 0
      ? `Part ${parts} of ${agents.length}, ${counted(turnsIn(answered).length, "chapter")}`
      : `${answered.length} of ${pairs} pairs`;
  return paused ? `Paused: ${place}` : place;
}

function Table({ columns, rows }: { columns: string[]; rows: (string | JSX.Element)[][] }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {columns.map((name) => (
            <th>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr>
            {cells.map((cell) => (
              <td class={typeof cell === "string" ? "whole" : undefined}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function researcherPage({ study, results, readers, seats, home, origin }: Overview): Page {
  const count = (test: (reader: Reader) => unknown): number => readers.filter(test).length;
  const body = (
    <>
      <p>
        {seats} invited, {count(({ consent }) => consent)} begun, {count(({ finished }) => finished)}{" "}
        finished, {seats - readers.length} deleted. {results.readers} rated every agent.
      </p>
      <h2>Results</h2>
      <p class="notice">
        {VERDICTS[results.verdict]} {results.tau.value !== null && `Kendall's τ is ${shown(results.tau)}.`}
      </p>
      <Table
        columns={["Agent", results.simulated ? "Simulated rehearsal" : "People", "Simulator"]}
        rows={results.agents.map(({ agent, stars, simulator }) => [agent, shown(stars), shown(simulator)])}
      />
      <p class="muted">
        Stars above a reader's own mean, with 95% intervals over readers. The simulator's readers took this
        same study
        {study.model ? ", but with the novel's own chapters and not written ones" : ""}. Decide how many
        readers to have before you look.
      </p>
      <p>
        Download the <a href={`${home}/answers.csv`}>answers</a>, the{" "}
        <a href={`${home}/library.csv`}>library entries</a> or these{" "}
        <a href={`${home}/results.json`}>results</a>. The first two are personal data.
      </p>
      <h2>Invitations</h2>
      <form method="post" action={`${home}/invitations`}>
        <input type="hidden" name="after" value={seats} />
        <label class="field">
          New links, one for each reader
          <input type="number" name="count" value={10} min={1} max={200} required />
        </label>
        <p>
          <Submit>Make links</Submit>
        </p>
      </form>
      {readers.length > 0 && (
        <Table
          columns={["No.", "Progress", "Secret link"]}
          rows={readers.map((reader) => [
            String(reader.seat),
            progressOf(reader, study),
            <code>{`${origin}/r/${reader.token}`}</code>,
          ])}
        />
      )}
    </>
  );
  return { title: study.title, over: "For the researcher only", body, wide: true };
}
