// Finds the traits of each parsed chapter. It stands apart so that another way to describe one parses nothing again.

import * as z from "zod";
import { Output } from "../../../schemas/common.ts";
import { usedSources } from "../../licensing/requirements.ts";
import { sumOf } from "../../math/numbers.ts";
import { PARSE, parsedFiles, partsExpected } from "../parse/stage.ts";
import type { RunView, Stage, Task } from "../stage.ts";
import { filesBeyond, resultsOf } from "../stage.ts";
import type { TraitsByPart } from "./library.ts";
import type { DescribeInput } from "./run.ts";

const BYTES_A_SECOND = 6e6;

const Described = z.object({ traits: Output });

export const DESCRIBE: Stage<DescribeInput, z.infer<typeof Described>> = {
  name: "describe",
  phase: "ingest",
  reads: [PARSE],
  personal: true,
  result: Described,
  plan: planDescribe,
  async estimate({ view, files, pending }) {
    const sources = describedSources(view);
    const unparsed = filesBeyond(files, await parsedFiles(view)).filter(
      ({ source_id, kind }) => sources.has(source_id) && kind.yields.includes("novels"),
    );
    const bytes = sumOf(unparsed, (file) => file.textBytes) + sumOf(pending, ({ input }) => input.text.bytes);
    return { unplanned: sumOf(unparsed, partsExpected), seconds: bytes / BYTES_A_SECOND };
  },
  assumes: `A function describes chapters at ${BYTES_A_SECOND / 1e6} MB/s.`,
};

/** The licence gate lets nothing of a `none` source through, so nobody would read its traits. */
function describedSources({ request }: RunView): Set<string | undefined> {
  const sources = usedSources(request.manifest).filter(({ license }) => license.publish !== "none");
  return new Set(sources.map(({ id }) => id));
}

/** A task is known by what it reads, so a change to a parser describes again only the parts that came out otherwise. */
async function planDescribe(view: RunView): Promise<Task<DescribeInput>[]> {
  const sources = describedSources(view);
  const files = (await parsedFiles(view)).filter(({ about }) => sources.has(about.source));
  return files.flatMap(({ about, personal, results }) =>
    results.flatMap(({ novels }) => {
      if (!novels) return [];
      const { facts, text } = novels;
      return [
        { about, personal, input: { facts, text }, identity: { facts: facts.sha256, text: text.sha256 } },
      ];
    }),
  );
}

export async function describedParts(view: RunView): Promise<TraitsByPart> {
  const [tasks, results] = [await planDescribe(view), await resultsOf(view, DESCRIBE)];
  return Object.fromEntries(tasks.map(({ input }, i) => [input.facts.key, results[i].traits]));
}
