// Follows each requested file through fetch, split and parse. A file drops out at the stage that fails it.
import { FetchResult } from "../../../schemas/fetch.ts";
import { isUsed, type Manifest, type UsedSource } from "../../../schemas/manifest.ts";
import type { About, Request, RequestedFile, Stage, TaskRecord } from "../../../schemas/run.ts";
import { compareText } from "../../digest.ts";
import { ParseResult, type RawFile, SplitResult } from "../../sources/parsed.ts";
import type { RunView } from "./run-view.ts";

export type FetchedFile = { about: Required<About>; raw: RawFile };
export type SplitFile = FetchedFile & SplitResult;
export type ParsedFile = SplitFile & { results: ParseResult[] };

export function usedSources(manifest: Manifest): UsedSource[] {
  return manifest.sources.filter(isUsed).sort((a, b) => compareText(a.id, b.id));
}

/** One for each fetch task: equal bytes are fetched once, whoever lists them. An entry that states a size leads. */
export function distinctFiles(request: Request): RequestedFile[] {
  const files = new Map<string, RequestedFile>();
  for (const file of request.files)
    if (files.get(file.sha256)?.bytes === undefined) files.set(file.sha256, file);
  return [...files.values()];
}

/** By source and then by name, so that the manifest's order changes no table. */
export async function fetchedFiles(view: RunView): Promise<FetchedFile[]> {
  const records = await view.records("fetch");
  const byHash = new Map(distinctFiles(view.request).map(({ sha256 }, i) => [sha256, records[i]]));
  return usedSources(view.request.manifest).flatMap(({ id, kind }) =>
    view.request.files
      .filter(({ source_id }) => source_id === id)
      .sort((a, b) => compareText(a.name, b.name))
      .flatMap(({ name, sha256, settings }) => {
        const record = byHash.get(sha256);
        if (!record || record.status === "failed") return [];
        const { bytes } = FetchResult.parse(record.result);
        return [{ about: { source: id, file: name }, raw: { kind, name, sha256, bytes, settings } }];
      }),
  );
}

export async function splitFiles(view: RunView): Promise<SplitFile[]> {
  const passed = await passedBy(view, "split", await fetchedFiles(view));
  return passed.map(([file, [record]]) => ({ ...file, ...SplitResult.parse(record.result) }));
}

export async function parsedFiles(view: RunView): Promise<ParsedFile[]> {
  const passed = await passedBy(view, "parse", await splitFiles(view));
  return passed.map(([file, records]) => ({
    ...file,
    results: records.map(({ result }) => ParseResult.parse(result)),
  }));
}

async function passedBy<T extends FetchedFile>(
  view: RunView,
  stage: Stage,
  files: T[],
): Promise<[T, TaskRecord[]][]> {
  const keyOf = ({ source, file }: About): string => `${source}/${file}`;
  const pairs = new Map(files.map((file): [string, [T, TaskRecord[]]] => [keyOf(file.about), [file, []]]));
  for (const record of await view.records(stage)) pairs.get(keyOf(record.about))?.[1].push(record);
  return [...pairs.values()].filter(([, records]) => records.every(({ status }) => status !== "failed"));
}

export type Tally = Pick<
  ParseResult,
  "records_in" | "records_kept" | "records_quarantined" | "quarantine_reasons" | "notes"
>;

export function tally({ results }: ParsedFile): Tally {
  const reasons = new Map<string, number>();
  const sums = { records_in: 0, records_kept: 0, records_quarantined: 0 };
  for (const result of results) {
    sums.records_in += result.records_in;
    sums.records_kept += result.records_kept;
    sums.records_quarantined += result.records_quarantined;
    for (const [reason, count] of Object.entries(result.quarantine_reasons)) {
      reasons.set(reason, (reasons.get(reason) ?? 0) + count);
    }
  }
  return {
    ...sums,
    quarantine_reasons: Object.fromEntries([...reasons].sort(([a], [b]) => compareText(a, b))),
    notes: [...new Set(results.flatMap(({ notes }) => notes))],
  };
}
