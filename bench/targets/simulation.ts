import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sha256 } from "../../core/digest.ts";
import { keys } from "../../core/io/store/layout.ts";
import { GZIP_LEVEL } from "../../core/io/table-writer.ts";
import type { PublicManifest } from "../../schemas/release.ts";
import { against, type Built, build, classics, medians, type Result, withStore } from "../harness.ts";

const TRAJECTORIES = 20_000;
/** The quality checks cost the same from here on, so the difference between two builds is simulation alone. */
const BASE = 10_000;
const SIMULATED = ["trajectories", "observations", "state_updates", "preference_pairs"];
const ROWS_A_BLOCK = 32;

/** Builds with the novels already parsed, and everything after that still to do. */
export function rebuild(store: string, trajectories: number, prefix?: string[]): Built {
  for (const folder of ["derived", "releases"]) rmSync(join(store, folder), { recursive: true, force: true });
  return build(classics(trajectories), store, prefix);
}

function simulateSeconds(store: string, { run }: Built): number {
  const [start, end] = (["simulate", "evaluate"] as const).map((stage) =>
    statSync(join(store, keys.stagePlan(run, stage))),
  );
  return (end.mtimeMs - start.mtimeMs) / 1000;
}

/** CPU seconds to serialise, compress and hash a release's simulated rows, once they are in memory. */
function outputSeconds(release: string): number {
  const { files }: PublicManifest = JSON.parse(readFileSync(join(release, "public_manifest.json"), "utf8"));
  let seconds = 0;
  for (const { path } of files.filter(({ table }) => SIMULATED.includes(table))) {
    const lines = gunzipSync(readFileSync(join(release, path)))
      .toString()
      .trimEnd()
      .split("\n");
    const rows = lines.map((line) => JSON.parse(line));
    const before = process.cpuUsage();
    for (let first = 0; first < rows.length; first += ROWS_A_BLOCK) {
      const bytes = Buffer.from(
        rows
          .slice(first, first + ROWS_A_BLOCK)
          .map((row) => `${JSON.stringify(row)}\n`)
          .join(""),
      );
      sha256(bytes);
      gzipSync(bytes, { level: GZIP_LEVEL });
    }
    const { user, system } = process.cpuUsage(before);
    seconds += (user + system) / 1e6;
  }
  return seconds;
}

export function simulation(): Promise<Result[]> {
  return withStore(async (store) => {
    build(classics(1), store);
    const times = await medians(() => {
      const base = rebuild(store, BASE);
      const whole = rebuild(store, TRAJECTORIES);
      const peer = (outputSeconds(whole.release) * (TRAJECTORIES - BASE)) / TRAJECTORIES;
      const pinned = rebuild(store, TRAJECTORIES, ["taskset", "-c", "0"]);
      return {
        ours: whole.cpu - base.cpu,
        peer,
        two: simulateSeconds(store, whole),
        one: simulateSeconds(store, pinned),
      };
    });
    return [
      against(
        "10,000 more trajectories, CPU added",
        times.ours,
        "serialising, compressing and hashing them",
        times.peer,
        1.75,
      ),
      {
        ...against("Simulating 20,000, pinned to one core", times.one, "on two cores", times.two, 1.7),
        atLeast: true,
      },
    ];
  });
}
