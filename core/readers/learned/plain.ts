// The operations for one reader, on plain arrays: predicting needs no tensor library.
import { logistic, total } from "../../math/numbers.ts";
import type { Ops } from "./ops.ts";

type Row = number[];

const ZEROS: Row[] = [];

/** V8 holds these as unboxed doubles, which an array from `map` or `fill` need not be. */
function zeros(length: number): Row {
  if (!ZEROS[length]) {
    ZEROS[length] = [0.5];
    for (let at = 0; at < length; at++) ZEROS[length][at] = 0;
  }
  return ZEROS[length].slice();
}

export function rowFrom(values: ArrayLike<number>): Row {
  const row = zeros(values.length);
  for (let at = 0; at < row.length; at++) row[at] = values[at];
  return row;
}

/** One loop serves all four, because calling a function for each number takes three times as long. */
function pairwise(sign: "+" | "-" | "*" | "/", a: Row, other: Row | number): Row {
  const b = typeof other === "number" ? rowFrom([other]) : other;
  const result = zeros(Math.max(a.length, b.length));
  const [stepA, stepB] = [Number(a.length > 1), Number(b.length > 1)];
  for (let at = 0; at < result.length; at++) {
    const x = a[at * stepA];
    const y = b[at * stepB];
    result[at] = sign === "+" ? x + y : sign === "*" ? x * y : sign === "-" ? x - y : x / y;
  }
  return result;
}

function matmul(row: Row, matrix: Row): Row {
  const columns = matrix.length / row.length;
  const product = zeros(columns);
  for (let i = 0; i < row.length; i++) {
    const factor = row[i];
    if (factor === 0) continue;
    for (let j = 0, at = i * product.length; j < product.length; j++, at++) product[j] += factor * matrix[at];
  }
  return product;
}

function outer(a: Row, b: Row): Row {
  const product = zeros(a.length * b.length);
  for (let i = 0, at = 0; i < a.length; i++) for (let j = 0; j < b.length; j++) product[at++] = a[i] * b[j];
  return product;
}

function relu(a: Row): Row {
  const result = zeros(a.length);
  for (let at = 0; at < a.length; at++) if (a[at] > 0) result[at] = a[at];
  return result;
}

function sqrt(a: Row): Row {
  const result = zeros(a.length);
  for (let at = 0; at < a.length; at++) result[at] = Math.sqrt(a[at]);
  return result;
}

export const PLAIN: Ops<Row> = {
  constant: rowFrom,
  add: (a, b) => pairwise("+", a, b),
  sub: (a, b) => pairwise("-", a, b),
  mul: (a, b) => pairwise("*", a, b),
  div: (a, b) => pairwise("/", a, b),
  matmul,
  apply: matmul,
  outer,
  sum: (a) => rowFrom([total(a)]),
  sqrt,
  relu,
  sigmoid: (a) => a.map(logistic),
};
