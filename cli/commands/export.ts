import { resolve } from "node:path";
import { openNamed, rawStoreOf } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { Failure } from "../../core/errors.ts";
import { openMirror } from "../../core/io/mirror.ts";
import { sumOf } from "../../core/math/numbers.ts";
import { exportRelease, type Format, NOTICE_FILE } from "../../core/release/copy/export.ts";
import { describeSelection } from "../../core/release/read/partial.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { fileProgress } from "../releases.ts";

type Options = StoreOptions & OutputOptions & { format: Format; withText?: boolean; mirror?: string };

export async function run(reference: string, dir: string, options: Options): Promise<void> {
  const { format, withText } = options;
  if (options.mirror !== undefined && !withText) throw new Failure("bad_call", "--mirror needs --with-text");
  const mirror = options.mirror === undefined ? undefined : await openMirror(options.mirror);
  const release = await openNamed(reference, options);
  const raw = withText ? { store: await rawStoreOf(release, options), mirror } : undefined;
  const exported = await exportRelease(release, dir, { format, raw, onProgress: fileProgress("exported") });
  const { files, partial } = exported;
  const rows = sumOf(files, (file) => file.rows);
  printResult(options, { release: release.address, folder: resolve(dir), ...exported }, [
    `Exported ${release.name} to ${resolve(dir)}: ${rows} rows in ${files.length} files, as data/<table>/<split>-*.${format}.`,
    ...(partial ? [`It came from a partial copy, with ${describeSelection(partial)}.`] : []),
    ...(withText ? [`It includes withheld text, and is not for redistribution: see ${NOTICE_FILE}.`] : []),
  ]);
}
