// The built-in agents, and how each is played.
import type { Population } from "../../schemas/agent-protocol.ts";
import type { EpisodeTally } from "../../schemas/scores.ts";
import { type Agent, assemble, type Learner } from "../agents/agent.ts";
import { cipherStyle } from "../agents/cipher-style.ts";
import { feedbackBlind, fullStateUpdate, memoryOnly, noUpdate, PARTS } from "../agents/learners.ts";
import type { Match } from "./arena.ts";
import type { Episode } from "./episode.ts";
import { oracleAnswer } from "./oracle.ts";
import { Referee } from "./referee.ts";

export type Entrant = {
  name: string;
  planner: boolean;
  /** Only the oracle looks at the episode. */
  create(match: Match, episode: Episode): Agent;
  /** It is shown another person's feedback on the chapters that it picks. */
  misled?: boolean;
};

function learning(name: string, learner: (population: Population) => Learner, planner: boolean): Entrant {
  return { name, planner, create: ({ start }) => assemble(start, learner(start.population), planner) };
}

function bothWays(name: string, learner: (population: Population) => Learner): Entrant[] {
  return [learning(name, learner, false), learning(name, learner, true)];
}

const observe = (): void => undefined;

/** Offers come in random order, and a tie goes to the first candidate. */
const RANDOM = learning("random", () => ({ value: () => 0, observe }), false);

export const NO_UPDATE = learning("no-update", noUpdate, false);
export const FEEDBACK_BLIND = learning("feedback-blind", feedbackBlind, true);
export const ORACLE: Entrant = {
  name: "oracle",
  planner: false,
  create: (_, episode) => ({ choose: () => oracleAnswer(episode), observe }),
};
export const [PLACEBO, PLANNING_PLACEBO] = bothWays("placebo", fullStateUpdate).map((entrant) => ({
  ...entrant,
  misled: true,
}));
export const [MEMORY, PLANNING_MEMORY] = bothWays("memory-only", memoryOnly);
export const [FULL, PLANNING_FULL] = bothWays("full-state-update", fullStateUpdate);

export const ENTRANTS: Entrant[] = [
  RANDOM,
  NO_UPDATE,
  FEEDBACK_BLIND,
  PLACEBO,
  PLANNING_PLACEBO,
  MEMORY,
  PLANNING_MEMORY,
  ...bothWays("cipher-style", cipherStyle),
  FULL,
  PLANNING_FULL,
  ORACLE,
];

/** Only a release with a model has these, and the model makes them. */
export const LEARNED = [false, true].map((planner) => ({ name: "esus", planner }));

export const PLANNER_ALONE = learning("no-update", noUpdate, true);

export const ABLATED = PARTS.map((part) => ({
  part,
  ...learning(`full-state-update without ${part}`, (population) => fullStateUpdate(population, part), true),
}));

export function labelOf({ name, planner }: Pick<Entrant, "name" | "planner">): string {
  return planner ? `${name} + planner` : name;
}

/** With `compare`, a second copy of the agent follows a stranger through the same chapters and is asked too. */
export function play(match: Match, entrant: Entrant, compare = false): EpisodeTally {
  const referee = new Referee(match);
  const { episode } = referee;
  const agent = entrant.create(match, episode);
  const copy = compare && entrant !== ORACLE ? entrant.create(match, episode) : undefined;
  const stranger = entrant.misled || copy ? match.stranger() : undefined;
  for (let offer = referee.next(); offer; offer = referee.next()) {
    const answer = agent.choose(offer);
    if (copy) referee.compare(answer, copy.choose(offer));
    const theirs = stranger?.step(episode.actionOf(answer)).observed;
    const own = referee.play(answer);
    const [shown, other] = entrant.misled && theirs ? [theirs, own] : [own, theirs];
    agent.observe(shown);
    if (other) copy?.observe(other);
  }
  return referee.finish();
}
