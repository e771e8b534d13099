// The leaderboard's rows: each built-in agent with or without the planner, and the oracle.
import type { Answer } from "../../schemas/agent-protocol.ts";
import type { EpisodeTally } from "../../schemas/scores.ts";
import { assemble, type BuiltIn, type Chooser } from "../agents/agent.ts";
import { AGENTS } from "../agents/agents.ts";
import { fullStateUpdate, PARTS } from "../agents/learners.ts";
import { now } from "../awaitable.ts";
import type { Match } from "./arena.ts";
import { play } from "./episode.ts";
import { plannerFor } from "./planner.ts";
import { Referee } from "./referee.ts";

/** Only the oracle is given the referee. */
export type Entrant = {
  name: string;
  planner: boolean;
  misled?: true;
  create(match: Match, referee: Referee): Chooser;
};

export function entrantsOf({ name, learner, planners = [false, true], misled }: BuiltIn) {
  return planners.map((planner) => ({
    name,
    planner,
    misled,
    create: ({ start, seat }: Match) =>
      assemble(
        start.population,
        learner(start.population, start.language),
        planner ? plannerFor(start, seat.novel.chapters) : undefined,
      ),
  }));
}

export const ORACLE: Entrant = {
  name: "oracle",
  planner: false,
  create: (_, { task, reader }) => ({ choose: () => task.best(reader), observe: () => undefined }),
};

export const ENTRANTS: Entrant[] = [...AGENTS.flatMap(entrantsOf), ORACLE];

/** The baseline of DSTG, and the best agent that reads no feedback. */
export const [NO_UPDATE, FEEDBACK_BLIND] = ["no-update", "feedback-blind + planner"];

export const entrantsLabelled = (...labels: string[]): Entrant[] =>
  labels.flatMap((label) => ENTRANTS.filter((entrant) => labelOf(entrant) === label));

export const ABLATED = PARTS.map((part) => {
  const name = `full-state-update without ${part}`;
  return { part, ...entrantsOf({ name, learner: (population) => fullStateUpdate(population, part) })[1] };
});

export function labelOf({ name, planner }: Pick<Entrant, "name" | "planner">): string {
  return planner ? `${name} + planner` : name;
}

export type Played = { tally: EpisodeTally; answers: Answer[] };

/** With `compare`, a second copy of the agent follows a stranger through the same chapters and is asked too. */
export function playOut(match: Match, entrant: Entrant, compare = false): Played {
  const referee = new Referee(match);
  const { episode } = referee;
  const agent = entrant.create(match, referee);
  const copy = compare && entrant !== ORACLE ? entrant.create(match, referee) : undefined;
  const stranger = entrant.misled || copy ? match.arena.kind(match.stranger()) : undefined;
  const watched: Chooser = {
    choose(offer) {
      const answer = agent.choose(offer);
      if (copy) referee.compare(answer, copy.choose(offer));
      return answer;
    },
    observe(own) {
      const theirs = now(stranger?.read(episode.shown[episode.turns.length - 1]))?.observed ?? own;
      agent.observe(entrant.misled ? theirs : own);
      copy?.observe(entrant.misled ? own : theirs);
    },
  };
  now(play(episode, watched));
  return { tally: referee.tally(), answers: episode.answers };
}
