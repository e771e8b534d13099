import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  against,
  type Built,
  build,
  medians,
  type Result,
  runPeer,
  scratch,
  sourceOf,
  withStore,
} from "../harness.ts";
import { writeEvents } from "../ingest/events.ts";

const NOVEL = "moby-dick.txt";
const MEGABYTES = 1024;

type Race = { ours: number; megabytes: number; peer: number };

async function race(events: number, ofOne: number, consent: object): Promise<Race> {
  const file = join(scratch, "events.jsonl");
  await writeEvents(file, NOVEL, events, ofOne);
  const novel = sourceOf("novel", "novel_text", resolve("manifests/sample", NOVEL));
  const built = (...more: object[]): Promise<Built> =>
    withStore((store) =>
      build(
        { dataset: "bench", seed: 1, simulation: { trajectories: 10 }, sources: [novel, ...more] },
        store,
      ),
    );
  const times = await medians(async () => {
    const [without, { wall, megabytes }] = [
      await built(),
      await built({ ...sourceOf("log", "reader_events", file), consent }),
    ];
    return { ours: wall - without.wall, megabytes, peer: runPeer("duckdb-events", file).wall };
  });
  rmSync(file);
  return times;
}

function rowsOf(what: string, { ours, peer, megabytes }: Race): Result[] {
  return [
    against(`${what}, time added`, ours, "DuckDB's sort and window", peer, 2),
    {
      what: "Their memory",
      ours: `${megabytes} MB`,
      peer: `${MEGABYTES} MB`,
      ratio: megabytes / MEGABYTES,
      limit: 1,
    },
  ];
}

/** As DuckDB's query does, these find the readings and write no row of them: nobody has consented. */
export async function events(): Promise<Result[]> {
  const [few, many] = [await race(2e6, 0, {}), await race(20e6, 1e6, {})];
  return [
    ...rowsOf("20 million events, a million of them one person's", many),
    against("The same", many.ours, "2 million", few.ours, 12),
  ];
}

export async function releasedEvents(): Promise<Result[]> {
  return rowsOf(
    "2 million events, every turn labelled and released",
    await race(2e6, 0, { may_train: true, may_release: true }),
  );
}
