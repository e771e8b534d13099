import { logistic, tenThousandths, total } from "../math/numbers.ts";
import { pullOf } from "../readers/rules/behave.ts";
import { bookOrder, newSession } from "../readers/rules/session.ts";
import { simulationOf, type World } from "../readers/rules/simulation.ts";

/** Fixed, so that a calibration knows nothing of the size of the build. */
export const SAMPLE_READERS = 2000;

export type SampleTurn = { first: boolean; score: number; pull: number };

/**
 * Readers who are in no release, and who read on whether or not they would have left. Neither the cuts nor
 * the chance of leaving changes what a reader feels, so one sample serves to fit both.
 */
export function sampleTurns(world: World): SampleTurn[] {
  const simulation = simulationOf(world, { population: "calibration sample" });
  const turns: SampleTurn[] = [];
  for (let reader = 0; reader < SAMPLE_READERS; reader++) {
    const session = newSession(simulation, reader);
    for (let turn = 1; turn <= session.turns; turn++) {
      const { utility, reaction } = session.step(bookOrder(session));
      const pull = pullOf(simulation.model, session.traits, session.mind, utility);
      turns.push({ first: turn === 1, score: reaction.judgement.score, pull });
    }
  }
  return turns;
}

const LOGIT_RANGE = 20;
const HALVINGS = 20;

/** The intercept at which these turns lose `hazard` of their readers, by bisection. */
export function fitStayLogit(turns: SampleTurn[], hazard: number): number {
  if (turns.length === 0) return tenThousandths(Math.log((1 - hazard) / hazard));
  let [low, high] = [-LOGIT_RANGE, LOGIT_RANGE];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    let leavers = 0;
    for (const { pull } of turns) leavers += logistic(-middle - pull);
    if (leavers > hazard * turns.length) low = middle;
    else high = middle;
  }
  return tenThousandths((low + high) / 2);
}

export type WeightedScore = { score: number; weight: number };

/** Each turn's score, weighted by the chance that its reader was still there, in ascending order. */
export function survivingScores(
  turns: SampleTurn[],
  firstLogit: number,
  laterLogit: number,
): WeightedScore[] {
  let present = 1;
  const scores = turns.map(({ first, score, pull }) => {
    const weight = first ? 1 : present;
    present = weight * logistic((first ? firstLogit : laterLogit) + pull);
    return { score, weight };
  });
  return scores.sort((a, b) => a.score - b.score);
}

/** Cuts that give `target` once misclicks are added, and the mean score behind each number of stars. */
export function fitCuts(
  sorted: WeightedScore[],
  target: number[],
  misclickRate: number,
): { cuts: number[]; scores: number[] } {
  const meant = target.map((share) => Math.max(0, share - misclickRate / target.length));
  const weightPerShare = total(sorted.map(({ weight }) => weight)) / total(meant);
  const cuts: number[] = [];
  const scores: number[] = [];
  let next = 0;
  let room = 0;
  for (const share of meant) {
    room += share * weightPerShare;
    let [sum, weight] = [0, 0];
    for (; next < sorted.length && sorted[next].weight / 2 < room; next++) {
      room -= sorted[next].weight;
      sum += sorted[next].weight * sorted[next].score;
      weight += sorted[next].weight;
    }
    const edge = sorted[Math.min(next, sorted.length - 1)].score;
    cuts.push(tenThousandths(edge));
    scores.push(tenThousandths(weight > 0 ? sum / weight : edge));
  }
  return { cuts: cuts.slice(0, -1), scores };
}
