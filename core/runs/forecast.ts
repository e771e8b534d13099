// What a build would do, found by reading the store and the local files alone.

import { type Access, isUsed, type Manifest } from "../../schemas/manifest.ts";
import type { Request } from "../../schemas/request.ts";
import { publicUrl } from "../io/download/urls.ts";
import type { Store } from "../io/store/store.ts";
import { usedSources } from "../licensing/requirements.ts";
import { sumOf } from "../math/numbers.ts";
import { loadKind } from "../sources/kinds.ts";
import { SEAL } from "../stages/seal/stage.ts";
import type { SizedFile } from "../stages/stage.ts";
import { GZIP_RATIO, resultsOf } from "../stages/stage.ts";
import { STAGES } from "../stages/stages.ts";
import type { Code } from "./code.ts";
import { type Cost, costOf, monthlyStorageUsd, PRICE_ASSUMPTIONS } from "./cost.ts";
import type { FoundFile } from "./found-file.ts";
import { assertAffordable } from "./max-cost.ts";
import type { StageForecast } from "./rehearsal.ts";
import { rehearse } from "./rehearsal.ts";

/** For a URL whose `bytes` is not pinned. */
const UNKNOWN_FILE_BYTES = 10e6;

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
  /** Only if a language model is used. */
  tokens: StageForecast["tokens"];
  cost: Cost & { storage: { bytes: number; usd_a_month: number }; assumptions: string[] };
};

/** Fails as the build would: where the store already shows that it must, and above `max_cost`. */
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
  const sized = await sizedFiles(request, files);
  const { stages, view } = await rehearse(store, request, code, sized);
  const sealed = (await resultsOf(view, SEAL)).at(0);
  const rawBytes = sumOf(files, ({ action, bytes = UNKNOWN_FILE_BYTES }) => (action === "reuse" ? 0 : bytes));
  const bytes = Math.round(rawBytes + (sealed?.unchanged ? 0 : sumOf(stages, ({ bytes }) => bytes)));
  const asked = stages.flatMap(({ tokens }) => tokens ?? []);
  const cost = costOf(stages);
  assertAffordable(manifest, cost, stages, files.filter(({ bytes }) => bytes === undefined).length);
  return {
    files,
    skipped: manifest.sources.flatMap((source) =>
      isUsed(source) ? [] : [{ source: source.id, access: source.access, reason: source.reason }],
    ),
    stages,
    version: sealed?.version,
    unchanged: sealed?.unchanged,
    tokens:
      asked.length === 0
        ? undefined
        : {
            expected: sumOf(asked, ({ expected }) => expected),
            budget: sumOf(asked, ({ budget }) => budget),
          },
    cost: {
      ...cost,
      storage: { bytes, usd_a_month: monthlyStorageUsd(bytes) },
      assumptions: [...PRICE_ASSUMPTIONS, ...(await speedsAssumed(manifest))],
    },
  };
}

function sizedFiles({ manifest, files }: Request, forecasts: FileForecast[]): Promise<SizedFile[]> {
  const kinds = new Map(manifest.sources.map(({ id, kind = "" }) => [id, kind]));
  const sized = files.map(async ({ bytes = UNKNOWN_FILE_BYTES, ...file }, i) => ({
    ...file,
    bytes,
    kind: await loadKind(kinds.get(file.source_id) ?? ""),
    textBytes: file.name.endsWith(".gz") ? bytes * GZIP_RATIO : bytes,
    download: forecasts[i].action === "fetch",
  }));
  return Promise.all(sized);
}

async function speedsAssumed(manifest: Manifest): Promise<string[]> {
  const kinds = [...new Set(usedSources(manifest).map(({ kind }) => kind))];
  const rates = kinds.map(async (name) => `${name} at ${(await loadKind(name)).bytesASecond / 1e6} MB/s`);
  return [
    ...STAGES.flatMap(({ assumes }) => assumes ?? []),
    `A function parses ${(await Promise.all(rates)).join(", ")}.`,
    `A .gz file holds ${GZIP_RATIO} times its size, and a URL with no pinned size has ${UNKNOWN_FILE_BYTES / 1e6} MB.`,
    "No speed has been measured on AWS.",
  ];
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
