import type { Zone } from "../core/io/store/layout.ts";
import type { Buckets } from "./buckets.ts";

/** Where the stack is. Roles are made before the things that they name, so those arns are spelt out. */
export type Place = {
  name: string;
  account: $util.Output<string>;
  arn(service: string, resource: string): $util.Output<string>;
  bucketNames: $util.Output<Record<Zone, string>>;
  bucketArns: $util.Output<Record<Zone, string>>;
};

export function placeOf(name: string, { raw, work, releases, personal }: Buckets): Place {
  const { partition } = aws.getPartitionOutput();
  const { region } = aws.getRegionOutput();
  const { accountId } = aws.getCallerIdentityOutput();
  return {
    name,
    account: accountId,
    arn: (service, resource) => $interpolate`arn:${partition}:${service}:${region}:${accountId}:${resource}`,
    bucketNames: $output({
      raw: raw.name,
      work: work.name,
      releases: releases.name,
      personal: personal.name,
    }),
    bucketArns: $output({ raw: raw.arn, work: work.arn, releases: releases.arn, personal: personal.arn }),
  };
}
