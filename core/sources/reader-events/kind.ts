// A log's events are dealt out by person. The label stage takes one share of every part, and so has whole people.
import type { FileSettings } from "../../../schemas/file-settings.ts";
import { type OtherEvents, personKey } from "../../../schemas/personal.ts";
import { sha256 } from "../../digest.ts";
import { Failure, problemsOf } from "../../errors.ts";
import { MIB } from "../../io/formats/limits.ts";
import { collect, inParallel, jsonLines } from "../../io/store/objects.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import type { MergeFile, PersonFinder, RecordKind, Shape } from "../kind.ts";
import { isRewritten, type Layout, type MergeResult } from "../parsed.ts";
import { recordReader } from "./columns.ts";
import { eventReader, personIn } from "./event.ts";
import { requestSpotter, unreadableRequest } from "./event-types.ts";
import { looksLikeLog, NEEDED, surveyLog } from "./layout.ts";
import { LineWriter } from "./lines.ts";
import { describeOthers, nothingOfOurs, Others } from "./others.ts";
import type { LogFile, Slice } from "./shares.ts";

/** `rewritten` says that an erasure may have taken all the events of ours. */
type Dealt = { slices: Omit<Slice, "file">[]; others: OtherEvents; rewritten: boolean };

const events: Shape = {
  name: "events",
  needs: [...NEEDED],
  confidential: true,
  mapped: {
    fits: looksLikeLog,
    survey: surveyLog,
    people,
    hint: "Name the log's fields with the source's `columns`, such as `columns: { user_id: userId, event_type: event, metadata: properties }`. docs/people.md has the lines for the usual tools.",
  },
  open({ file, layout, deal: { shares, salt } = { shares: 1, salt: 0 } }, workspace) {
    const recordOf = recordReader(file.settings, layout.syntax === "csv");
    const [eventOf, holdsRequest] = [
      eventReader(file.settings, layout.date_order),
      requestSpotter(file.settings),
    ];
    const [dealt, others] = [Array.from({ length: shares }, () => new LineWriter()), new Others()];
    const parsedLines = new Set<number>();
    return {
      add(fields, where) {
        const { line } = where();
        try {
          const event = eventOf(recordOf(fields));
          if (event.type === "other") others.add(event);
          else dealt[hashOf(personKey(event.user), salt) % shares].add(event, line);
        } catch (error) {
          if (error instanceof Failure) throw new Failure(problemsOf(error, { line }));
          if (fields.unreadable !== true) parsedLines.add(line);
          throw error;
        }
      },
      review(refused) {
        const lost = refused.find(
          ({ at, bytes }) => !parsedLines.has(at.line) && holdsRequest(bytes.toString()),
        );
        if (lost) throw new Failure(problemsOf(unreadableRequest(), { line: lost.at.line }));
      },
      flush: async () => parsedLines.clear(),
      async finish() {
        const slices = await saveShares(dealt, workspace);
        const partial: Dealt = { slices, others: others.counts, rewritten: isRewritten(file) };
        return { partial: await workspace.save("shares.json", JSON.stringify(partial)) };
      },
    };
  },
};

/** A copy that is written again has lost its syntax, and perhaps the one date that settled the order. */
function people(settings: FileSettings, { syntax, date_order }: Layout): PersonFinder {
  const recordOf = recordReader(settings);
  return (given) => {
    const filled =
      syntax === "csv" ? Object.fromEntries(Object.entries(given).filter(([, cell]) => cell !== "")) : given;
    const fields = date_order && !settings.date_order ? { ...filled, date_order } : filled;
    return { user: personIn(recordOf(fields)), fields };
  };
}

export default {
  yields: ["human_observations", "human_state_updates"],
  bytesASecond: 20e6,
  shapes: [events],
  partBytes: 64 * MIB,
  shareBytes: 64 * MIB,
  partials: { merge },
} satisfies RecordKind;

/** FNV-1a, from a seed, with its high bits folded into the low ones. */
function hashOf(text: string, seed: number): number {
  let hash = seed | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 15)) >>> 0;
}

/** One object holds the shares end to end. */
async function saveShares(dealt: LineWriter[], workspace: Workspace): Promise<Dealt["slices"]> {
  const sink = workspace.open("events.tsv");
  const ranges: Pick<Slice, "start" | "end" | "sha256">[] = [];
  for (const { bytes } of dealt) {
    const start = ranges.at(-1)?.end ?? 0;
    ranges.push({ start, end: start + bytes.length, sha256: sha256(bytes) });
    await sink.write(bytes);
  }
  const { key } = await sink.close();
  return ranges.map((range) => ({ key, ...range }));
}

async function merge(files: MergeFile[], workspace: Workspace): Promise<MergeResult> {
  const partials = files.flatMap(({ partials }, file) => partials.map(({ key }) => ({ key, file })));
  const parts = await inParallel(partials, async ({ key, file }) => {
    const part: Dealt = JSON.parse((await collect(workspace.store.read(key))).toString());
    return { ...part, slices: part.slices.map((slice): Slice => ({ ...slice, file })) };
  });
  const others = new Others();
  for (const part of parts) others.join(part.others);
  const { counts } = others;
  const hadOurs = parts.some(({ slices, rewritten }) => rewritten || slices.some(({ end }) => end > 0));
  if (!hadOurs && counts.events > 0) throw nothingOfOurs(counts);
  const shares = await inParallel(parts[0].slices, (_, share) => {
    const slices = parts.map(({ slices }) => slices[share]).filter(({ start, end }) => start < end);
    return workspace.save(`share-${share}.json`, JSON.stringify(slices));
  });
  const names = files.map(({ name, sha256 }): LogFile => ({ name, sha256 }));
  return {
    merged: await workspace.save("files.jsonl", jsonLines(names)),
    notes: counts.events > 0 ? [describeOthers(counts)] : [],
    shares,
    others: await workspace.save("others.json", JSON.stringify(counts)),
  };
}
