// How much memory `verify` needs for a release of very many rows.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { sumOf } from "../../core/math/numbers.ts";
import { build, MAIN, type Result, runNode, sourceOf, withStore } from "../harness.ts";

const MEGABYTES = 1024;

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
      {
        what: `\`verify\` of ${(rows / 1e6).toFixed(1)} million rows`,
        ours: `${megabytes} MB, ${wall.toFixed(0)} s`,
        peer: `${MEGABYTES} MB`,
        ratio: megabytes / MEGABYTES,
        limit: 1,
      },
    ];
  });
}
