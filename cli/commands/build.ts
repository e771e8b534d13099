import { HANDLERS, SAMPLE_MANIFEST } from "../../api/paths.ts";
import { openTarget } from "../../api/target.ts";
import { Failure } from "../../core/errors.ts";
import { openMirror } from "../../core/io/mirror.ts";
import { assertRequirements } from "../../core/licensing/requirements.ts";
import { loadManifest } from "../../core/manifest/load.ts";
import { localFileFindings } from "../../core/manifest/local-files.ts";
import { readCode } from "../../core/runs/code.ts";
import { announceFailure, isInBackground, startInBackground } from "../detach.ts";
import { type Build, type BuildOptions, printDetached, runLocally, runOnAws } from "../launch.ts";

export async function run(path: string | undefined, options: BuildOptions): Promise<void> {
  try {
    const build = await prepare(path ?? SAMPLE_MANIFEST, options);
    const { aws } = build.target;
    // A dry run loads every parser and planner, which a build leaves to its workers.
    if (options.dryRun) await (await import("../dry-run.ts")).dryRun(build);
    else if (aws) await runOnAws(build, aws);
    else if (options.detach && !isInBackground()) printDetached(build, await startInBackground());
    else await runLocally(build);
  } catch (error) {
    announceFailure(error);
    throw error;
  }
}

/** Everything that can be refused before a byte is hashed or written. */
async function prepare(path: string, options: BuildOptions): Promise<Build> {
  if (options.aws && options.workers !== undefined) {
    throw new Failure("bad_call", "--workers is for a local build", {
      hint: "On AWS, set NOVEL_FEEDBACK_CONCURRENCY when you deploy.",
    });
  }
  const loaded = await loadManifest(path, {
    check: (value, folder) => localFileFindings(value, folder, options.mirror !== undefined),
  });
  assertRequirements(loaded.manifest);
  const mirror = options.mirror === undefined ? undefined : await openMirror(options.mirror);
  const target = await openTarget(options);
  const code = readCode(HANDLERS);
  target.aws?.assertCode(code.version);
  return { loaded, mirror, target, code, options };
}
