import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { FolderStore } from "../../core/io/store/folder.ts";

/** A new folder, which is removed when the test run ends. */
export function tempFolder() {
  return mkdtempSync(join(process.env.TEST_SCRATCH, "folder-"));
}

export function tempStore() {
  return new FolderStore(tempFolder());
}
