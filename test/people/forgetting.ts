import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { writeProject } from "../support/builds.ts";
import { ALL, holding, jsonl, logSource, NOVELS, reading } from "../support/event-logs.ts";

export const [USER, PHRASE] = ["zelda-7731", "my aunt's xylophone"];

/** The person is in a plain file, in a gzipped one and in a damaged line. */
export function forgetProject() {
  const others = ["ann", "bob", "cyd"].flatMap((name) => reading(name, `${name} says hello`));
  return writeProject(
    { sources: [NOVELS, logSource({ consent: ALL })], max_quarantined: 0.2 },
    {
      "logs/a.jsonl": `${jsonl([...reading(USER, PHRASE), ...others])}{"user_id":"${USER}","content":"${PHRASE}\n`,
      "logs/b.json.gz": gzipSync(
        JSON.stringify([...reading("dee", "hi"), ...reading(USER, PHRASE, {}, [4], Date.UTC(2025, 5))]),
      ),
    },
  );
}

export function expectGone(objects, pseudonym, { releases }) {
  const listed = releases.map(({ release }) => `releases/${release.replace("@", "/")}/`);
  const rest = objects.filter(([key]) => !listed.some((folder) => key.startsWith(folder)));
  expect([holding(rest, USER), holding(rest, PHRASE)]).toEqual([[], []]);
  expect(holding(rest, pseudonym)).toEqual([`personal/app/tombstones/${pseudonym}.json`]);
  expect(holding(rest, "bob says hello")).not.toEqual([]);
}
