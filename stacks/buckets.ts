import { CACHE_PREFIXES, keys, type Zone } from "../core/io/store/layout.ts";
import { bucketPolicy } from "./policies.ts";
import type { Settings } from "./settings.ts";

export type Buckets = Record<Zone, sst.aws.Bucket>;

const CACHE_DAYS = 30;

/** As long as Step Functions remembers an execution. */
const RUN_DAYS = 90;

/** No upload outlasts a function, but an operator's may take hours. */
const ABANDONED_UPLOAD_DAYS = 2;

/** Removing the stack keeps each bucket, and with it everything that protects it. */
const RETAINED = { retainOnDelete: true };

type BucketSpec = {
  args?: Pick<sst.aws.BucketArgs, "versioning" | "cors">;
  objectLockEnabled?: boolean;
  /** Days, by prefix. */
  expiry?: [string, number][];
  distribution?: $util.Output<string>;
};

/** `distribution` is the arn of the CloudFront distribution that serves the releases, if there is one. */
export function createBuckets({ rawLockDays }: Settings, distribution?: $util.Output<string>): Buckets {
  const raw = createBucket("Raw", "raw", { args: { versioning: true }, objectLockEnabled: true });
  new aws.s3.BucketObjectLockConfiguration(
    "RawLock",
    // Not COMPLIANCE, under which not even the account's owner could obey a takedown.
    { bucket: raw.name, rule: { defaultRetention: { mode: "GOVERNANCE", days: rawLockDays } } },
    RETAINED,
  );
  const work = createBucket("Work", "work", {
    expiry: [
      ...CACHE_PREFIXES.map((prefix): [string, number] => [prefix, CACHE_DAYS]),
      [keys.runs, RUN_DAYS],
    ],
  });
  const cors: sst.aws.BucketArgs["cors"] = {
    allowMethods: ["GET", "HEAD"],
    exposeHeaders: ["Accept-Ranges", "Content-Length", "Content-Range", "ETag"],
  };
  const releases = createBucket("Releases", "releases", {
    args: { versioning: true, ...(distribution && { cors }) },
    distribution,
  });
  // With no lock and no versions, so that what is deleted is gone.
  const personal = createBucket("Personal", "personal", {});
  return { raw, work, releases, personal };
}

function createBucket(name: string, zone: Zone, spec: BucketSpec): sst.aws.Bucket {
  const retain = (_: unknown, options: $util.CustomResourceOptions): undefined => {
    Object.assign(options, RETAINED);
  };
  const bucket = new sst.aws.Bucket(name, {
    cors: false,
    ...spec.args,
    transform: {
      bucket: { forceDestroy: false, objectLockEnabled: spec.objectLockEnabled },
      versioning: retain,
      publicAccessBlock: retain,
      policy: (args, options) => {
        const { partition } = aws.getPartitionOutput();
        const arn = $interpolate`arn:${partition}:s3:::${args.bucket}`;
        args.policy = $resolve({ arn, distribution: spec.distribution }).apply(({ arn, distribution }) =>
          bucketPolicy(zone, arn, distribution),
        );
        return retain(args, options);
      },
    },
  });
  new aws.s3.BucketServerSideEncryptionConfiguration(
    `${name}Encryption`,
    { bucket: bucket.name, rules: [{ applyServerSideEncryptionByDefault: { sseAlgorithm: "AES256" } }] },
    RETAINED,
  );
  new aws.s3.BucketLifecycleConfiguration(
    `${name}Expiry`,
    { bucket: bucket.name, rules: lifecycleRules(spec.expiry) },
    RETAINED,
  );
  return bucket;
}

function lifecycleRules(
  expiry: BucketSpec["expiry"] = [],
): aws.types.input.s3.BucketLifecycleConfigurationRule[] {
  return [
    {
      id: "abandoned uploads",
      status: "Enabled",
      filter: { prefix: "" },
      abortIncompleteMultipartUpload: { daysAfterInitiation: ABANDONED_UPLOAD_DAYS },
    },
    ...expiry.map(([prefix, days]) => ({
      id: prefix,
      status: "Enabled",
      filter: { prefix },
      expiration: { days },
    })),
  ];
}
