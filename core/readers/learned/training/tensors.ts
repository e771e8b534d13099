// The operations on jax-js arrays, which can be differentiated and compiled to WebAssembly.
import { defaultDevice, init, nn, numpy as np } from "@jax-js/jax";
import type { LossOps } from "./objective.ts";

export type Tensor = np.Array;

export function tensorOf(values: Float32Array, rows: number): Tensor {
  return np.array(values as Float32Array<ArrayBuffer>, { shape: [rows, values.length / rows] });
}

let started: Promise<void> | undefined;

/**
 * jax-js fuses multiplying and adding where the engine has relaxed SIMD, as Node 22 and later do. That rounds
 * otherwise, and by processor. It asks only once and has no setting, so its first product is made while the answer is no.
 */
export function startTensors(): Promise<void> {
  started ??= init("wasm").then(() => {
    defaultDevice("wasm");
    const { validate } = WebAssembly;
    WebAssembly.validate = () => false;
    try {
      np.matmul(tensorOf(new Float32Array(16), 4), tensorOf(new Float32Array(16), 4)).dataSync();
    } finally {
      WebAssembly.validate = validate;
    }
  });
  return started;
}

/** Beyond this, an exponential's gradient would be infinity over infinity. */
const MAX_EXPONENT = 30;

// An operation consumes its arguments unless they are passed as `ref`. These run only while a function is being
// traced, where a reference too many holds no memory.
const kept = (a: Tensor | number): Tensor | number => (typeof a === "number" ? a : a.ref);
const exp = (a: Tensor): Tensor => np.exp(np.minimum(a, MAX_EXPONENT));

function constant(values: number[], columns = values.length): Tensor {
  return tensorOf(Float32Array.from(values), values.length / columns);
}

export const TENSORS: LossOps<Tensor> = {
  constant,
  add: (a, b) => np.add(a.ref, kept(b)),
  sub: (a, b) => np.subtract(a.ref, kept(b)),
  mul: (a, b) => np.multiply(a.ref, kept(b)),
  div: (a, b) => np.trueDivide(a.ref, kept(b)),
  matmul: (rows, matrix) => np.matmul(rows.ref, matrix.ref),
  apply(rows, squares) {
    const [count, size] = rows.shape;
    return np.multiply(rows.ref.reshape([count, size, 1]), squares.ref.reshape([count, size, size])).sum(1);
  },
  outer(a, b) {
    const [count, size] = a.shape;
    const product = np.multiply(a.ref.reshape([count, size, 1]), b.ref.reshape([count, 1, size]));
    return product.reshape([count, size * size]);
  },
  sum: (a) => a.ref.sum(1, { keepdims: true }),
  sqrt: (a) => np.sqrt(a.ref),
  relu: (a) => nn.relu(a.ref),
  sigmoid: (a) => np.reciprocal(exp(np.negative(a.ref)).add(1)),
  log: (a) => np.log(a.ref),
  softplus: (a) => np.log(exp(a.ref).add(1)).add(nn.relu(a.ref.sub(MAX_EXPONENT))),
  swap(a) {
    const [count] = a.shape;
    const isNext = (_: unknown, at: number): number =>
      Number(at % count === (Math.floor(at / count) + 1) % count);
    return np.matmul(constant(Array.from({ length: count * count }, isNext), count), a.ref);
  },
};
