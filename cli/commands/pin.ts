import { Failure } from "../../core/errors.ts";
import { type PinOptions, pinManifest } from "../../core/manifest/pin.ts";
import type { PinChoice } from "../../core/manifest/pin-plan.ts";
import { size } from "../../core/report/numbers.ts";
import { columns, type OutputOptions, printNote, printResult } from "../output.ts";

/** A long download reports this often. */
const PROGRESS_MS = process.stderr.isTTY ? 2000 : 10_000;

export async function run(path: string, options: PinChoice & OutputOptions): Promise<void> {
  const { only, update, save } = options;
  const { files, problems } = await pinManifest(path, { only, update, save, ...progress() });
  const changed = files.filter(({ status }) => status !== "unchanged").length;
  if (problems.length > 0) {
    printNote(`${changed} written to ${path}, ${problems.length} failed:`);
    throw new Failure(problems);
  }
  printResult(options, { manifest: path, files, saved_in: save ?? null }, [
    ...columns(files.map(({ status, source, sha256, bytes, file }) => [status, source, sha256, bytes, file])),
    changed > 0 ? `Wrote ${changed} ${changed === 1 ? "pin" : "pins"} to ${path}.` : `${path} is unchanged.`,
    ...(save === undefined ? [] : [`To use the saved files: novel-feedback build ${path} --mirror ${save}`]),
  ]);
}

function progress(): Pick<PinOptions, "watch" | "onDone"> {
  let done = 0;
  return {
    watch({ source, file }) {
      let shown = performance.now();
      return {
        onBytes(received, total) {
          if (performance.now() - shown < PROGRESS_MS) return;
          shown = performance.now();
          printNote(`${source} ${file}: ${size(received)}${total ? ` of ${size(total)}` : ""}`);
        },
        onRetry(cause, waitMs) {
          printNote(`${source} ${file}: ${cause}; trying again in ${(waitMs / 1000).toFixed(1)} s`);
        },
      };
    },
    onDone({ source, file }, pinned, total) {
      printNote(`[${++done}/${total}] ${source} ${file}: ${pinned?.status ?? "failed"}`);
    },
  };
}
