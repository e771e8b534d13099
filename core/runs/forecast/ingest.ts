// The stages from fetch to merge. Each file is followed as far as the store has its results.
import type { FetchInput } from "../../../schemas/fetch.ts";
import type { SourceKind } from "../../../schemas/manifest.ts";
import type { Request } from "../../../schemas/run.ts";
import { sumOf } from "../../numbers.ts";
import { KINDS } from "../../sources/kinds.ts";
import type { ParseInput } from "../../sources/parsed.ts";
import { type FetchedFile, parsedFiles, splitFiles, usedSources } from "../plan/files.ts";
import {
  BYTES_A_SECOND,
  FIXED_SECONDS,
  GZIP_RATIO,
  PARSED_BYTES_A_SECOND,
  UNKNOWN_FILE_BYTES,
} from "./rates.ts";
import type { Rehearsal } from "./rehearsal.ts";
import { type StageForecast, stageForecast } from "./stage.ts";

export type SizedFile = { source: string; name: string; kind: SourceKind; textBytes: number };

export function sizedFiles({ manifest, files }: Request): SizedFile[] {
  return usedSources(manifest).flatMap(({ id, kind }) =>
    files
      .filter(({ source_id }) => source_id === id)
      .map(({ name, bytes = UNKNOWN_FILE_BYTES }) => ({
        source: id,
        name,
        kind,
        textBytes: name.endsWith(".gz") ? bytes * GZIP_RATIO : bytes,
      })),
  );
}

/** `downloads` holds the hashes of the files that are neither in the store nor on this machine. */
export async function forecastIngest(
  { view, lookUp }: Rehearsal,
  downloads: Set<string>,
): Promise<StageForecast[]> {
  const files = sizedFiles(view.request);
  const fetch = await lookUp<FetchInput>("fetch");
  const downloaded = sumOf(fetch.pending, ({ input }) =>
    downloads.has(input.sha256) ? (input.bytes ?? UNKNOWN_FILE_BYTES) : 0,
  );
  const split = await lookUp("split");
  const unsplit = without(files, await splitFiles(view));
  const parse = await lookUp<ParseInput>("parse");
  const unparsed = without(files, await parsedFiles(view));
  const merge = await lookUp("merge");
  const unmerged = new Set(unparsed.filter(({ kind }) => "merge" in KINDS[kind]).map(({ source }) => source));
  return [
    stageForecast("fetch", fetch, { seconds: downloaded / BYTES_A_SECOND.download }),
    stageForecast("split", split, {
      unplanned: files.length - split.tasks.length,
      seconds: sumOf(unsplit, ({ textBytes }) => textBytes) / BYTES_A_SECOND.split,
      exact: true,
    }),
    stageForecast("parse", parse, {
      unplanned: sumOf(unsplit, partsOf),
      seconds:
        sumOf(unsplit, ({ kind, textBytes }) => textBytes / PARSED_BYTES_A_SECOND[kind]) +
        sumOf(
          parse.pending,
          ({ input: { file, part } }) => (part.end - part.start) / PARSED_BYTES_A_SECOND[file.kind],
        ),
    }),
    stageForecast("merge", merge, {
      unplanned: unmerged.size,
      seconds: (merge.pending.length + unmerged.size) * FIXED_SECONDS.merge,
    }),
  ];
}

function without(files: SizedFile[], done: FetchedFile[]): SizedFile[] {
  const names = new Set(done.map(({ about }) => `${about.source}/${about.file}`));
  return files.filter(({ source, name }) => !names.has(`${source}/${name}`));
}

function partsOf({ kind, textBytes }: SizedFile): number {
  const reader = KINDS[kind];
  return "partBytes" in reader ? Math.max(1, Math.ceil(textBytes / reader.partBytes)) : 1;
}
