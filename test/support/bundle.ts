import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Tests run the real bundles, so they are built from today's source first. */
export default function setup() {
  // .ci/run has bundled with `npm ci`. It gives all its runs one folder, so that they share their builds.
  if (process.env.TEST_SCRATCH) return;
  execFileSync("npm", ["run", "--silent", "bundle"], { stdio: "inherit" });
  const shared = mkdtempSync(join(tmpdir(), "novel-feedback-"));
  process.env.TEST_SCRATCH = shared;
  return () => rmSync(shared, { recursive: true, force: true });
}
