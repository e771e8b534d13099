// Scores one episode of the choosing task. It sees the reader's mind; the agent never does.

import { Answer, type Offer, type Rule, type Start } from "../../schemas/agent-protocol.ts";
import { AXES } from "../../schemas/novels.ts";
import { EpisodeTally, type Returns } from "../../schemas/scores.ts";
import { assemble, type Chooser } from "../agents/agent.ts";
import { noUpdate } from "../agents/learners.ts";
import { total } from "../math/numbers.ts";
import type { Action, ScoredTurn, SimulatedReader } from "../readers/reader.ts";
import type { Reaction } from "../readers/rules/read.ts";
import { type Traits, tasteOf } from "../readers/rules/traits.ts";
import type { Match } from "./arena.ts";
import type { Choosing } from "./choosing.ts";
import { Episode } from "./episode.ts";
import type { Fault, Game } from "./game.ts";

export const DISCOUNT = 0.97;
/** Added to each turn's utility, so that reading on normally beats leaving. Assumed. */
export const UTILITY_OFFSET = 1;
/** Far below what any text has been found to earn on one turn. */
export const LEAST_REWARD = -20;
const EARLY_TURNS = 5;
/** A rule is true only of a taste of REAL_TASTE or more. An anti-probe needs STRONG_TASTE. */
const REAL_TASTE = 0.1;
const STRONG_TASTE = 0.3;

/** Whether a strong taste reverses in this scene class, so that a general rule misleads. */
export function isAntiProbe({ reversedIn, taste }: Traits, scene: string): boolean {
  return reversedIn.some((reversed, axis) => reversed === scene && Math.abs(taste[axis]) >= STRONG_TASTE);
}

export function emptyTally(): EpisodeTally {
  return Object.fromEntries(Object.keys(EpisodeTally.shape).map((name) => [name, 0])) as EpisodeTally;
}

/** Each turn's part of the Return. */
export function gainsOf(turns: ScoredTurn[]): number[] {
  let weight = 1;
  return turns.map(({ utility, stayChance }) => {
    const gain = weight * (utility + UTILITY_OFFSET);
    weight *= DISCOUNT * stayChance;
    return gain;
  });
}

export function returnsOf(turns: ScoredTurn[]): Returns {
  const gains = gainsOf(turns).map((gain) => Math.round(1000 * gain));
  return { return: total(gains), early_return: total(gains.slice(0, EARLY_TURNS)) };
}

export class Referee implements Game<Answer> {
  readonly name = "choose";
  readonly schema = Answer;
  readonly start: Start;
  readonly task: Choosing;
  /** Only a rule-based reader has `traits` and a `reaction`. Metrics that need them are not measured for others. */
  readonly reader: SimulatedReader & { traits?: Traits };
  readonly episode: Episode<Answer, ScoredTurn & { reaction?: Reaction }>;
  readonly #tally = emptyTally();
  readonly #baseline: Chooser;
  #rules: Rule[] = [];
  #stale: Rule | undefined;

  constructor(readonly match: Match) {
    [this.task, this.reader] = [match.task(), match.arena.kind(match.seat)];
    this.start = match.start;
    this.#baseline = assemble(match.start.population, noUpdate(match.start.population));
    const { traits } = this.reader;
    this.episode = new Episode(this.task, this.reader, (shown, answer, offer) => {
      if (!traits) return;
      this.#judgeRules(traits, answer.rules ?? [], offer.turn);
      this.#judgeAntiProbes(traits, shown, offer);
    });
  }

  faultOf({ chapter_id }: Answer): Fault | undefined {
    const offered = this.task.offered.map((chapter) => chapter.chapter_id);
    if (offered.includes(chapter_id)) return undefined;
    return {
      what: "chose a chapter that was not offered",
      hint: `The candidates were ${offered.join(", ")}.`,
    };
  }

  /** Notes what the same agent chose from this offer for another reader. */
  compare(answer: Answer, forStranger: Answer): void {
    this.#tally.compared++;
    this.#tally.diverged += Number(answer.chapter_id !== forStranger.chapter_id);
  }

  /** Of the turns so far. */
  tally(): EpisodeTally {
    const { turns, shown } = this.episode;
    const tally = { ...this.#tally, ...returnsOf(turns), turns: turns.length };
    for (const [at, { observed, reaction }] of turns.entries()) {
      tally.risk += Math.round(1000 * observed.content_features.continuity_risk);
      if (shown[at].ask) tally.asked++;
      if (shown[at].recap) tally.recapped++;
      if (!reaction) continue;
      const { speech, felt, judgement, statement } = reaction;
      if (speech?.sarcastic) tally.sarcastic_turns++;
      if (felt.appraisal.paid) tally.paid++;
      if (felt.appraisal.broken) tally.broken++;
      if (judgement.misclick || speech?.wrongAxis || statement?.untrue) tally.noisy_turns++;
    }
    return tally;
  }

  #judgeAntiProbes(traits: Traits, action: Action, offer: Offer): void {
    const { offered } = this.task;
    if (!offered.some(({ scene_class }) => isAntiProbe(traits, scene_class))) return;
    this.#tally.anti_probes++;
    if (!isAntiProbe(traits, action.chapter.scene_class)) return;
    const { chapter_id, recap } = this.#baseline.choose(offer);
    const chapter = offered.find((one) => one.chapter_id === chapter_id);
    if (!chapter || chapter === action.chapter) return;
    if (this.reader.utilityOf(action) < this.reader.utilityOf({ chapter, recap: Boolean(recap) }))
      this.#tally.harmed++;
  }

  #judgeRules(traits: Traits, rules: Rule[], turn: number): void {
    const tally = this.#tally;
    const holds = (rule: Rule): boolean =>
      rules.some((r) => r.axis === rule.axis && r.direction === rule.direction);
    const isFalse = ({ axis, direction }: Rule): boolean =>
      (direction === "more" ? 1 : -1) * tasteOf(traits, AXES.indexOf(axis), turn, undefined) < REAL_TASTE;
    for (const rule of this.#rules) {
      if (holds(rule)) continue;
      tally.withdrawn++;
      if (isFalse(rule)) tally.rightly_withdrawn++;
    }
    this.#rules = rules;
    tally.rules = rules.length;
    tally.false_rules = rules.filter(isFalse).length;
    const { flip } = traits;
    if (flip?.turn === turn) {
      this.#stale = rules.find((rule) => rule.axis === AXES[flip.axis] && isFalse(rule));
      if (this.#stale) tally.flips++;
    }
    if (this.#stale && holds(this.#stale)) tally.stale_turns++;
    else this.#stale = undefined;
  }
}
