import { sha256 } from "../digest.ts";

/** Every use of chance has a channel of its own, so that no draw moves another. Append only. */
export const Channel = {
  novel: 0,
  prototype: 1,
  taste: 2,
  axisMode: 3,
  reversedScene: 4,
  flip: 5,
  trait: 6,
  statement: 7,
  attention: 8,
  hook: 9,
  createdTaste: 10,
  ratingNoise: 11,
  rates: 12,
  misclick: 13,
  like: 14,
  speaks: 15,
  stance: 16,
  remark: 17,
  wrongAxis: 18,
  sarcasm: 19,
  wording: 20,
  skim: 21,
  dwell: 22,
  reread: 23,
  idle: 24,
  scroll: 25,
  stays: 26,
  appeal: 27,
  example: 28,
  /** For a policy's own choices, such as which candidates it is offered. */
  policy: 29,
  /** For the reorderings that the quality checks make. */
  audit: 30,
  unfinished: 31,
} as const;

const CHANNELS = 32;
const PARTS = 256;
const TWO_TO_THE_32 = 4_294_967_296;
const GOLDEN_RATIO = 0x9e3779b1;

/** Separate populations from one seed: the released readers, the calibration sample, and so on. */
export type Stream = readonly [number, number];

export function streamOf(seed: number, name: string): Stream {
  const hex = sha256(`draws:${name}:${seed}`);
  return [Number.parseInt(hex.slice(0, 8), 16) | 0, Number.parseInt(hex.slice(8, 16), 16) | 0];
}

/**
 * One reader's randomness. A draw is a hash of (seed, reader, turn, channel, part) and keeps no state, so
 * any shard gives the same reader and two agents meet the same draws. Turn 0 is for who the reader is.
 */
export class Draws {
  readonly #inner: number;
  readonly #outer: number;

  constructor(stream: Stream, reader: number) {
    this.#inner = mix(stream[0] ^ reader);
    this.#outer = mix(stream[1] + Math.imul(reader, GOLDEN_RATIO));
  }

  /** Above 0 and below 1. `part` is below 256. */
  uniform(turn: number, channel: number, part = 0): number {
    const counter = (turn * CHANNELS + channel) * PARTS + part;
    const bits = mix(mix(this.#inner + Math.imul(counter, GOLDEN_RATIO)) ^ this.#outer);
    return ((bits >>> 0) + 0.5) / TWO_TO_THE_32;
  }

  /** Standard normal, by Box and Muller's method. It uses parts `2 * part` and `2 * part + 1`. */
  normal(turn: number, channel: number, part = 0): number {
    const radius = Math.sqrt(-2 * Math.log(this.uniform(turn, channel, 2 * part)));
    return radius * Math.cos(2 * Math.PI * this.uniform(turn, channel, 2 * part + 1));
  }

  /** A whole number from 0 to `count - 1`. */
  below(count: number, turn: number, channel: number, part = 0): number {
    return Math.floor(count * this.uniform(turn, channel, part));
  }
}

/** The position that a uniform draw lands on, when each is as likely as its weight. -1 if all are zero. */
export function pickWeighted(weights: readonly number[], draw: number): number {
  let sum = 0;
  for (const weight of weights) sum += weight;
  let left = draw * sum;
  for (let position = 0; position < weights.length; position++) {
    left -= weights[position];
    if (left < 0) return position;
  }
  return weights.findLastIndex((weight) => weight > 0);
}

/** MurmurHash3's 32-bit finaliser. */
function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
