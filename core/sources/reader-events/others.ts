// The events that a build passes over. A type is a log's own word, so it is shown to the operator and never released.
import type { OtherEvents } from "../../../schemas/personal.ts";
import { compareText } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import type { OtherEvent } from "./event.ts";

const MAX_TYPES = 200;
const MAX_WORD = 60;
const TYPES_SHOWN = 12;

export class Others {
  readonly #types = new Map<string, number>();
  #signedOut = 0;

  add({ word, signedOut }: Omit<OtherEvent, "type">, count = 1): void {
    if (signedOut) this.#signedOut += count;
    const name = word.slice(0, MAX_WORD) || "(no type)";
    const key = this.#types.has(name) || this.#types.size < MAX_TYPES ? name : "(further types)";
    this.#types.set(key, (this.#types.get(key) ?? 0) + count);
  }

  join({ by_type, signed_out }: OtherEvents): void {
    for (const [word, count] of Object.entries(by_type)) this.add({ word, signedOut: false }, count);
    this.#signedOut += signed_out;
  }

  get counts(): OtherEvents {
    const types = [...this.#types].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
    return {
      events: types.reduce((sum, [, count]) => sum + count, 0),
      signed_out: this.#signedOut,
      by_type: Object.fromEntries(types),
    };
  }
}

export function describeOthers({ events, signed_out }: OtherEvents): string {
  return `Events of other types, or of nobody signed in, were passed over: ${events}, of which ${signed_out} were of nobody.`;
}

export function commonestTypes({ by_type }: OtherEvents): string {
  const types = Object.entries(by_type).sort((a, b) => b[1] - a[1]);
  const more = types.length > TYPES_SHOWN ? `, and ${types.length - TYPES_SHOWN} more types` : "";
  return (
    types
      .slice(0, TYPES_SHOWN)
      .map(([word, count]) => `${word} ${count}`)
      .join(", ") + more
  );
}

export function nothingOfOurs(others: OtherEvents): Failure {
  return new Failure("bad_input", "the log has no event of ours by a person who was signed in", {
    details: [describeOthers(others), commonestTypes(others)],
    hint: "Map its words to ours with the source's `event_types`, and name its fields with `columns`.",
  });
}
