// What starts a build without an operator, and tells of its end.

import { keys } from "../core/io/store/layout.ts";
import {
  ANNOUNCE,
  DEPLOYMENT_VARIABLE,
  type Deployed,
  MANIFEST_SUFFIXES,
  START,
} from "../core/runs/stack.ts";
import { createFunction } from "./functions.ts";
import type { Place } from "./place.ts";
import { triggerStatements } from "./policies.ts";
import type { Settings } from "./settings.ts";

/** Gives the topic of builds. `alarms` hears of an event that one of these two functions could not handle. */
export function createTriggers(
  place: Place,
  { schedule, announceEmail }: Settings,
  machine: aws.sfn.StateMachine,
  alarms: aws.sns.Topic,
): aws.sns.Topic {
  const topic = new aws.sns.Topic("Builds");
  if (announceEmail) {
    new aws.sns.TopicSubscription("BuildsEmail", {
      topic: topic.arn,
      protocol: "email",
      endpoint: announceEmail,
    });
  }
  const deployment = { stage: $app.stage, machine: machine.arn, topic: topic.arn };
  function create(deployed: Deployed, id: string): sst.aws.Function {
    const statements = $resolve({ ...deployment, alarms: alarms.arn }).apply(({ machine, topic, alarms }) =>
      triggerStatements([topic, alarms], deployed === START ? [machine] : []),
    );
    const made = createFunction(
      deployed,
      place,
      { [DEPLOYMENT_VARIABLE]: $jsonStringify(deployment) },
      statements,
    );
    new aws.lambda.FunctionEventInvokeConfig(`${id}Failures`, {
      functionName: made.name,
      destinationConfig: { onFailure: { destination: alarms.arn } },
    });
    return made;
  }

  const start = create(START, "Start");
  onUpload(place, start);
  if (schedule) onEvent("Schedule", { scheduleExpression: schedule }, start);
  const ended = {
    source: ["aws.states"],
    "detail-type": ["Step Functions Execution Status Change"],
    detail: {
      // Whole, so that a Map's children are left out: theirs goes on with "/" and the Map's label.
      stateMachineArn: [machine.arn],
      status: ["SUCCEEDED", "FAILED", "TIMED_OUT", "ABORTED"],
    },
  };
  onEvent("Ended", { eventPattern: $jsonStringify(ended) }, create(ANNOUNCE, "Announce"));
  return topic;
}

function onUpload({ bucketNames, bucketArns, account }: Place, target: sst.aws.Function): void {
  const permission = new aws.lambda.Permission("UploadPermission", {
    action: "lambda:InvokeFunction",
    function: target.name,
    principal: "s3.amazonaws.com",
    sourceArn: bucketArns.work,
    sourceAccount: account,
  });
  const lambdaFunctions = MANIFEST_SUFFIXES.map((filterSuffix) => ({
    lambdaFunctionArn: target.arn,
    events: ["s3:ObjectCreated:*"],
    filterPrefix: keys.manifests,
    filterSuffix,
  }));
  new aws.s3.BucketNotification(
    "Upload",
    { bucket: bucketNames.work, lambdaFunctions },
    { dependsOn: permission },
  );
}

function onEvent(name: string, when: aws.cloudwatch.EventRuleArgs, target: sst.aws.Function): void {
  const rule = new aws.cloudwatch.EventRule(name, when);
  new aws.lambda.Permission(`${name}Permission`, {
    action: "lambda:InvokeFunction",
    function: target.name,
    principal: "events.amazonaws.com",
    sourceArn: rule.arn,
  });
  new aws.cloudwatch.EventTarget(`${name}Target`, { rule: rule.name, arn: target.arn });
}
