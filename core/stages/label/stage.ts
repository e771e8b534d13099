// Turns each share of an event log into readings, and labels those that may be released with gold.
import * as z from "zod";
import { Count, Output } from "../../../schemas/common.ts";
import { LOG_KIND, LogCounts, noCounts, retainedFrom } from "../../../schemas/personal.ts";
import type { Outcome } from "../../../schemas/request.ts";
import { READER_KEY, releasedModel } from "../../../schemas/writing.ts";
import { keys } from "../../io/store/layout.ts";
import { usedSources } from "../../licensing/requirements.ts";
import { sumOf } from "../../math/numbers.ts";
import { MAX_EXAMPLES, type Totals, totalsOf } from "../../sources/parsed.ts";
import { CALIBRATE } from "../calibrate/stage.ts";
import { DESCRIBE, mixedReaders, readerIn, ServedBy, SPARE_TOKENS } from "../describe/stage.ts";
import { MERGE, mergedSources } from "../merge/stage.ts";
import { PARSE, type ParsedFile, parsedFiles, parsedSources, quarantineProblem } from "../parse/stage.ts";
import type { RunView, Stage, Task } from "../stage.ts";
import { Parts, resultOf, unlessReused } from "../stage.ts";
import type { LabelInput } from "./run.ts";

/** Of a log's text, where all of it is released; and what the rows then take of that, compressed. */
const BYTES_A_SECOND = 2e6;
const RELEASED_SHARE = 0.5;
const BYTES_A_TASK = 48e6;

const Labelled = z.object({
  ...Parts.shape,
  ...ServedBy.shape,
  counts: LogCounts,
  /** Events that name no chapter of the build: how many of each file for each reason, and the first one's line. */
  refused: z.array(z.object({ file: z.string(), reason: z.string(), count: Count, line: Count })),
  /** JSON lines of `person`, `novel_id` and `rating`: each mean rating of a novel that may be learned from. */
  ratings: Output,
});
export type Labelled = z.infer<typeof Labelled>;

export const LABEL: Stage<LabelInput, Labelled> = {
  name: "label",
  phase: "derive",
  reads: [PARSE, MERGE, CALIBRATE],
  releases: ["parts"],
  large: true,
  personal: "only",
  access: {
    read: [`${keys.secrets("*")}*`, `${keys.requests("*")}*`],
    write: [
      `${keys.tombstones("*")}*`,
      keys.home("*") + keys.quarantine("*", "*"),
      `${keys.answers()}*`,
      `${keys.answers("*")}*`,
    ],
  },
  secrets: [READER_KEY],
  result: Labelled,
  plan: planLabel,
  async problems(view) {
    if ((await view.records(LABEL)).length === 0) return [];
    const totalsFor = await withLabelling(view);
    return [
      ...(await parsedFiles(view)).flatMap((file) => quarantineProblem(view, file, totalsFor(file)) ?? []),
      ...(await mixedReaders(view, [DESCRIBE, LABEL])),
    ];
  },
  estimate(outlook) {
    const text = sumOf(outlook.files, ({ kind, textBytes }) => ("shareBytes" in kind ? textBytes : 0));
    const work = unlessReused(outlook, Math.ceil(text / BYTES_A_TASK), text / BYTES_A_SECOND);
    return { ...work, bytes: text * RELEASED_SHARE };
  },
};

async function planLabel(view: RunView): Promise<Task<LabelInput>[]> {
  const logs = usedSources(view.request.manifest).filter(({ kind }) => kind === LOG_KIND);
  if (logs.length === 0) return [];
  const [merged, { world }] = [await mergedSources(view), await resultOf(view, CALIBRATE)];
  const files = (await parsedSources(view)).flatMap(({ source_id, novels }) =>
    novels.map(({ file, sha256 }) => ({ source_id, file, sha256 })),
  );
  const reader = readerIn(view);
  const left_out = { ids: view.request.manifest.exclude, files };
  return logs.flatMap((source) => {
    const { id, consent = {}, always_logged = [], license } = source;
    const { secret, requests } = view.request.files.find(({ source_id }) => source_id === id)?.personal ?? {};
    const { merged: files, shares = [] } = merged.get(id) ?? {};
    if (!files || !secret) return [];
    const terms = { consent, always_logged, retained_from: retainedFrom(source), publish: license.publish };
    return shares.map((share): Task<LabelInput> => {
      const input = { source_id: id, ...terms, left_out, world, secret, files, share, requests };
      const task = {
        about: { source: id },
        personal: id,
        input,
        identity: { ...input, world: world.sha256 },
      };
      if (!reader?.comments_from.includes(id)) return task;
      const max_tokens =
        Math.floor(reader.max_tokens / reader.comments_from.length / shares.length) + SPARE_TOKENS;
      return {
        ...task,
        // One share after another, so that `concurrency` holds for them all.
        lane: "reader",
        input: { ...input, reader: { ...reader, max_tokens } },
        identity: { ...task.identity, reader: releasedModel(reader.model) },
      };
    });
  });
}

export async function labelled(view: RunView): Promise<(Labelled & { source: string })[]> {
  const records = (await view.records(LABEL)).filter(({ status }) => status !== "failed");
  return records.map(({ about, result }) => ({ source: about.source ?? "", ...Labelled.parse(result) }));
}

/** It gives a file's totals, with the events that this stage refused among those quarantined. */
export async function withLabelling(view: RunView): Promise<(file: ParsedFile) => Totals> {
  const all = (await labelled(view)).flatMap(({ source, refused }) =>
    refused.map((one) => ({ source, ...one })),
  );
  return ({ about, results }) => {
    const totals = totalsOf(results);
    const own = all.filter(
      ({ source, file }) => source === about.source && `${file}/`.startsWith(`${about.file}/`),
    );
    for (const { reason, count, line } of own) {
      totals.records_kept -= count;
      totals.records_quarantined += count;
      totals.quarantine_reasons[reason] = (totals.quarantine_reasons[reason] ?? 0) + count;
      if (totals.quarantine_examples.length < MAX_EXAMPLES)
        totals.quarantine_examples.push(`line ${line}: ${reason}`);
    }
    return totals;
  };
}

export async function logCounts(view: RunView): Promise<Outcome["logs"]> {
  const logs = new Map<string, LogCounts>();
  for (const { source, counts } of await labelled(view)) {
    const sums = logs.get(source) ?? noCounts();
    for (const name of LogCounts.keyof().options) sums[name] += counts[name];
    logs.set(source, sums);
  }
  const merged = await mergedSources(view);
  return [...logs].map(([source, counts]) => ({
    source,
    ...counts,
    others_at: merged.get(source)?.others?.key,
  }));
}
