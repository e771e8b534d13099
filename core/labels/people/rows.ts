// A reading as rows of human_observations and human_state_updates.
import type { Tag } from "../../../schemas/feedback.ts";
import {
  type HumanEvent,
  type HumanExample,
  type HumanObservation,
  isWritten,
} from "../../../schemas/human-rows.ts";
import { paragraphId } from "../../../schemas/novels.ts";
import type { Gesture } from "../../../schemas/personal.ts";
import { sha256 } from "../../digest.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { continuityRisk } from "../../text/features/continuity.ts";
import { labelTurns } from "../gold/labeller.ts";
import { PROBE_WINDOW, probesFor } from "../gold/probes.ts";
import { goldFields } from "../rows/examples.ts";
import { dwellMsOf } from "./dwell.ts";
import { asKnownAt, type Reading, statementIn, tagIn, type Visit } from "./readings.ts";
import type { UsableEvent } from "./sift.ts";

export type Person = {
  user_id: string;
  source_id: string;
  /** The gestures whose absence means no. */
  always_logged: Gesture[];
  showsText(event: UsableEvent): boolean;
  /** What a model took a comment to mean. */
  meaningOf?(event: UsableEvent): Tag | undefined;
};

/** `number` tells a person's readings apart. */
export function observationOf(
  world: World,
  person: Person,
  { novel, visits }: Reading,
  number: number,
): HumanObservation {
  const { user_id, source_id } = person;
  const namesRead: string[][] = [];
  let inBookOrder = true;
  const events = visits.map((visit, at): HumanEvent => {
    const { chapter } = visit;
    inBookOrder &&= chapter.index === at + 1;
    const continuity_risk = inBookOrder
      ? chapter.content_features.continuity_risk
      : continuityRisk(chapter.names, namesRead);
    namesRead.push(chapter.names);
    return {
      turn: at + 1,
      chapter_id: chapter.chapter_id,
      chapter_index: chapter.index,
      length: chapter.length,
      scene_class: chapter.scene_class,
      content_features: { ...chapter.content_features, continuity_risk },
      hook: chapter.hook,
      names: chapter.names,
      ...responseIn(visit, visits[at + 1], person),
    };
  });
  const may_train = visits.every((visit) => visit.events.every((event) => event.may_train));
  // As with simulated rows, an id stands for its content, so that no other release gives it to another.
  const said = events.map((event) => [event.chapter_id, event.paragraph_refs, event.observed_feedback]);
  const content = JSON.stringify([world.calibration.world_digest, user_id, number, may_train, said]);
  const { novel_id, language, license_class, source_ref } = novel;
  const source = `${source_ref.source_id}::${source_ref.file}`;
  const trajectory_id = `h_${sha256(content).slice(0, 20)}`;
  return { trajectory_id, user_id, novel_id, language, source, license_class, source_id, may_train, events };
}

function responseIn(
  visit: Visit,
  next: Visit | undefined,
  person: Person,
): Pick<HumanEvent, "paragraph_refs" | "observed_feedback"> {
  return { paragraph_refs: paragraphsIn(visit), observed_feedback: feedbackIn(visit, next, person) };
}

function paragraphsIn({ chapter, events }: Visit): string[] {
  const numbers = events
    .flatMap(({ details }) => details?.paragraphs ?? [])
    .map((id) => Number(/\d+$/.exec(id)?.[0]));
  return [...new Set(numbers)]
    .filter((number) => number >= 1 && number <= chapter.paragraph_count)
    .map((number) => paragraphId(chapter.index, number));
}

/** Where a thing was said twice, the last counts. */
function feedbackIn(
  { events }: Visit,
  next: Visit | undefined,
  person: Person,
): HumanEvent["observed_feedback"] {
  const all = (type: string): UsableEvent[] => events.filter((event) => event.type === type);
  const last = (type: string): number | undefined => events.findLast((event) => event.type === type)?.value;
  const gesture = (type: Gesture): boolean | null =>
    last(type) === undefined ? (person.always_logged.includes(type) ? false : null) : last(type) === 1;
  const noted = (name: "fulfilled" | "continue_next"): boolean | undefined =>
    events.findLast(({ details }) => details?.[name] !== undefined)?.details?.[name];
  const dwellMs = dwellMsOf(events);
  const comments = all("comment").flatMap(
    (event) => (person.showsText(event) && event.details?.content) || [],
  );
  return {
    explicit: {
      rating: last("rating") ?? null,
      like: gesture("like"),
      favorite: gesture("favorite"),
      tags: [...new Set(all("tag").flatMap((event) => tagIn(event) ?? []))],
      comment: comments.length > 0 ? comments.join("\n") : null,
      prior_feedback_fulfilled: noted("fulfilled") ?? null,
      stated_preferences: all("state_preference").flatMap((event) => statementIn(event) ?? []),
      comment_tag: (person.meaningOf && all("comment").map(person.meaningOf).findLast(Boolean)) ?? null,
    },
    implicit: {
      dwell_time_sec: dwellMs === null ? null : dwellMs / 1000,
      fast_swipe: gesture("skip"),
      reread: gesture("reread"),
      // A log that ends does not say that the person left.
      continue_next: noted("continue_next") ?? (next?.events.some(({ type }) => type === "open") || null),
      scroll_depth: all("scroll").reduce<number | null>(
        (most, { value = 0 }) => Math.max(most ?? 0, value),
        null,
      ),
    },
  };
}

/**
 * One for every turn, labelled as a simulated reader's would be. Its history and its gold have only what had been said
 * when that turn ended, so a late rating is in the histories from the turn in which it was given.
 */
export function* examplesOf(
  world: World,
  person: Person,
  { novel, visits }: Reading,
  observation: HumanObservation,
): Generator<HumanExample> {
  const { trajectory_id, novel_id, language, user_id, source_id, events } = observation;
  const labels = labelTurns(world.calibration, events);
  const read = new Set<number>();
  for (const [at, { turn, chapter_id, chapter_index }] of events.entries()) {
    const history = events.slice(0, turn).map((event, earlier) => {
      const known = asKnownAt(visits[earlier], turn);
      return known === visits[earlier]
        ? event
        : { ...event, ...responseIn(known, visits[earlier + 1], person) };
    });
    const isWhole = history.every((event, earlier) => event === events[earlier]);
    const label = (isWhole ? labels : labelTurns(world.calibration, history))[at];
    read.add(chapter_index);
    const ahead = isWritten(chapter_id)
      ? []
      : novel.chapters
          .slice(chapter_index + 1 - novel.chapters[0].index)
          .slice(0, PROBE_WINDOW)
          .filter(({ index }) => !read.has(index));
    yield {
      example_id: `${trajectory_id}_${turn}`,
      trajectory_id,
      novel_id,
      language,
      turn,
      history,
      ...goldFields(label),
      future_probes: probesFor(label, ahead, turn),
      weight: 1,
      user_id,
      source_id,
    };
  }
}
