import { openNamed } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { type Origin, type Trace, traceId } from "../../core/audit/trace.ts";
import { columns, type OutputOptions, printResult } from "../output.ts";
import { noteWithdrawal } from "../releases.ts";

/** A label and its value. One without a value is left out. */
type Fact = [label: string, value: string | undefined | false | null];

export async function run(
  reference: string,
  id: string,
  options: StoreOptions & OutputOptions,
): Promise<void> {
  const release = await openNamed(reference, options);
  noteWithdrawal(release);
  const traces = await traceId(release, id);
  const { dataset, version } = release.manifest;
  const blocks = traces.map((trace) =>
    columns(factsOf(trace).flatMap(([label, value]) => (value ? [[label, value]] : []))),
  );
  const lines = blocks.flatMap((block, i) => (i > 0 ? ["", ...block] : block));
  printResult(options, { release: release.address, dataset, version, id, traces }, lines);
}

function factsOf({ row, trajectory_id, novel, chapters, paragraph, origins }: Trace): Fact[] {
  return [
    ["row", row && `${row.id} in ${row.table} (${row.path}, line ${row.line})`],
    ["trajectory", trajectory_id && `${trajectory_id}, by a simulated reader`],
    ["paragraph", paragraph && `${paragraph.id}, paragraph ${paragraph.number} of its chapter`],
    ...chapters.map(
      ({ chapter_id, locator }): Fact => ["chapter", `${chapter_id}, at ${locator} of the file`],
    ),
    ["novel", novel && `${novel.novel_id}, ${novel.title}${novel.author && ` by ${novel.author}`}`],
    ["position", novel ? novel.locator : row && "an aggregate over the records of the files below"],
    ...origins.flatMap(originFacts),
  ];
}

function originFacts({ source_id, access, fetched, license, agreement, reason, files }: Origin): Fact[] {
  return [
    ["source", `${source_id} (${access}${fetched ? "" : ", never fetched"})`],
    ["  reason", reason],
    ["  licence", `${license.spdx} (${license.class}), publish: ${license.publish}`],
    ["  terms", license.url],
    ["  credit", license.attribution],
    ["  reviewed by", license.reviewed_by],
    ["  agreement", agreement],
    ...files.flatMap(({ name, url, bytes, raw }): Fact[] => [
      ["  file", bytes === undefined ? name : `${name} (${bytes} bytes)`],
      ["    url", url],
      ["    raw", raw],
    ]),
  ];
}
