import { headOf } from "../../io/formats/chunks.ts";
import { isZip } from "../../io/formats/members.ts";
import { keys } from "../../io/store/layout.ts";
import type { Chunks, Range } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import { isEmptied, type RawFile, type SplitResult, wholeLayout } from "../parsed.ts";
import { type SplitOptions, splitText } from "./split-text.ts";

export type { SplitOptions };

/** Finds how a raw file is written, and cuts it into parts of whole records. */
export async function splitFile(
  file: RawFile,
  workspace: Workspace,
  options: SplitOptions = {},
): Promise<SplitResult> {
  if (isEmptied(file)) return { layout: wholeLayout("erased", []), parts: [] };
  const key = file.key ?? keys.raw(file.sha256);
  const read = (range?: Range): Chunks => workspace.store.read(key, range);
  if (!isZip(await headOf(read(), 4))) return splitText(file, { read, key }, workspace, options);
  return (await import("./split-zip.ts")).splitZip(file, read, workspace, options);
}

/** The same for a file that is in no store yet, if its parts are ranges of it. Their `key` is still to be set. */
export async function splitIntoRanges(
  file: RawFile,
  read: (range?: Range) => Chunks,
): Promise<SplitResult | undefined> {
  return isZip(await headOf(read(), 4))
    ? undefined
    : splitText(file, { read, key: keys.rawFiles }, undefined, {});
}
