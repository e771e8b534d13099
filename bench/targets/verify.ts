// How long `verify` takes, and how much memory it needs for a release of very many rows.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { sumOf } from "../../core/math/numbers.ts";
import {
  against,
  build,
  classics,
  MAIN,
  medians,
  type Result,
  runNode,
  runPeer,
  sourceOf,
  withinMemory,
  withStore,
} from "../harness.ts";

export function verify(): Promise<Result[]> {
  return withStore(async (store) => {
    const { release } = build(classics(40_000), store);
    const { ours, peer } = await medians(() => ({
      ours: runNode([MAIN, "verify", release]).wall,
      peer: runPeer("read-release", release).wall,
    }));
    const beside = "one thread that hashes, gunzips and parses";
    return [against("`verify` of the classics with 40,000 trajectories", ours, beside, peer, 1.1)];
  });
}

/** A reading of one turn gives about five rows, and they are the quickest rows to make. */
const SIMULATION = { trajectories: 4_050_000, max_turns: 1 };

export function fullVerify(): Promise<Result[]> {
  const novel = sourceOf("novel", "novel_text", resolve("manifests/sample/moby-dick.txt"));
  return withStore((store) => {
    const { release } = build({ dataset: "bench", seed: 1, simulation: SIMULATION, sources: [novel] }, store);
    const { files } = JSON.parse(readFileSync(join(release, "public_manifest.json"), "utf8"));
    const rows = sumOf(files as { rows: number }[], (file) => file.rows);
    // A check that fails makes it exit with an error, and this throw.
    const { megabytes, wall } = runNode([MAIN, "verify", release]);
    return [
      withinMemory(
        `\`verify\` of ${(rows / 1e6).toFixed(1)} million rows`,
        megabytes,
        `, ${wall.toFixed(0)} s`,
      ),
    ];
  });
}
