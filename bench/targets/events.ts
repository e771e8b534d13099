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
  withinMemory,
  withStore,
} from "../harness.ts";
import { writeEvents } from "../ingest/events.ts";
import { secondsToRewrite } from "../write-rows.ts";

const NOVEL = "moby-dick.txt";
const FILE = join(scratch, "events.jsonl");

type Race = { wall: number; cpu: number; megabytes: number; peer: number };

/** What the log adds to a build, beside the seconds that `peerOf` gives. */
async function race(
  events: number,
  ofOne: number,
  consent: object,
  peerOf: (built: Built) => number,
): Promise<Race> {
  await writeEvents(FILE, NOVEL, events, ofOne);
  const novel = sourceOf("novel", "novel_text", resolve("manifests/sample", NOVEL));
  const manifest = (...more: object[]): object => ({
    dataset: "bench",
    seed: 1,
    simulation: { trajectories: 10 },
    sources: [novel, ...more],
  });
  const times = await medians(async () => {
    const without = await withStore((store) => build(manifest(), store));
    return withStore((store) => {
      const built = build(manifest({ ...sourceOf("log", "reader_events", FILE), consent }), store);
      const { wall, cpu, megabytes } = built;
      return { wall: wall - without.wall, cpu: cpu - without.cpu, megabytes, peer: peerOf(built) };
    });
  });
  rmSync(FILE);
  return times;
}

/** As DuckDB's query does, these find the readings and write no row of them: nobody has consented. */
export async function events(): Promise<Result[]> {
  const { wall, megabytes, peer } = await race(20e6, 1e6, {}, () => runPeer("duckdb-events", FILE).wall);
  const what = "20 million events, a million of them one person's, time added";
  return [
    against(what, wall, "DuckDB's sort and window", peer, 2.5),
    withinMemory("Their memory", megabytes),
  ];
}

export async function releasedEvents(): Promise<Result[]> {
  const { cpu, megabytes, peer } = await race(2e6, 0, { may_train: true, may_release: true }, ({ release }) =>
    secondsToRewrite(release, ["human_observations", "human_state_updates"]),
  );
  const what = "2 million events, every turn labelled and released, CPU added";
  return [
    against(what, cpu, "serialising, compressing and hashing their rows", peer, 1.5),
    withinMemory("Their memory", megabytes),
  ];
}
