import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sharedBuild } from "./builds.ts";
import { CORPUS } from "./corpus.ts";
import { SWEEP } from "./sweeps.ts";
import { tempFolder } from "./temp.ts";

const MANIFEST = "manifests/classics.yaml";

/** The closed loop is most of the build, so the short form gives it 250 readers. Checks 14 to 16 need more. */
function shortened() {
  const path = join(tempFolder(), "classics.yaml");
  writeFileSync(
    path,
    readFileSync(MANIFEST, "utf8").replace(/^evaluation:.*/m, "evaluation: { readers: 250 }"),
  );
  return path;
}

/** The test run's one build of the classics: `{ store, built }`. Do not change its files. */
export function classicsBuild() {
  return sharedBuild("classics", [SWEEP ? MANIFEST : shortened(), "--mirror", CORPUS, "--workers", "2"]);
}

export async function classicsRelease() {
  return (await classicsBuild()).built.release;
}
