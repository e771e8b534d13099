// Backpropagation through time, a turn at a time: only one turn is compiled, whatever the length of a reading.

import { grad, jit, numpy as np } from "@jax-js/jax";
import { mapValues } from "../../../records.ts";
import { sizeOf, unpack } from "../layout.ts";
import { type BatchTurn, turnOf } from "./batches.ts";
import type { Example } from "./example.ts";
import type { Objective } from "./objective.ts";
import { startTensors, TENSORS, type Tensor, tensorOf } from "./tensors.ts";

type Tensors = Record<string, Tensor>;

/** The gradient of the summed loss of a batch of at most `size` examples, in the order of the weights. */
export type Gradient = (packed: Float32Array, batch: Example[]) => Float32Array;

const refs = (tensors: Tensors): Tensors => mapValues(tensors, (tensor) => tensor.ref);
const zerosLike = (tensors: Tensors): Tensors =>
  mapValues(tensors, ({ shape: [rows, columns] }) => tensorOf(new Float32Array(rows * columns), rows));

/** jax-js queues work lazily, at a cost quadratic in the queue. Reading one result empties the queue. */
function computed(tensors: Tensors): Tensors {
  Object.values(tensors)[0]?.ref.dataSync();
  return tensors;
}

/** `loss` plus the later turns' loss, to first order: `later` is their gradient by `state`. */
function withLater(loss: Tensor, state: Tensors, later: Tensors): Tensor {
  return Object.keys(state).reduce((sum, name) => sum.add(state[name].ref.mul(later[name].ref).sum()), loss);
}

export async function compileGradient(objective: Objective, size: number): Promise<Gradient> {
  await startTensors();
  const first = (weights: Tensors): Tensors =>
    mapValues(objective.begin(TENSORS, weights), (row) => np.broadcastTo(row.ref, [size, row.shape[1]]));
  const begin = jit(first);
  const forward = jit(
    (weights: Tensors, state: Tensors, turn: Tensors) =>
      objective.step(TENSORS, weights, state, turn as BatchTurn<Tensor>).next,
  );
  const backward = jit((weights: Tensors, state: Tensors, turn: Tensors, later: Tensors, sums: Tensors) => {
    const [byWeights, byState] = grad(([weights, state]: Tensors[]) => {
      const { loss, next } = objective.step(TENSORS, weights, state, turn as BatchTurn<Tensor>);
      return withLater(loss.sum(), next, later);
    })([weights, state]);
    return [mapValues(sums, (sum, name) => sum.add(byWeights[name])), byState];
  });
  const finish = jit((weights: Tensors, later: Tensors, sums: Tensors) => {
    const byWeights = grad((weights: Tensors) => withLater(np.zeros([]), first(weights), later))(weights);
    return mapValues(sums, (sum, name) => sum.add(byWeights[name]));
  });

  return (packed, batch) => {
    const weights = unpack(objective.layout, packed, (values, { rows }) => tensorOf(values, rows));
    const turns = Array.from({ length: Math.max(...batch.map(({ turns }) => turns)) }, (_, at) =>
      mapValues(turnOf(batch, at, size), (values) => tensorOf(values, size)),
    );
    const states = [begin(refs(weights))];
    for (let at = 0; at < turns.length - 1; at++)
      states.push(computed(forward(refs(weights), refs(states[at]), refs(turns[at]))));
    let [sums, later] = [zerosLike(weights), zerosLike(states[0])];
    for (let at = turns.length - 1; at >= 0; at--) {
      [sums, later] = backward(refs(weights), states[at], turns[at], later, sums);
      computed(sums);
    }
    sums = finish(weights, later, sums);

    const gradient = new Float32Array(sizeOf(objective.layout));
    let end = 0;
    for (const name in objective.layout) {
      const values = sums[name].dataSync();
      gradient.set(values, end);
      end += values.length;
    }
    return gradient;
  };
}
