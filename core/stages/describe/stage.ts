// Finds the traits of each parsed chapter. It stands apart so that another way to describe one parses nothing again.

import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import type { Problem } from "../../../schemas/problem.ts";
import { READER_KEY, ReaderSettings, releasedModel } from "../../../schemas/writing.ts";
import { Failure } from "../../errors.ts";
import { twoModels } from "../../io/models/two-models.ts";
import { keys } from "../../io/store/layout.ts";
import { maySendFrom, usedSources } from "../../licensing/requirements.ts";
import { sumOf } from "../../math/numbers.ts";
import { PARSE, parsedFiles, partsExpected } from "../parse/stage.ts";
import type { RunView, Stage, Task } from "../stage.ts";
import { filesBeyond, resultsOf } from "../stage.ts";
import type { TraitsByPart } from "./library.ts";
import type { DescribeInput } from "./run.ts";

const BYTES_A_SECOND = 6e6;
/** Assumed, with our own words in a prompt and the answer. */
const BYTES_A_TOKEN = 3;
/** Beyond its share of the budget, a part has room for the greatest possible cost of one request. */
export const SPARE_TOKENS = 20_000;

export const ServedBy = z.object({ served_by: z.array(z.string()).default([]) });
const Described = ServedBy.extend({ traits: Output });

export const DESCRIBE: Stage<DescribeInput, z.infer<typeof Described>> = {
  name: "describe",
  phase: "ingest",
  reads: [PARSE],
  personal: true,
  settings: {
    key: "reader",
    schema: ReaderSettings,
    released(value) {
      const { model, comments_from } = ReaderSettings.parse(value);
      return { model: releasedModel(model), comments_from };
    },
  },
  access: { write: [`${keys.answers()}*`] },
  secrets: [READER_KEY],
  result: Described,
  plan: planDescribe,
  async estimate({ view, files, pending }) {
    const sources = describedSources(view);
    const unparsed = filesBeyond(files, await parsedFiles(view)).filter(
      ({ source_id, kind }) => sources.has(source_id) && kind.yields.includes("novels"),
    );
    const bytes = sumOf(unparsed, (file) => file.textBytes) + sumOf(pending, ({ input }) => input.text.bytes);
    const reader = readerIn(view);
    const tokens = reader && { expected: Math.round(bytes / BYTES_A_TOKEN), budget: reader.max_tokens };
    return { unplanned: sumOf(unparsed, partsExpected), seconds: bytes / BYTES_A_SECOND, tokens };
  },
  problems: (view) => mixedReaders(view, [DESCRIBE]),
  assumes: `A function describes chapters at ${BYTES_A_SECOND / 1e6} MB/s.`,
};

export function readerIn({ request }: RunView): ReaderSettings | undefined {
  return ReaderSettings.optional().parse(request.manifest.reader);
}

/** Each task sees only its own answers, so other weights under the reader's name may show only among them all. */
export async function mixedReaders(view: RunView, stages: Stage[]): Promise<Problem[]> {
  const model = readerIn(view)?.model;
  if (!model || model.may_mix) return [];
  const records = (await Promise.all(stages.map((stage) => view.records(stage)))).flat();
  const done = records.filter(({ status }) => status !== "failed");
  const served = new Set(done.flatMap(({ result }) => ServedBy.parse(result).served_by));
  return served.size > 1 ? twoModels(model.name, [...served]).problems : [];
}

/** The licence gate lets nothing of a `none` source through, so nobody would read its traits. */
function describedSources({ request }: RunView): Set<string | undefined> {
  const sources = usedSources(request.manifest).filter(({ license }) => license.publish !== "none");
  return new Set(sources.map(({ id }) => id));
}

/** A task is known by what it reads, so a change to a parser describes again only the parts that came out otherwise. */
async function planDescribe(view: RunView): Promise<Task<DescribeInput>[]> {
  const sources = describedSources(view);
  const files = (await parsedFiles(view)).filter(({ about }) => sources.has(about.source));
  const tasks = files.flatMap(({ about, personal, results }) =>
    results.flatMap(({ novels }) => {
      if (!novels) return [];
      const { facts, text } = novels;
      return [
        { about, personal, input: { facts, text }, identity: { facts: facts.sha256, text: text.sha256 } },
      ];
    }),
  );
  const reader = readerIn(view);
  return reader ? forModel(view, tasks, reader) : tasks;
}

/** One part after another, so that `concurrency` holds for them all. They share the budget by their size. */
function forModel(
  { request }: RunView,
  tasks: Task<DescribeInput>[],
  reader: ReaderSettings,
): Task<DescribeInput>[] {
  const withheld = usedSources(request.manifest).find(
    (source) => !maySendFrom(source) && tasks.some(({ about }) => about?.source === source.id),
  );
  if (withheld) {
    throw new Failure(
      "refused_by_policy",
      "`reader.model` must read every novel, and these may not be sent to it",
      {
        source: withheld.id,
        hint: "Only an open source with `publish: text` that is not personal is sent. Remove the source, or `reader`.",
      },
    );
  }
  const bytes = sumOf(tasks, ({ input }) => input.text.bytes);
  return tasks.map(({ input, identity, ...task }) => {
    const max_tokens = Math.floor((reader.max_tokens * input.text.bytes) / bytes) + SPARE_TOKENS;
    return {
      ...task,
      lane: "reader",
      input: { ...input, reader: { ...reader, max_tokens } },
      identity: { ...identity, model: releasedModel(reader.model) },
    };
  });
}

export async function describedParts(view: RunView): Promise<TraitsByPart> {
  const [tasks, results] = [await planDescribe(view), await resultsOf(view, DESCRIBE)];
  return Object.fromEntries(tasks.map(({ input }, i) => [input.facts.key, results[i].traits]));
}
