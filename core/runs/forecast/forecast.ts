// What a build would do, found by reading the store and the local files alone.
import { type Access, isUsed, type Manifest } from "../../../schemas/manifest.ts";
import type { Request } from "../../../schemas/run.ts";
import { Failure } from "../../errors.ts";
import { publicUrl } from "../../io/download/urls.ts";
import type { Store } from "../../io/store/store.ts";
import { sumOf } from "../../numbers.ts";
import type { Code } from "../code.ts";
import { type Cost, costOf, monthlyStorageUsd, PRICE_ASSUMPTIONS } from "../cost.ts";
import { ingestProblems } from "../plan/ingest.ts";
import type { FoundFile } from "../request.ts";
import { forecastDerived } from "./derive.ts";
import { forecastIngest } from "./ingest.ts";
import { RATE_ASSUMPTIONS, UNKNOWN_FILE_BYTES } from "./rates.ts";
import { rehearse } from "./rehearsal.ts";
import type { StageForecast } from "./stage.ts";

/** `fetch` from its URL, `copy` from this machine, or `reuse` what raw/ has or another entry brings. */
export type FileAction = "fetch" | "copy" | "reuse";
export type FileForecast = {
  source: string;
  name: string;
  action: FileAction;
  sha256: string;
  bytes?: number;
  url?: string;
};

export type Forecast = {
  files: FileForecast[];
  skipped: { source: string; access: Access; reason: string }[];
  stages: StageForecast[];
  /** Known only if nothing that decides the release's content has to run. */
  version?: string;
  unchanged?: boolean;
  cost: Cost & { storage: { bytes: number; usd_a_month: number }; assumptions: string[] };
};

/** Fails as the build would, where the store already shows that it must. */
export async function forecast(
  store: Store,
  manifest: Manifest,
  found: FoundFile[],
  code: Code,
): Promise<Forecast> {
  const files = fileForecasts(found);
  const request: Request = {
    run: "dry-run",
    started_at: new Date().toISOString(),
    engine: "local",
    manifest,
    files: found.map(({ file }) => file),
    problems: [],
  };
  const rehearsal = rehearse(store, request, code);
  const downloads = new Set(files.filter(({ action }) => action === "fetch").map(({ sha256 }) => sha256));
  const ingest = await forecastIngest(rehearsal, downloads);
  const problems = await ingestProblems(rehearsal.view);
  if (problems.length > 0) throw new Failure(problems);
  // A fetch that has to run changes no later task: those follow from the pin.
  const ingested = ingest.every(({ stage, run }) => stage === "fetch" || run === 0);
  const { stages: derived, sealed, releaseBytes } = await forecastDerived(rehearsal, ingested);

  const stages = [...ingest, ...derived];
  const rawBytes = sumOf(files, ({ action, bytes = UNKNOWN_FILE_BYTES }) => (action === "reuse" ? 0 : bytes));
  const bytes = Math.round(rawBytes + releaseBytes);
  return {
    files,
    skipped: manifest.sources.flatMap((source) =>
      isUsed(source) ? [] : [{ source: source.id, access: source.access, reason: source.reason }],
    ),
    stages,
    version: sealed?.version,
    unchanged: sealed?.unchanged,
    cost: {
      ...costOf(stages),
      storage: { bytes, usd_a_month: monthlyStorageUsd(bytes) },
      assumptions: [...PRICE_ASSUMPTIONS, ...RATE_ASSUMPTIONS],
    },
  };
}

/** Equal bytes are stored once, and a local copy of them comes before any download. */
function fileForecasts(found: FoundFile[]): FileForecast[] {
  const bringers = new Map<string, FoundFile>();
  for (const entry of found) {
    const earlier = bringers.get(entry.file.sha256);
    if (!entry.stored && (!earlier || (entry.local && !earlier.local)))
      bringers.set(entry.file.sha256, entry);
  }
  return found.map((entry) => {
    const { source_id, name, sha256, bytes, url } = entry.file;
    const brought = entry.local ? "copy" : "fetch";
    const action = bringers.get(sha256) === entry ? brought : "reuse";
    return { source: source_id, name, action, sha256, bytes, url: url && publicUrl(url) };
  });
}
