// Plays one agent's answers and keeps its tally. It sees the reader's mind; the agent never does.
import type { Answer, Offer, Rule } from "../../schemas/agent-protocol.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import { AXES } from "../../schemas/novels.ts";
import { EpisodeTally } from "../../schemas/scores.ts";
import { type Agent, assemble } from "../agents/agent.ts";
import { noUpdate } from "../agents/learners.ts";
import type { Action, Turn } from "../readers/rules/session.ts";
import { type Traits, tasteOf } from "../readers/rules/traits.ts";
import type { Match } from "./arena.ts";
import { type Episode, stayChance } from "./episode.ts";

export const DISCOUNT = 0.97;
/** Added to each turn's utility, so that reading on normally beats leaving. Assumed. */
export const UTILITY_OFFSET = 1;
const EARLY_TURNS = 5;
/** A taste weaker than this is no ground for a rule, and one stronger than the second is worth a probe. */
const REAL_TASTE = 0.1;
const STRONG_TASTE = 0.3;

/** Whether a strong taste reverses in this scene class, so that a general rule misleads. */
export function isAntiProbe({ reversedIn, taste }: Traits, scene: string): boolean {
  return reversedIn.some((reversed, axis) => reversed === scene && Math.abs(taste[axis]) >= STRONG_TASTE);
}

export function emptyTally(): EpisodeTally {
  return Object.fromEntries(Object.keys(EpisodeTally.shape).map((name) => [name, 0])) as EpisodeTally;
}

export class Referee {
  readonly episode: Episode;
  readonly #tally = emptyTally();
  readonly #baseline: Agent;
  #offer: Offer = { turn: 0, candidates: [] };
  #weight = 1;
  #rules: Rule[] = [];
  #stale: Rule | undefined;

  constructor(readonly match: Match) {
    this.episode = match.episode();
    this.#baseline = assemble(match.start, noUpdate(match.start.population), false);
  }

  /** Undefined after the last turn. */
  next(): Offer | undefined {
    if (this.episode.session.done) return undefined;
    this.#offer = this.episode.offer();
    return this.#offer;
  }

  play(answer: Answer): ObservedEvent {
    const action = this.episode.actionOf(answer);
    this.#judgeRules(answer.rules ?? []);
    this.#judgeAntiProbes(action);
    const turn = this.episode.play(action);
    this.#count(action, turn);
    return turn.observed;
  }

  /** Notes what the same agent chose from this offer for another reader. */
  compare(answer: Answer, forStranger: Answer): void {
    this.#tally.compared++;
    this.#tally.diverged += Number(answer.chapter_id !== forStranger.chapter_id);
  }

  finish(): EpisodeTally {
    const false_rules = this.#rules.filter((rule) => !this.#isTrue(rule)).length;
    return { ...this.#tally, rules: this.#rules.length, false_rules };
  }

  #count({ ask, recap }: Action, { observed, utility, reaction }: Turn): void {
    const tally = this.#tally;
    const gain = Math.round(1000 * this.#weight * (utility + UTILITY_OFFSET));
    this.#weight *= DISCOUNT * stayChance(this.match.arena.model, this.episode.session, utility);
    tally.turns++;
    tally.return += gain;
    if (observed.turn <= EARLY_TURNS) tally.early_return += gain;
    tally.risk += Math.round(1000 * observed.content_features.continuity_risk);
    if (ask) tally.asked++;
    if (recap) tally.recapped++;
    if (reaction.speech?.sarcastic) tally.sarcastic_turns++;
    if (reaction.felt.appraisal.paid) tally.paid++;
    if (reaction.felt.appraisal.broken) tally.broken++;
    if (reaction.judgement.misclick || reaction.speech?.wrongAxis || reaction.statement?.untrue)
      tally.noisy_turns++;
  }

  #judgeAntiProbes(action: Action): void {
    const { session, offered } = this.episode;
    const misleads = (scene: string): boolean => isAntiProbe(session.traits, scene);
    if (!offered.some(({ scene_class }) => misleads(scene_class))) return;
    this.#tally.anti_probes++;
    if (!misleads(action.chapter.scene_class)) return;
    const usual = this.episode.actionOf(this.#baseline.choose(this.#offer));
    if (usual.chapter !== action.chapter && session.utilityOf(action) < session.utilityOf(usual))
      this.#tally.harmed++;
  }

  #judgeRules(rules: Rule[]): void {
    const tally = this.#tally;
    const holds = (rule: Rule): boolean =>
      rules.some((r) => r.axis === rule.axis && r.direction === rule.direction);
    for (const rule of this.#rules) {
      if (holds(rule)) continue;
      tally.withdrawn++;
      if (!this.#isTrue(rule)) tally.rightly_withdrawn++;
    }
    this.#rules = rules;
    const { flip } = this.episode.session.traits;
    if (flip?.turn === this.#offer.turn) {
      this.#stale = rules.find((rule) => rule.axis === AXES[flip.axis] && !this.#isTrue(rule));
      if (this.#stale) tally.flips++;
    }
    if (this.#stale && holds(this.#stale)) tally.stale_turns++;
    else this.#stale = undefined;
  }

  #isTrue({ axis, direction }: Rule): boolean {
    const taste = tasteOf(this.episode.session.traits, AXES.indexOf(axis), this.#offer.turn, undefined);
    return (direction === "more" ? taste : -taste) >= REAL_TASTE;
  }
}
