// A study as an event log, with the entries that a manifest needs to read it.
import { mkdir, readdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { stringify } from "yaml";
import type { EventType } from "../../schemas/personal.ts";
import { LOG_KIND } from "../../schemas/personal.ts";
import type { Design } from "../../schemas/pilot.ts";
import type { Reader, StudyDatabase } from "./database.ts";
import { turnsIn } from "./design/agents.ts";
import { novelOf } from "./design/flow.ts";
import { novelIdOf } from "./design/passages.ts";

/** An export of the first format put each written story beside the log. */
const STORY_FILE = /^story-[0-9a-f]{16}\.txt$/;

export type Exported = {
  log: string;
  entries: string;
  sources: object[];
  readers: number;
  events: number;
  erased: number;
};

export async function exportStudy(design: Design, db: StudyDatabase, folder: string): Promise<Exported> {
  // Counted first, so that an invitation made meanwhile is not taken for an erasure.
  const [seats, readers] = [db.seats, db.readers()];
  // In the order of the release, which an export must not need: its files may have been removed.
  const novels = [...new Set(design.novels)].sort();
  const events = readers.flatMap((reader) => {
    const novel = turnsIn(reader.steps)[0]?.novel_id ?? novelOf({ design, novels }, reader.seat);
    return [...eventsOf(reader, db.userIdOf(reader.seat), novel)];
  });
  const erased = Array.from({ length: seats }, (_, at) => at + 1).filter(
    (seat) => !readers.some((reader) => reader.seat === seat),
  );
  const deletes = erased.map((seat) => ({ user_id: db.userIdOf(seat), timestamp: 0, event_type: "delete" }));

  const [log, entries] = ["events.jsonl", "sources.yaml"].map((name) => resolve(folder, name));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of await readdir(folder)) if (STORY_FILE.test(name)) await rm(join(folder, name));
  await writeFileAtomic(log, [...events, ...deletes].map((event) => `${JSON.stringify(event)}\n`).join(""), {
    mode: 0o600,
  });
  const license = { spdx: "NOASSERTION", class: "consented", publish: "text" };
  const sources: object[] = [
    { id: "pilot", kind: LOG_KIND, access: "open", license, files: [{ path: log }] },
  ];
  // Indented as under a manifest's `sources`, so that it can be appended.
  await writeFileAtomic(entries, stringify(sources).replace(/^(?=.)/gm, "  "));
  const begun = readers.filter(({ consent }) => consent).length;
  return { log, entries, sources, readers: begun, events: events.length, erased: erased.length };
}

/** Every event carries the reader's permissions as they stand now, and none their label or participant id. */
function* eventsOf({ steps, order, consent }: Reader, user_id: string, novel_id: string): Generator<object> {
  const event = (
    timestamp: number,
    event_type: EventType,
    entity_id: string,
    reading: string,
    more: object = {},
    content = "",
  ): object => ({
    user_id,
    agent_id: order[Number(reading)] ?? "",
    timestamp,
    event_type,
    entity_id,
    content,
    metadata: { reading_id: reading, ...more, ...consent },
  });
  for (const step of steps) {
    const { answered_at: at, shown_at } = step;
    if (at === undefined) continue;
    if (step.kind === "pair" && step.answer && step.answer.choice !== "skip") {
      const sides = step.answer.choice === "1" ? [1, 0] : [0, 1];
      // No preference has a type of its own, so that nothing takes it for one.
      const type = step.answer.choice === "neither" ? "no_preference" : "prefer";
      const [own, other] = sides.map((side) => step.by?.[side]);
      const over_agent = other === undefined ? undefined : order[other];
      if (step.passages.length === 0) {
        const [chosen, over] = [own, other].map(
          (reading) => `${novel_id}#written-${turnsIn(steps, reading).length}`,
        );
        yield event(at, type, chosen, String(own), { over, over_agent });
      } else {
        const [[chosen, paragraphs], [over]] = sides.map((side) => step.passages[side].split("#"));
        const pair = event(at, type, chosen, step.by ? "choices" : "pairs", { over, paragraphs, over_agent });
        yield own === undefined ? pair : { ...pair, agent_id: order[own] };
      }
    }
    if (step.kind !== "turn" || !step.answer) continue;
    // A written passage is this reader's own, so it goes in their event and is erased with them. An excerpt goes the
    // same way: its row must have the features of what was read, and not those of the whole chapter.
    const { chapter, excerpt, written = excerpt } = step;
    const novel = excerpt === undefined ? novel_id : novelIdOf(chapter.chapter_id);
    const entity =
      written === undefined
        ? chapter.chapter_id
        : `${novel}#written-${turnsIn(steps, step.reading).indexOf(step) + 1}`;
    const { rating, tags, comment, edit, original, skip, stop, dwell_ms } = step.answer;
    const own = (time: number, type: EventType, more?: object, content?: string): object =>
      event(time, type, entity, String(step.reading), more, content);
    // A build takes dwell as close less open, so the open is put that long before.
    yield own(
      dwell_ms === null ? shown_at : at - dwell_ms,
      "open",
      { continue_next: !stop, excerpt_of: excerpt && chapter.chapter_id },
      written,
    );
    if (rating !== null) yield own(at, "rating", { value: rating });
    for (const tag of tags) yield own(at, "tag", {}, tag);
    if (comment) yield own(at, "comment", {}, comment);
    if (edit) yield own(at, "edit", { original: original || undefined }, edit);
    if (skip) yield own(at, "skip");
    if (dwell_ms !== null) yield own(at, "close");
  }
}
