import { Failure } from "../core/errors.ts";
import { type Location, openStore, parseLocation } from "../core/io/store/location.ts";
import type { RunSource } from "../core/runs/state.ts";
import type { AwsEngine } from "./engines/aws.ts";

export type StoreOptions = {
  /** A folder or s3://BUCKET/PREFIX. By default, ./store. */
  store?: string;
  /** Use the deployed stack instead, and of several that of the SST `stage`. */
  aws?: boolean;
  stage?: string;
};

export type Target = RunSource & { location: Location; aws?: AwsEngine };

/** The store that `--store`, or `--aws` and `--stage`, name. */
export async function openTarget(options: StoreOptions): Promise<Target> {
  if (options.aws && options.store !== undefined)
    throw new Failure("bad_call", "give `store` or `aws`, not both");
  if (options.aws) return openStack(options.stage);
  if (options.stage !== undefined) throw new Failure("bad_call", "--stage needs --aws");
  const location = parseLocation(options.store ?? "store");
  return { location, store: await openStore(location) };
}

async function openStack(stage: string | undefined): Promise<Target> {
  // The SDK is slow to load, and a local command never needs it.
  const { awsEngine } = await import("./engines/aws.ts");
  const aws = await awsEngine(stage);
  return {
    location: aws.location,
    store: await openStore(aws.location),
    executionState: async (run) => (await aws.describe(run))?.state,
    aws,
  };
}
