import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Tests run the real bundles, so they are built from today's source first. */
export default function setup() {
  execFileSync("npm", ["run", "--silent", "bundle"], { stdio: "inherit" });
  // .ci/run gives all its runs one folder, so that they share their builds, and removes it.
  if (process.env.TEST_SCRATCH) return;
  const shared = mkdtempSync(join(tmpdir(), "novel-feedback-"));
  process.env.TEST_SCRATCH = shared;
  return () => rmSync(shared, { recursive: true, force: true });
}
