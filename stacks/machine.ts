import type { StackTags } from "../core/runs/stack.ts";
import { FUNCTION_SECONDS, workflow } from "../functions/workflow.ts";
import type { Functions } from "./functions.ts";
import type { Place } from "./place.ts";
import { machinePolicy, machineTrust } from "./policies.ts";

/** So that Lambda's own timeout, which names the function, comes first. */
const GRACE_SECONDS = 60;

/** Not sst.aws.StepFunctions, which has no ItemReader and a far wider role. */
export function createMachine(place: Place, functions: Functions, concurrency: number): aws.sfn.StateMachine {
  const role = new aws.iam.Role("BuildRole", { assumeRolePolicy: place.account.apply(machineTrust) });
  const machine = place.arn("states", `stateMachine:${place.name}`);
  const policy = new aws.iam.RolePolicy("BuildPolicy", {
    role: role.name,
    policy: $resolve({ buckets: place.bucketArns, machine, arns: functions.arns }).apply(
      ({ buckets, machine, arns }) => machinePolicy(buckets, machine, Object.values(arns)),
    ),
  });
  const definition = $resolve({ buckets: place.bucketNames, arns: functions.arns }).apply(
    ({ buckets, arns }) =>
      workflow({
        resource: (name) => arns[name],
        workBucket: buckets.work,
        concurrency: () => concurrency,
        timeoutSeconds: FUNCTION_SECONDS + GRACE_SECONDS,
      }),
  );
  const tags = place.bucketNames.apply(
    ({ raw, work, releases, personal }): StackTags => ({
      "novel-feedback:raw": raw,
      "novel-feedback:work": work,
      "novel-feedback:releases": releases,
      "novel-feedback:personal": personal,
      "novel-feedback:code": functions.code,
    }),
  );
  return new aws.sfn.StateMachine(
    "Build",
    { name: place.name, type: "STANDARD", roleArn: role.arn, definition: $jsonStringify(definition), tags },
    { dependsOn: policy },
  );
}

/** Gives the topic that is told of a failed build. */
export function createAlarm(machine: aws.sfn.StateMachine, email: string | undefined): aws.sns.Topic {
  const topic = new aws.sns.Topic("Alarms");
  if (email)
    new aws.sns.TopicSubscription("AlarmEmail", { topic: topic.arn, protocol: "email", endpoint: email });
  new aws.cloudwatch.MetricAlarm("BuildFailed", {
    alarmDescription: `A build failed. See \`novel-feedback status --aws --stage ${$app.stage}\`.`,
    namespace: "AWS/States",
    metricName: "ExecutionsFailed",
    dimensions: { StateMachineArn: machine.arn },
    statistic: "Sum",
    period: 60,
    evaluationPeriods: 1,
    comparisonOperator: "GreaterThanOrEqualToThreshold",
    threshold: 1,
    treatMissingData: "notBreaching",
    alarmActions: [topic.arn],
  });
  return topic;
}
