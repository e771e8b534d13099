import { keys } from "../core/io/store/layout.ts";
import { type Buckets, createBuckets } from "./buckets.ts";
import { createCdn } from "./cdn.ts";
import { createFunctions } from "./functions.ts";
import { createAlarm, createMachine } from "./machine.ts";
import { placeOf } from "./place.ts";
import { operatorPolicy } from "./policies.ts";
import { readSettings, type Settings } from "./settings.ts";
import { createTriggers } from "./triggers.ts";

/** Declares everything, and gives the outputs that `sst deploy` prints. */
export function createStack(): Record<string, $util.Input<string>> {
  const settings = readSettings($app.stage, process.env);
  const { buckets, url } = settings.isPublic
    ? createPublicStore(settings)
    : { buckets: createBuckets(settings) };
  const place = placeOf(settings.name, buckets);
  const functions = createFunctions(place);
  const machine = createMachine(place, functions, settings.concurrency);
  const alarms = createAlarm(machine, settings.alarmEmail);
  const builds = createTriggers(place, settings, machine, alarms);
  const operator = new aws.iam.Policy("Operator", {
    namePrefix: `${settings.name}-operator-`,
    description: `Lets a person or a CI job use novel-feedback --aws --stage ${$app.stage}`,
    policy: $resolve({ arns: place.bucketArns, arn: machine.arn }).apply(({ arns, arn }) =>
      operatorPolicy(arns, arn),
    ),
  });
  return {
    rawBucket: buckets.raw.name,
    workBucket: buckets.work.name,
    releasesBucket: buckets.releases.name,
    personalBucket: buckets.personal.name,
    ...(url && { releasesUrl: url }),
    stateMachine: machine.arn,
    operatorPolicy: operator.arn,
    alarmTopic: alarms.arn,
    buildTopic: builds.arn,
    manifests: $interpolate`s3://${buckets.work.name}/${keys.manifests}`,
    code: functions.code,
  };
}

function createPublicStore(settings: Settings): { buckets: Buckets; url?: $util.Output<string> } {
  // The bucket's policy names the distribution, whose origin is the bucket.
  const [distribution, resolve] = $util.deferredOutput<string>();
  const buckets = createBuckets(settings, distribution);
  const cdn = createCdn(settings.name, buckets.releases);
  resolve(cdn.arn);
  return { buckets, url: $interpolate`https://${cdn.domainName}` };
}
