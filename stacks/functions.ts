import { cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { LOCATION_VARIABLE } from "../core/io/store/location.ts";
import { readCode } from "../core/runs/code.ts";
import { type Deployed, FUNCTIONS, memoryMb } from "../core/runs/stack.ts";
import { FUNCTION_SECONDS } from "../functions/workflow.ts";
import type { Place } from "./place.ts";
import { FUNCTION_TRUST, functionPolicy, type Statement } from "./policies.ts";

/** `code` is the version of the bundles that the functions were given. */
export type Functions = { code: string; arns: $util.Output<Record<string, string>> };

function handlersFolder(): string {
  // SST bundles this file into its own folder, so the package is found from the project. A checkout finds itself.
  const installed = createRequire(join($cli.paths.root, "sst.config.ts")).resolve(
    "novel-feedback/package.json",
  );
  return join(dirname(installed), "dist/handlers/");
}

/** Those that the state machine calls. */
export function createFunctions(place: Place): Functions {
  const names = new Set(FUNCTIONS.flatMap(({ secrets = [] }) => secrets));
  const values = new Map([...names].map((name) => [name, new sst.Secret(name, "").value]));
  const arns = FUNCTIONS.map((deployed) => {
    const { name, secrets = [] } = deployed;
    const own = Object.fromEntries([...values].filter(([secret]) => secrets.includes(secret)));
    return [name, createFunction(deployed, place, own).arn];
  });
  return {
    code: readCode(new URL(pathToFileURL(handlersFolder()).href)).version,
    arns: $output(Object.fromEntries(arns) as Record<string, $util.Output<string>>),
  };
}

/** SST writes a file of its own into each function's bundle and zips them all at once, so they cannot share one. */
function bundleOf(name: string): string {
  const copy = join($cli.paths.work, "bundles", name);
  rmSync(copy, { recursive: true, force: true });
  cpSync(handlersFolder(), copy, { recursive: true });
  return copy;
}

/** `rights` are those beyond the store and its log. */
export function createFunction(
  deployed: Deployed,
  place: Place,
  variables: Record<string, $util.Output<string>>,
  rights: $util.Output<Statement[]> = $output([]),
): sst.aws.Function {
  const { name, diskMb } = deployed;
  const physicalName = `${place.name}-${name}`;
  const logs = place.arn("logs", `log-group:/aws/lambda/${physicalName}`);
  const policy = $resolve({ buckets: place.bucketArns, logs, rights }).apply(({ buckets, logs, rights }) =>
    functionPolicy(name, buckets, logs, rights),
  );
  return new sst.aws.Function(name[0].toUpperCase() + name.slice(1), {
    name: physicalName,
    bundle: bundleOf(name),
    handler: `${name}.handler`,
    runtime: "nodejs24.x",
    architecture: "arm64",
    memory: `${memoryMb(deployed)} MB`,
    storage: diskMb === undefined ? undefined : `${diskMb} MB`,
    timeout: `${FUNCTION_SECONDS} seconds`,
    logging: { format: "json", retention: "1 month" },
    // Not `link`, which would grant s3:* on each bucket.
    environment: {
      [LOCATION_VARIABLE]: $jsonStringify({ buckets: place.bucketNames, prefix: "" }),
      ...variables,
    },
    // Or `sst dev` would put a stub here.
    dev: false,
    transform: {
      // SST's own role may be assumed by the whole account, and may write to any log group.
      role: { assumeRolePolicy: FUNCTION_TRUST, managedPolicyArns: [], inlinePolicies: [{ name, policy }] },
    },
  });
}
