import { runSimulation } from "@cloud-copilot/iam-simulate";
import { ACCOUNT } from "./account.ts";
import { functionOf } from "./deploy.ts";

export const EVERYTHING = {
  Version: "2012-10-17",
  Statement: [{ Effect: "Allow", Action: "*", Resource: "*" }],
};

/** Whether IAM lets a role with `policy` make a call, over TLS unless `context` says otherwise. */
export async function isAllowed({ action, resource, context }, policy, resourcePolicy) {
  const simulated = await runSimulation(
    {
      request: {
        principal: `arn:aws:iam::${ACCOUNT}:role/caller`,
        action,
        resource: { resource, accountId: ACCOUNT },
        contextVariables: { "aws:SecureTransport": "true", ...context },
      },
      identityPolicies: [{ name: "own", policy }],
      resourcePolicy,
      serviceControlPolicies: [],
      resourceControlPolicies: [],
    },
    {},
  );
  if (simulated.resultType === "error")
    throw new Error(`${action} on ${resource}: ${JSON.stringify(simulated.errors)}`);
  return simulated.overallResult === "Allowed";
}

/** Each action and resource that a policy allows, one pair at a time. */
export function grantsOf(policy) {
  return policy.Statement.filter(({ Effect }) => Effect === "Allow").flatMap(({ Action, Resource }) =>
    Action.flatMap((action) => Resource.map((resource) => ({ action, resource }))),
  );
}

export function policyOf(stack, caller) {
  if (caller === "operator") return JSON.parse(stack.one("Policy").policy);
  return caller === "machine" ? JSON.parse(stack.one("RolePolicy").policy) : functionOf(stack, caller).policy;
}

export function callsOf(cloud, caller) {
  const calls = cloud.calls.filter((call) => call.caller === caller);
  // The simulator is slow, and calls that differ only in a hash or a number get one answer.
  const shape = ({ operation, resource, context, status }) =>
    JSON.stringify([operation, resource.replace(/[0-9a-f]{64}|-[0-9a-f]{6}\b|\d+/g, ""), context, status]);
  return [...new Map(calls.map((call) => [shape(call), call])).values()];
}

/** S3 reports a missing key as such only to a caller who may list the bucket. */
function needs(call) {
  const listing = { ...call, action: "s3:ListBucket", resource: `arn:aws:s3:::${call.bucket}`, context: {} };
  return call.status === 404 ? [call, listing] : [call];
}

/** The calls that IAM would refuse a role with `policy`. */
export async function refused(stack, calls, policy) {
  const found = [];
  for (const call of calls.flatMap(needs)) {
    const bucketPolicy = call.bucket && JSON.parse(stack.one("BucketPolicy", { bucket: call.bucket }).policy);
    if (!(await isAllowed(call, policy, bucketPolicy))) found.push(`${call.action} ${call.resource}`);
  }
  return found;
}
