// Every IAM document of the stack, as plain data.

import { keys, type Zone, zoneOf } from "../core/io/store/layout.ts";
import { executionArn } from "../core/runs/stack.ts";
import type { KeyAccess } from "../core/stages/stage.ts";
import { accessOf, BATCHES, INDEX, OPERATOR_ACCESS, QUARANTINE } from "./access.ts";

export type BucketArns = Record<Zone, string>;

export type Statement = {
  Sid?: string;
  Effect: "Allow" | "Deny";
  Principal?: "*" | { Service: string };
  Action: string[];
  Resource?: string[];
  NotResource?: string[];
  Condition?: Record<string, Record<string, string>>;
};

/** A write of over 16 MiB is a multipart upload, which is abandoned if its source fails. */
const WRITE = ["s3:PutObject", "s3:AbortMultipartUpload"];
const DELETE = ["s3:DeleteObject", "s3:DeleteObjectVersion"];

function policy(statements: Statement[]): string {
  const Statement = statements.filter(({ Resource }) => Resource?.length !== 0);
  return JSON.stringify({ Version: "2012-10-17", Statement });
}

function allow(Action: string[], Resource: string[]): Statement {
  return { Effect: "Allow", Action, Resource };
}

function objects(buckets: BucketArns, patterns: string[] = []): string[] {
  return patterns.map((pattern) => `${buckets[zoneOf(pattern)]}/${pattern}`);
}

function storeStatements(
  buckets: BucketArns,
  { read = [], write, remove, neverWrite }: KeyAccess,
): Statement[] {
  return [
    // On the whole bucket: to a caller who may not list it, S3 answers a missing key with 403 and not 404.
    allow(["s3:ListBucket"], [...new Set(read.map((pattern) => buckets[zoneOf(pattern)]))]),
    allow(["s3:GetObject"], objects(buckets, read)),
    allow(WRITE, objects(buckets, write)),
    allow(["s3:DeleteObject"], objects(buckets, remove)),
    { Effect: "Deny", Action: WRITE, Resource: objects(buckets, neverWrite) },
  ];
}

export function functionPolicy(
  name: string,
  buckets: BucketArns,
  logGroup: string,
  more: Statement[] = [],
): string {
  return policy([
    ...storeStatements(buckets, accessOf(name)),
    allow(["logs:CreateLogStream", "logs:PutLogEvents"], [`${logGroup}:*`]),
    ...more,
  ]);
}

export function triggerStatements(topics: string[], machines: string[]): Statement[] {
  return [allow(["sns:Publish"], topics), allow(["states:StartExecution"], machines)];
}

export function operatorPolicy(buckets: BucketArns, machine: string): string {
  return policy([
    ...storeStatements(buckets, OPERATOR_ACCESS),
    // This action cannot be limited to a resource.
    allow(["states:ListStateMachines"], ["*"]),
    allow(["states:ListTagsForResource", "states:StartExecution"], [machine]),
    allow(
      ["states:DescribeExecution", "states:StopExecution", "states:RedriveExecution"],
      [executionArn(machine, "*")],
    ),
  ]);
}

export function machinePolicy(buckets: BucketArns, machine: string, functions: string[]): string {
  const executions = executionArn(machine, "*");
  const children = executions.replace(/:\*$/, "/*");
  return policy([
    allow(["lambda:InvokeFunction"], functions),
    allow(["s3:GetObject"], objects(buckets, [BATCHES])),
    // What AWS asks for a ResultWriter.
    allow(
      [...WRITE, "s3:GetObject", "s3:ListMultipartUploadParts"],
      objects(buckets, [`${keys.mapResults}/*`]),
    ),
    // A Distributed Map's children are executions of the same machine, named machine/label:child.
    allow(["states:StartExecution"], [machine]),
    allow(["states:DescribeExecution", "states:StopExecution"], [executions, children]),
    allow(["states:RedriveExecution"], [children]),
  ]);
}

export const FUNCTION_TRUST = policy([
  { Effect: "Allow", Principal: { Service: "lambda.amazonaws.com" }, Action: ["sts:AssumeRole"] },
]);

export function machineTrust(account: string): string {
  return policy([
    {
      Effect: "Allow",
      Principal: { Service: "states.amazonaws.com" },
      Action: ["sts:AssumeRole"],
      Condition: { StringEquals: { "aws:SourceAccount": account } },
    },
  ]);
}

function denyAll(Sid: string, Action: string[], rest: Partial<Statement>): Statement {
  return { Sid, Effect: "Deny", Principal: "*", Action, ...rest };
}

/** Object Lock alone would still allow a new version of a key. A part of an upload cannot carry the header. */
const UNCONDITIONAL = {
  Null: { "s3:if-none-match": "true" },
  Bool: { "s3:ObjectCreationOperation": "true" },
};

/** `distribution` is the CloudFront distribution that may read the releases, if there is one. */
export function bucketPolicy(zone: Zone, bucket: string, distribution?: string): string {
  const all = [`${bucket}/*`];
  const tlsOnly = denyAll("TlsOnly", ["s3:*"], {
    Resource: [bucket, ...all],
    Condition: { Bool: { "aws:SecureTransport": "false" } },
  });
  if (zone === "personal") return policy([tlsOnly]);
  if (zone === "work") {
    return policy([tlsOnly, denyAll("KeepQuarantine", DELETE, { Resource: [`${bucket}/${QUARANTINE}`] })]);
  }
  const written = zone === "raw" ? { Resource: all } : { NotResource: [`${bucket}/${INDEX}`] };
  return policy([
    tlsOnly,
    denyAll("WriteOnce", ["s3:PutObject"], { ...written, Condition: UNCONDITIONAL }),
    denyAll("NoDeletes", DELETE, { Resource: all }),
    ...(distribution ? [publicRead(bucket, distribution)] : []),
  ]);
}

function publicRead(bucket: string, distribution: string): Statement {
  return {
    Sid: "CloudFront",
    Principal: { Service: "cloudfront.amazonaws.com" },
    // ListBucket only makes a missing key a 404: no request for the bucket's root, or with a query, gets through.
    ...allow(["s3:GetObject", "s3:ListBucket"], [bucket, `${bucket}/${keys.datasets}*`]),
    Condition: { StringEquals: { "aws:SourceArn": distribution } },
  };
}
