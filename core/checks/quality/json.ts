import * as z from "zod";
import { Observation } from "../../../schemas/trajectories.ts";

/** Every key that an observation may have, at any depth, less any that the schema should not have either. */
const OBSERVABLE = new Set(keysOf(Observation).filter((key) => !/^(hidden_|gold_|future_)/.test(key)));

function keysOf(schema: z.core.$ZodType): string[] {
  if (schema instanceof z.ZodArray) return keysOf(schema.element);
  if (!(schema instanceof z.ZodObject)) return [];
  return Object.entries(schema.shape).flatMap(([key, field]) => [key, ...keysOf(field)]);
}

/** The first key in a value that no observation should have. Parsing with zod would cost many times more. */
export function strayKey(value: object): string | undefined {
  if (Array.isArray(value)) {
    for (const item of value) {
      const stray = typeof item === "object" && item !== null && strayKey(item);
      if (stray) return stray;
    }
    return;
  }
  for (const key in value) {
    if (!OBSERVABLE.has(key)) return key;
    const field = (value as Record<string, unknown>)[key];
    const stray = typeof field === "object" && field !== null && strayKey(field);
    if (stray) return stray;
  }
}

/** Deep equality of JSON values. It runs on every row, where util.isDeepStrictEqual is too slow. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => sameJson(item, b[at]));
  }
  let keys = 0;
  for (const key in a) {
    if (!sameJson((a as Record<string, unknown>)[key], (b as Record<string, unknown>)[key])) return false;
    keys++;
  }
  return keys === Object.keys(b).length;
}
