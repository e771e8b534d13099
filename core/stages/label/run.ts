import * as z from "zod";
import { Count, Output, Sha256 } from "../../../schemas/common.ts";
import { Publish } from "../../../schemas/manifest.ts";
import { Consent, Gesture, isRequest, noCounts, personKey } from "../../../schemas/personal.ts";
import { ReaderSettings } from "../../../schemas/writing.ts";
import { compareText } from "../../digest.ts";
import { TableWriter } from "../../io/table-writer.ts";
import { dwellMsOf } from "../../labels/people/dwell.ts";
import { entityFinder, type LeftOut } from "../../labels/people/entities.ts";
import { hasColumn, type Reading, readingsOf } from "../../labels/people/readings.ts";
import { asksForDeletion } from "../../labels/people/requests.ts";
import { examplesOf, observationOf, type Person } from "../../labels/people/rows.ts";
import { novelRatings, sift, type UsableEvent } from "../../labels/people/sift.ts";
import { sendableEvents } from "../../labels/people/words.ts";
import { serialiseReading } from "../../labels/rows/serialise.ts";
import { pseudonymsOf } from "../../personal/pseudonyms.ts";
import { entomb, noTraces } from "../../personal/tombstones.ts";
import type { World } from "../../readers/rules/simulation.ts";
import { splitOf } from "../../readers/splits.ts";
import { readShare } from "../../sources/reader-events/shares.ts";
import { loadWorld } from "../calibrate/world-file.ts";
import { taskOf, UNFINISHED } from "../task.ts";
import { Refusals } from "./refusals.ts";
import type { Labelled } from "./stage.ts";

export const LabelInput = z.object({
  source_id: z.string(),
  consent: Consent,
  always_logged: z.array(Gesture),
  retained_from: Count,
  publish: Publish,
  left_out: z.object({
    ids: z.array(z.string()),
    files: z.array(z.object({ source_id: z.string(), file: z.string(), sha256: Sha256 })),
  }),
  world: Output,
  secret: Output,
  files: Output,
  share: Output,
  requests: Output.optional(),
  reader: ReaderSettings.optional(),
});
export type LabelInput = z.infer<typeof LabelInput>;

export const task = taskOf(LabelInput, async (input, context): Promise<Labelled | typeof UNFINISHED> => {
  const { store, workspace, key } = context;
  const { source_id, always_logged, publish, reader } = input;
  const world = await loadWorld(store, input.world);
  const pseudonymOf = await pseudonymsOf(store, input.secret.key);
  const people = [...(await readShare(store, input.share, input.requests))].map(([user, read]) => ({
    user_id: pseudonymOf(user),
    read,
  }));
  const [tables, counts, refusals] = [new TableWriter(workspace), noCounts(), new Refusals()];
  const sifter = {
    terms: input,
    find: entityFinder(world.novels, leftOutOf(input, world)),
    counts,
    refuse: refusals.add,
  };
  const showsText = (event: UsableEvent): boolean => publish === "text" && event.may_release_text === true;
  const ratings: string[] = [];
  function* sendable(): Generator<UsableEvent> {
    for (const { read } of people) yield* sendableEvents(read(), input, sifter.find);
  }
  const meanings =
    reader && (await (await import("./comments.ts")).meaningsIn(sendable(), source_id, reader, context));
  if (meanings === UNFINISHED) return meanings;
  const { meaningOf, declined = 0, served_by = [] } = meanings ?? {};
  counts.comments_declined = declined;

  for (const { user_id, read } of people.sort((a, b) => compareText(a.user_id, b.user_id))) {
    const all = read();
    if (asksForDeletion(all)) {
      // The command that started the build erases them, once it has ended.
      await entomb(
        store,
        source_id,
        pseudonymOf(personKey(all[0].user)),
        noTraces({ pseudonyms: [user_id], former: [] }),
      );
      counts.people_deleted++;
      counts.deletes_alone += Number(all.every(({ type }) => isRequest(type)));
      continue;
    }
    const events = sift(all, sifter);
    const readings = readingsOf(events);
    counts.people += Number(events.length > 0);
    counts.readings += readings.length;
    for (const { events } of readings.flatMap(({ visits }) => visits)) {
      counts.turns++;
      counts.turns_without_dwell += Number(dwellMsOf(events) === null);
    }
    for (const event of events) counts.events_without_column += Number(!hasColumn(event));
    if (publish === "none") continue;
    for (const [novel_id, rating] of novelRatings(events))
      ratings.push(`${JSON.stringify({ person: user_id, novel_id, rating })}\n`);
    const allowed = events.filter(({ may_release }) => may_release);
    const released = allowed.length === events.length ? readings : readingsOf(allowed);
    counts.readings_released += released.length;
    await writeRows(tables, world, { user_id, source_id, always_logged, showsText, meaningOf }, released);
  }
  return {
    parts: await tables.close(),
    counts,
    served_by,
    refused: await refusals.save(input, workspace, key),
    ratings: await workspace.save("ratings.jsonl", ratings.join("")),
  };
});

/** The plan lists every file of novels. Those that gave the world none were left out. */
function leftOutOf({ left_out }: LabelInput, { novels }: World): LeftOut {
  const read = new Set(novels.map(({ source_ref: { source_id, sha256 } }) => `${source_id} ${sha256}`));
  return {
    ...left_out,
    files: left_out.files.filter(({ source_id, sha256 }) => !read.has(`${source_id} ${sha256}`)),
  };
}

async function writeRows(
  tables: TableWriter,
  world: World,
  person: Person,
  readings: Reading[],
): Promise<void> {
  for (const [number, reading] of readings.entries()) {
    const [observation, split] = [observationOf(world, person, reading, number), splitOf(person.user_id)];
    const { line, withHistory } = serialiseReading(observation);
    await tables.addJson("human_observations", split, ...line);
    if (!observation.may_train) continue;
    for (const example of examplesOf(world, person, reading, observation)) {
      await tables.addJson("human_state_updates", split, ...withHistory(example));
    }
  }
}
