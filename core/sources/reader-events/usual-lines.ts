// Most of a large log is lines of one layout with no text in them. A pattern reads those in half the time.
import type { LogEvent } from "../../../schemas/personal.ts";
import { BadRecord } from "../../io/formats/faults.ts";
import { linePattern, NUMBER } from "../../io/formats/json-line-pattern.ts";
import type { RecordSink } from "../../io/formats/records.ts";
import type { EventReader } from "./event.ts";

/** Printable ASCII with no escape in it. */
const WORD = String.raw`"([ !#-[\]-~]{1,200})"`;
const FLAG = "(true|false)";
const METADATA = {
  session_id: WORD,
  value: `(${NUMBER})`,
  may_train: FLAG,
  may_release: FLAG,
  may_release_text: FLAG,
};

const optional = ([name, value]: string[]): string =>
  String.raw`(?:"${name}": ?${value}(?:, ?(?=")|(?=\})))?`;

const VALUES = new Map([
  ["user_id", WORD],
  ["agent_id", WORD],
  ["timestamp", String.raw`(?:([1-9]\d{0,14})|${WORD})`],
  ["event_type", WORD],
  ["entity_id", WORD],
  ["content", '""'],
  ["metadata", String.raw`\{${Object.entries(METADATA).map(optional).join("")}\}`],
]);
const GROUPS: Record<string, number> = { timestamp: 2, content: 0, metadata: Object.keys(METADATA).length };

export function usualLines(
  eventOf: EventReader,
  take: (event: LogEvent, line: number) => void,
): RecordSink["lines"] {
  let pattern: RegExp | undefined;
  let [user, agent, time, type, entity, meta] = [0, 0, 0, 0, 0, 0];
  return {
    learn(fields): void {
      if (pattern) return;
      const names = Object.keys(fields);
      if (!names.every((name) => VALUES.has(name))) return;
      const groups = names.flatMap((name) => Array<string>(GROUPS[name] ?? 1).fill(name));
      // A name that the line lacks gets a group past the last, which is undefined.
      const groupOf = (name: string): number => groups.indexOf(name) + 1 || groups.length + 1;
      [user, agent, time, type, entity, , meta] = [...VALUES.keys()].map(groupOf);
      pattern = linePattern(names, VALUES);
    },
    add(line, where): boolean {
      const found = pattern?.exec(line);
      if (!found) return false;
      const fields = {
        user_id: found[user],
        agent_id: found[agent],
        timestamp: found[time + 1] ?? Number(found[time]),
        event_type: found[type],
        entity_id: found[entity],
      };
      const metadata = {
        session_id: found[meta],
        value: found[meta + 1] && Number(found[meta + 1]),
        may_train: found[meta + 2] && found[meta + 2] === "true",
        may_release: found[meta + 3] && found[meta + 3] === "true",
        may_release_text: found[meta + 4] && found[meta + 4] === "true",
      };
      try {
        take(eventOf(fields, metadata), where().line);
        return true;
      } catch (error) {
        if (error instanceof BadRecord) return false;
        throw error;
      }
    },
  };
}
