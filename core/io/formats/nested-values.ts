// Values inside values: objects in a cell, and the wrappers that databases put around a plain one.
import { BadRecord } from "./faults.ts";
import { parseJson, parseJsonExactly } from "./json.ts";
import { pythonAsJson } from "./python-list.ts";

/** MongoDB's extended JSON, and the typed values of BigQuery's exports, of which all but one are null. */
const WRAPPER = /^(\$(oid|uuid|date|number(Int|Long|Double|Decimal))|(string|int|float|double)_value)$/;

export function unwrapped(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  // Firestore's timestamp.
  if ("_seconds" in value && "_nanoseconds" in value)
    return 1000 * Number(value._seconds) + Number(value._nanoseconds) / 1e6;
  for (const key in value) if (!WRAPPER.test(key)) return value;
  const inner = Object.values(value);
  return inner.length === 0 ? value : unwrapped(inner.find((one) => one !== null) ?? null);
}

/** The object or list that a text holds as JSON or as Python prints it, if it holds one. */
export function structureIn(text: string): unknown {
  if (!/^\s*[{[]/.test(text)) return;
  const parse = /\d{16}/.test(text) ? parseJsonExactly : parseJson;
  for (const spell of [String, pythonAsJson]) {
    try {
      return parse(spell(text));
    } catch (error) {
      if (!(error instanceof BadRecord)) throw error;
    }
  }
}
