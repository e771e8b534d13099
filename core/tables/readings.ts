// What the tables with a reader's turns have in common.

import { ObservedEvent } from "../../schemas/feedback.ts";
import { type HumanEvent, isWritten } from "../../schemas/human-rows.ts";
import { paragraphId } from "../../schemas/novels.ts";
import type { Observation } from "../../schemas/trajectories.ts";
import type { Probes } from "../../schemas/updates.ts";
import { fingerprintOfParsed } from "../id-table.ts";
import type { Faults } from "./ledger.ts";
import { brokenLinks, mayShowText } from "./links.ts";
import type { Links, Place } from "./table.ts";

type ReadingIds = { trajectory_id: string; novel_id: string };

export function readingLinks(row: ReadingIds, events: ObservedEvent[], offered: string[] = []): Links {
  const chapters = [...events.map(({ chapter_id }) => chapter_id), ...offered];
  return { novel: row.novel_id, trajectory: row.trajectory_id, chapters };
}

export function humanLinks(
  row: { novel_id: string; user_id: string; source_id: string },
  events: HumanEvent[],
): Links {
  const chapters = events.map(({ chapter_id }) => chapter_id).filter((id) => !isWritten(id));
  return { sources: [row.source_id], novel: row.novel_id, chapters, user: row.user_id, anySplit: true };
}

export function* wordsPastTheGate(source: string, events: HumanEvent[], { ledger }: Place): Faults {
  if (
    !mayShowText(source, ledger) &&
    events.some(({ observed_feedback: { explicit } }) => explicit.comment !== null || explicit.comment_tag)
  )
    yield `it holds a person's words, which ${source} may not publish`;
}

/** `turns` is how many its trajectory must have. */
export function* brokenTurns(
  row: ReadingIds,
  events: HumanEvent[],
  turns: number,
  { ledger }: Place,
): Faults {
  const { trajectory_id: id } = row;
  if ((ledger.trajectories.get(id)?.turns ?? turns) < turns) yield `${id} has no turn ${turns}`;
  for (const { chapter_id, paragraph_refs } of events) {
    const chapter = ledger.chapters.get(chapter_id);
    if (!chapter) continue;
    for (const id of paragraph_refs) {
      const number = Number(id.slice(id.lastIndexOf("p") + 1));
      const exists = number >= 1 && number <= chapter.paragraphs && id === paragraphId(chapter.index, number);
      if (!exists) yield `${chapter_id} has no paragraph ${id}`;
    }
  }
}

export function brokenProbes(novel: string, probes: Probes, place: Place): Faults {
  return brokenLinks({ novel, chapters: Object.values(probes).flat() }, place);
}

export function* wrongSource({ novel_id, source }: Omit<Observation, "events">, { ledger }: Place): Faults {
  const ref = ledger.novels.get(novel_id)?.row.source_ref;
  if (ref && source !== `${ref.source_id}::${ref.file}`) yield `${source} is not the source of ${novel_id}`;
}

export function* wrongLicenceClass(
  { novel_id, license_class }: Omit<Observation, "events">,
  { ledger }: Place,
): Faults {
  const due = ledger.novels.get(novel_id)?.row.license_class ?? license_class;
  if (license_class !== due) yield `its license_class is ${license_class}, but its novel's is ${due}`;
}

const OBSERVED_FIELDS = Object.keys(ObservedEvent.shape) as (keyof ObservedEvent)[];

/** Equal for a trajectory and its observation. */
export function observedHash({ user_id, novel_id, events }: Observation): number {
  const observed = events.map((event) => OBSERVED_FIELDS.map((field) => event[field]));
  return fingerprintOfParsed([user_id, novel_id, observed]);
}
