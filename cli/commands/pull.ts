import { openNamed } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { pullRelease } from "../../core/release/copy/pull.ts";
import { describeSelection } from "../../core/release/read/partial.ts";
import { type OutputOptions, printNote, printResult } from "../output.ts";
import { fileProgress } from "../releases.ts";

type Options = StoreOptions & OutputOptions & { table?: string[]; split?: string[] };

export async function run(reference: string, dir: string, options: Options): Promise<void> {
  const release = await openNamed(reference, options);
  const { table: tables, split: splits } = options;
  const pulled = await pullRelease(release, dir, { tables, splits, onProgress: fileProgress("pulled") });
  const { folder, partial, files, bytes, files_kept, signatures, signatures_refused } = pulled;
  for (const address of signatures_refused) {
    printNote(`warning: ${address} is not a signature of this release, and was left behind`);
  }
  const { dataset, version, release_digest } = release.manifest;
  const kept = files_kept > 0 ? `, ${files_kept} of them there already` : "";
  printResult(options, { release: release.address, dataset, version, release_digest, ...pulled }, [
    `Pulled ${release.name} to ${folder}: ${files} files (${(bytes / 1e6).toFixed(1)} MB)${kept}. Every checksum matches.`,
    ...(partial ? [`It is a partial copy, with ${describeSelection(partial)}.`] : []),
    ...signatures.map((path) => `Signature: ${path}`),
  ]);
}
