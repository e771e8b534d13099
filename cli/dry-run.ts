import { type Build, foresee } from "../api/build.ts";
import { sumOf } from "../core/math/numbers.ts";
import { count, size } from "../core/report/numbers.ts";
import { type Cost, dollars } from "../core/runs/cost.ts";
import type { FileAction, FileForecast, Forecast } from "../core/runs/forecast.ts";
import type { OutputOptions } from "./output.ts";
import { columns, printResult } from "./output.ts";

/** --json lists them all. */
const FILES_SHOWN = 20;

const HEADINGS: Record<FileAction, string> = {
  fetch: "To fetch",
  copy: "To copy from this machine",
  reuse: "To reuse from the store",
};

export async function dryRun(build: Build, options: OutputOptions): Promise<void> {
  const { store } = build.target;
  const { dataset } = build.loaded.manifest;
  const { stages, ...result } = await foresee(build);
  const tasks = Object.fromEntries(
    stages.map(({ stage, run, reused, exact }) => [stage.name, { run, reused, exact }]),
  );
  const { version, unchanged, files, skipped, cost, tokens } = result;
  const verdict = unchanged
    ? `${dataset}@${version} is unchanged.`
    : `It would release ${dataset}@${version}.`;
  printResult(options, { dry_run: true, dataset, ...result, tasks }, [
    `Dry run of ${dataset} in ${store.address("")}: nothing was downloaded or written.`,
    ...(version ? [verdict] : []),
    ...(["fetch", "copy", "reuse"] as const).flatMap((action) => describeFiles(action, files)),
    ...section(
      "Skipped, and never requested",
      skipped.map(({ source, access, reason }) => [source, access, reason]),
    ),
    ...(tokens ? describeTokens(tokens) : []),
    ...describeTasks(stages),
    ...describeCost(cost),
  ]);
}

function section(heading: string, rows: (string | number)[][]): string[] {
  return rows.length > 0 ? ["", heading, ...columns(rows).map((line) => `  ${line}`)] : [];
}

function describeFiles(wanted: FileAction, all: FileForecast[]): string[] {
  const files = all.filter(({ action }) => action === wanted);
  const total = size(sumOf(files, ({ bytes = 0 }) => bytes));
  const atLeast = files.some(({ bytes }) => bytes === undefined) ? "at least " : "";
  const rows = files
    .slice(0, FILES_SHOWN)
    .map(({ source, name, bytes, url }) => [
      source,
      bytes === undefined ? "size not pinned" : size(bytes),
      (wanted === "fetch" && url) || name,
    ]);
  return [
    ...section(
      `${HEADINGS[wanted]}: ${files.length} ${files.length === 1 ? "file" : "files"}, ${atLeast}${total}`,
      rows,
    ),
    ...(files.length > FILES_SHOWN ? [`  and ${files.length - FILES_SHOWN} more (see --json)`] : []),
  ];
}

function describeTasks(stages: Forecast["stages"]): string[] {
  const [run, reused] = [sumOf(stages, ({ run }) => run), sumOf(stages, ({ reused }) => reused)];
  const rows = stages
    .filter(({ run, reused }) => run + reused > 0)
    .map(({ stage, run, reused, exact }) => [stage.name, exact ? run : `~${run}`, reused]);
  const estimated = stages.some(({ exact }) => !exact);
  const heading = `Tasks: ${estimated ? "about " : ""}${run} to run, ${reused} to reuse`;
  return section(estimated ? `${heading} (~ depends on results that do not exist yet)` : heading, [
    ["stage", "run", "reuse"],
    ...rows,
  ]);
}

function describeTokens({ expected, budget }: NonNullable<Forecast["tokens"]>): string[] {
  if (expected === 0) return ["", "Tokens: none, since every answer is recorded"];
  return section(`Tokens: about ${count(expected)}, of a budget of ${count(budget)}`, [
    ["Answers that are already recorded count here, but are not asked for again."],
    ["What the model's provider charges is not in the cost below."],
    ...(expected > budget ? [["The build will probably stop at its budget."]] : []),
  ]);
}

function describeCost(cost: Forecast["cost"]): string[] {
  const { usd, storage, assumptions } = cost;
  return [
    ...section(`Cost on AWS: about ${dollars(usd)}, then ${dollars(storage.usd_a_month)} a month`, [
      ...costRows(cost),
      [
        "S3 storage",
        dollars(storage.usd_a_month),
        `a month, for ${size(storage.bytes)} more of raw files and releases`,
      ],
    ]),
    ...section(
      "This assumes",
      assumptions.map((assumption) => [assumption]),
    ),
  ];
}

function costRows({ lambda, step_functions, s3_requests }: Cost): string[][] {
  return [
    [
      "Lambda",
      dollars(lambda.usd),
      `${Math.ceil(lambda.gb_seconds)} GB-seconds in ${lambda.invocations} calls`,
    ],
    ["Step Functions", dollars(step_functions.usd), `${step_functions.transitions} transitions`],
    ["S3 requests", dollars(s3_requests.usd), `${s3_requests.puts} writes, ${s3_requests.gets} reads`],
  ];
}
