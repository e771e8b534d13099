// Adam with decoupled weight decay, towards the starting weights. Its state is plain numbers, so that it can be saved.

export type Optimiser = { steps: number; weights: Float32Array; mean: Float32Array; square: Float32Array };

const [MEAN_CARRY, SQUARE_CARRY] = [0.9, 0.99];
const EPSILON = 1e-6;

export function optimiserOf(weights: Float32Array): Optimiser {
  const zeros = (): Float32Array => new Float32Array(weights.length);
  return { steps: 0, weights: weights.slice(), mean: zeros(), square: zeros() };
}

export type Stride = { rate: number; decay: number; towards: Float32Array };

export function descend(
  optimiser: Optimiser,
  gradient: Float32Array,
  { rate, decay, towards }: Stride,
): void {
  const { weights, mean, square } = optimiser;
  const steps = ++optimiser.steps;
  const [meanShare, squareShare] = [MEAN_CARRY, SQUARE_CARRY].map(
    (carry) => 1 - Math.exp(steps * Math.log(carry)),
  );
  for (let i = 0; i < weights.length; i++) {
    mean[i] += (1 - MEAN_CARRY) * (gradient[i] - mean[i]);
    square[i] += (1 - SQUARE_CARRY) * (gradient[i] * gradient[i] - square[i]);
    const step = mean[i] / meanShare / (Math.sqrt(square[i] / squareShare) + EPSILON);
    weights[i] -= rate * (step + decay * (weights[i] - towards[i]));
  }
}
