// What one large file adds to a build: hashing, the copy into raw, validation and output included.
import { rmSync } from "node:fs";
import { join } from "node:path";
import {
  against,
  build,
  medians,
  type Result,
  runPeer,
  scratch,
  smallManifest,
  sourceOf,
  withStore,
} from "../harness.ts";
import { writeInteractions, writeReviews, writeWebNovels } from "../ingest/inputs.ts";

type Clock = "wall" | "cpu";

export async function added(kind: string, file: string, clock: Clock, publish?: string): Promise<number> {
  const without = await withStore((store) => build(smallManifest(), store));
  const withFile = await withStore((store) =>
    build(smallManifest(sourceOf("large", kind, file, publish)), store),
  );
  return withFile[clock] - without[clock];
}

async function race(
  kind: string,
  file: string,
  peer: string,
  clock: Clock,
  publish?: string,
): Promise<{ ours: number; peer: number }> {
  const times = await medians(async () => ({
    ours: await added(kind, file, clock, publish),
    peer: runPeer(peer, file)[clock],
  }));
  rmSync(file);
  return times;
}

export async function ratings(): Promise<Result[]> {
  const file = join(scratch, "interactions.csv");
  await writeInteractions(file, 20_000_000);
  const { ours, peer } = await race("goodreads", file, "duckdb", "wall");
  return [against("20 million rating rows, time added", ours, "DuckDB's bare query", peer, 0.9)];
}

export async function reviews(): Promise<Result[]> {
  const file = join(scratch, "reviews.json.gz");
  await writeReviews(file, 500_000);
  const { ours, peer } = await race("goodreads", file, "gunzip-json", "cpu");
  return [against("500,000 gzipped reviews, CPU added", ours, "gunzip and JSON.parse", peer, 1.5)];
}

/** With `publish: none` they are parsed and not described, which stream-json does not do either. */
export async function webNovels(): Promise<Result[]> {
  const file = join(scratch, "novels.json");
  await writeWebNovels(file, 500e6);
  const { ours, peer } = await race("webnovelbench", file, "stream-json", "wall", "none");
  return [against("500 MB of web novels, parsed, time added", ours, "stream-json", peer, 2)];
}
