// Whether agents come in the same order with ESUS as the reader as with the rule-based one.

import type { SecondLoop } from "../../../schemas/metrics.ts";
import type { Chooser } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { esusAgent } from "../../agents/esus.ts";
import { now } from "../../awaitable.ts";
import { type Arena, Match } from "../../loop/arena.ts";
import { entrantsOf, labelOf, NO_UPDATE, playOut } from "../../loop/entrants.ts";
import { Episode, play } from "../../loop/episode.ts";
import { gainsOf } from "../../loop/referee.ts";
import { Draws, streamOf } from "../../math/draws.ts";
import { figure, total } from "../../math/numbers.ts";
import { Means } from "../../math/ratios.ts";
import { kendallTau } from "../../math/statistics.ts";
import type { Predictor } from "../../readers/learned/predictor.ts";
import { learnedReader } from "../../readers/learned/reader.ts";

/** The placebo would need a second learned reader, and the oracle a hidden state. */
const RIVALS = AGENTS.filter(({ misled }) => !misled).flatMap(entrantsOf);

function learnedReturn(match: Match, agent: Chooser, predictor: Predictor): number {
  const draws = new Draws(streamOf(match.arena.readers.world.seed, "learned readers"), match.number);
  const episode = new Episode(match.task(), learnedReader(predictor, match.start, draws));
  now(play(episode, agent));
  return total(gainsOf(episode.turns));
}

export function secondLoop(arena: Arena, readers: number, predictor: Predictor): SecondLoop {
  const entrants = [...RIVALS, ...entrantsOf(esusAgent(predictor))];
  const means = new Means();
  for (let reader = 0; reader < readers; reader++) {
    const match = new Match(arena, reader);
    const returns = {
      learned: entrants.map((entrant) => learnedReturn(match, entrant.create(match), predictor)),
      rule_based: entrants.map((entrant) => playOut(match, entrant).tally.return / 1000),
    };
    for (const [kind, all] of Object.entries(returns)) {
      const baseline = all[entrants.findIndex(({ name }) => name === NO_UPDATE)];
      for (const [at, value] of all.entries())
        means.add(`${kind} ${at}`, match.seat.novel.work_id, [value - baseline]);
    }
  }
  const agents = entrants.map((entrant, at) => ({
    name: labelOf(entrant),
    learned: means.of(`learned ${at}`),
    rule_based: means.of(`rule_based ${at}`),
  }));
  const order = (kind: "learned" | "rule_based"): number[] =>
    agents.slice(0, RIVALS.length).map((agent) => agent[kind].value ?? Number.NaN);
  return { readers, agents, kendall_tau: figure(kendallTau(order("learned"), order("rule_based"))) };
}
