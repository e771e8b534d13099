import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect } from "vitest";
import { Draws, streamOf } from "../../core/math/draws.ts";
import { FREE, filesUnder, readTable, source } from "./builds.ts";

export const ALL = { may_train: true, may_release: true, may_release_text: true };
export const START = Date.UTC(2025, 0, 15);

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export function logSource(more = {}, path = "logs/*") {
  return source("app", [{ path }], { kind: "reader_events", license: FREE, ...more });
}

export const NOVELS = source("novels", [{ path: "novels/*.txt" }]);

/** One person reading `chapters` of novels/a.txt, a minute each, and saying `words` of the first. */
export function reading(user_id, words, metadata = {}, chapters = [1, 2, 3], start = START) {
  return chapters.flatMap((chapter, turn) => {
    const at = (seconds, event_type, more = {}, content = "") => ({
      user_id,
      timestamp: start + 100_000 * turn + 1000 * seconds,
      event_type,
      entity_id: `a.txt#${chapter}`,
      content,
      metadata: { ...metadata, ...more },
    });
    return [
      at(0, "open"),
      ...(turn === 0 ? [at(50, "comment", {}, words)] : []),
      at(55, "rating", { value: 1 + (chapter % 5) }),
      at(60, "close"),
    ];
  });
}

/** A simulated reader's observation, as an app would have logged it. */
export function eventsOf({ user_id, events }) {
  let now = START;
  return events.flatMap(({ chapter_id, paragraph_refs, observed_feedback: { explicit, implicit } }) => {
    const log = [];
    const add = (event_type, metadata = {}, content = "") =>
      log.push({
        user_id,
        agent_id: "book",
        timestamp: now,
        event_type,
        entity_id: chapter_id,
        content,
        metadata,
      });
    add("open");
    now += Math.round(1000 * implicit.dwell_time_sec);
    add("scroll", { value: implicit.scroll_depth });
    add("close", {
      paragraphs: paragraph_refs,
      fulfilled: explicit.prior_feedback_fulfilled,
      continue_next: implicit.continue_next,
    });
    if (explicit.rating) add("rating", { value: explicit.rating });
    const gestures = {
      like: explicit.like,
      favorite: explicit.favorite,
      skip: implicit.fast_swipe,
      reread: implicit.reread,
    };
    for (const [type, made] of Object.entries(gestures)) if (made) add(type);
    if (explicit.comment) add("comment", {}, explicit.comment);
    for (const stated of explicit.stated_preferences) add("state_preference", stated);
    for (const tag of explicit.tags) {
      now++;
      add("tag", {}, tag);
    }
    return log;
  });
}

/** Five files of the events, shuffled, with 2% of them twice. */
export function scattered(events) {
  const draws = new Draws(streamOf(1, "scatter"), 0);
  const all = [...events, ...events.filter((_, i) => i % 50 === 7)];
  const order = all.map((event, i) => [draws.uniform(i, 0), event]).sort((a, b) => a[0] - b[0]);
  const size = Math.ceil(all.length / 5);
  return [0, 1, 2, 3, 4].map((file) =>
    jsonl(order.slice(file * size, (file + 1) * size).map(([, event]) => event)),
  );
}

/** The people of `release` are its simulated readers: the same observations and the same gold, ids aside. */
export function expectSameAsSimulated(release) {
  const keyOf = ({ events }) => JSON.stringify(events).replaceAll(',"comment_tag":null', "");
  const simulated = readTable(release, "observations");
  const people = readTable(release, "human_observations");
  expect(people.map(keyOf).sort()).toEqual(simulated.map(keyOf).sort());
  const ids = new Map(people.map((row) => [keyOf(row), row.trajectory_id]));
  const human = new Map(simulated.map((row) => [row.trajectory_id, ids.get(keyOf(row))]));
  const examples = new Map(readTable(release, "human_state_updates").map((row) => [row.example_id, row]));
  const [found, due] = [[], []];
  for (const { trajectory_id, events } of readTable(release, "trajectories")) {
    for (const { turn, gold_agent_state_update, gold_no_update_reason, future_probes } of events) {
      const example = examples.get(`${human.get(trajectory_id)}_${turn}`);
      due.push(JSON.stringify([gold_agent_state_update, gold_no_update_reason, future_probes]));
      found.push(
        JSON.stringify([example.gold_agent_state_update, example.no_update_reason, example.future_probes]),
      );
    }
  }
  expect(found).toEqual(due);
  expect(due.filter((text) => !text.startsWith("[[]")).length).toBeGreaterThan(people.length / 2);
}

/** The keys of `objects` whose name or bytes, inflated, hold `text`. */
export function holding(objects, text) {
  const inflated = (bytes) => (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes);
  return objects
    .filter(([key, bytes]) => key.includes(text) || inflated(bytes).includes(text))
    .map(([key]) => key);
}

export function objectsIn(folder) {
  return filesUnder(folder).map((path) => [path, readFileSync(join(folder, path))]);
}
