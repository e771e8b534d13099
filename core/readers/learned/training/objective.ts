// The training loss.
import { LAYOUT, type Layout, type Weights } from "../layout.ts";
import { advance, begin, emit, type State, view } from "../net.ts";
import { addAll, inner, type Ops } from "../ops.ts";
import { type Heads, starChances } from "../outputs.ts";
import type { BatchTurn } from "./batches.ts";

export type LossOps<T> = Ops<T> & {
  log(a: T): T;
  softplus(a: T): T;
  /** Gives each reader the next one's row. */
  swap(a: T): T;
};

type Named<T> = Record<string, T>;

export type Objective = {
  layout: Layout;
  /** Adam's peak learning rate. */
  rate: number;
  begin<T>(o: Ops<T>, weights: Named<T>): Named<T>;
  /** One turn: each reader's loss, and their state after it. */
  step<T>(o: LossOps<T>, weights: Named<T>, state: Named<T>, turn: BatchTurn<T>): { loss: T; next: Named<T> };
};

/** Loss weights, where the rating's NLL has 1. Dwell has heavy tails, and would otherwise decide most steps. */
export const LOSS_WEIGHTS = { chances: 0.5, dwell: 0.15, pair: 0.5, swap: 0.1 };

/** Keeps the logarithm finite on a turn without a rating. */
const TINY = 1e-9;

function logChance<T>(o: LossOps<T>, rating: T, { stars }: BatchTurn<T>): T {
  return o.log(o.add(inner(o, rating, stars), TINY));
}

/** The weighted NLL of all that was logged. */
export function feedbackLoss<T>(o: LossOps<T>, heads: Heads<T>, turn: BatchTurn<T>): T {
  const chances = inner(o, o.sub(o.softplus(heads.logits), o.mul(heads.logits, turn.labels)), turn.known);
  const error = o.div(o.sub(turn.dwell, heads.dwellMean), heads.dwellSd);
  const dwell = o.mul(o.add(o.mul(o.mul(error, error), 0.5), o.log(heads.dwellSd)), turn.timed);
  const others = o.add(o.mul(chances, LOSS_WEIGHTS.chances), o.mul(dwell, LOSS_WEIGHTS.dwell));
  return o.sub(others, o.mul(logChance(o, heads.rating, turn), turn.rated));
}

export const ESUS_OBJECTIVE: Objective = {
  layout: LAYOUT,
  rate: 0.012,
  begin: <T>(o: Ops<T>, weights: Named<T>) => begin(o, weights as Weights<T>),
  step<T>(o: LossOps<T>, weights: Named<T>, before: Named<T>, turn: BatchTurn<T>) {
    const [w, state] = [weights as Weights<T>, before as State<T>];
    const seen = view(o, w, state, turn.chapter);
    const heads = emit(o, w, state, seen);
    const next = advance(o, w, state, seen, turn.feedback);

    // Another reader's tastes must explain this reader's rating worse than their own do.
    const elsewhere = o.add(o.sub(seen.location, seen.liking), inner(o, o.swap(state.mean), seen.loading));
    const theirs = logChance(o, starChances(o, w, elsewhere, seen.scale), turn);
    const swap = o.mul(o.softplus(o.sub(theirs, logChance(o, heads.rating, turn))), turn.rated);

    const personal = o.mul(inner(o, next.mean, o.matmul(turn.pair, w.loading)), w.pair_scale);
    const lead = o.add(personal, o.matmul(turn.pair, w.pair_direct));
    const pair = o.mul(o.softplus(o.mul(lead, -1)), turn.paired);

    const extras = [o.mul(swap, LOSS_WEIGHTS.swap), o.mul(pair, LOSS_WEIGHTS.pair)];
    return { loss: addAll(o, feedbackLoss(o, heads, turn), ...extras), next };
  },
};
