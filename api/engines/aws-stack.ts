// Finds a deployed stack from the AWS account alone: no checkout and no SST state are needed.
import { readFile } from "node:fs/promises";
import { ListTagsForResourceCommand, paginateListStateMachines, SFNClient } from "@aws-sdk/client-sfn";
import { Failure, messageOf } from "../../core/errors.ts";
import { awsTransport } from "../../core/io/aws-transport.ts";
import type { S3Location } from "../../core/io/store/location.ts";
import { nameOf } from "../../core/io/store/s3-errors.ts";
import { STACK_PREFIX, StackTags } from "../../core/runs/stack.ts";

const ATTEMPTS = 6;

/** `arn` is the state machine's, and `code` the version of the deployed handlers. */
export type Stack = { stage: string; arn: string; code: string; location: S3Location; client: SFNClient };

export async function findStack(named: string | undefined): Promise<Stack> {
  const client = new SFNClient({ maxAttempts: ATTEMPTS, requestHandler: awsTransport(30_000) });
  const deployed = await deployedStacks(client).catch(explainAws("list the state machines"));
  const [stage, arn] = chooseStack(deployed, named ?? (await sstStage()), await client.config.region());
  const { tags = [] } = await client
    .send(new ListTagsForResourceCommand({ resourceArn: arn }))
    .catch(explainAws(`read the tags of ${arn}`));
  const outputs = StackTags.safeParse(Object.fromEntries(tags.map(({ key, value }) => [key, value]))).data;
  if (!outputs) {
    throw new Failure("aws_failed", `${arn} lacks the tags that name its buckets and code`, {
      hint: `Run \`npx sst refresh --stage ${stage}\`, then \`npx sst deploy --stage ${stage}\`.`,
    });
  }
  const buckets = {
    raw: outputs["novel-feedback:raw"],
    work: outputs["novel-feedback:work"],
    releases: outputs["novel-feedback:releases"],
    // Such a stack runs no build of this version, so this is only ever looked in.
    personal: outputs["novel-feedback:personal"] ?? outputs["novel-feedback:work"],
  };
  return { stage, arn, code: outputs["novel-feedback:code"], location: { buckets, prefix: "" }, client };
}

/** The arn of each stage's state machine. */
async function deployedStacks(client: SFNClient): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for await (const page of paginateListStateMachines({ client }, {})) {
    for (const { name = "", stateMachineArn = "" } of page.stateMachines ?? []) {
      if (name.startsWith(STACK_PREFIX)) found.set(name.slice(STACK_PREFIX.length), stateMachineArn);
    }
  }
  return found;
}

/** The stage that `npx sst deploy` would take here. */
async function sstStage(): Promise<string | undefined> {
  return process.env.SST_STAGE || (await readFile(".sst/stage", "utf8").catch(() => "")).trim() || undefined;
}

function chooseStack(
  deployed: Map<string, string>,
  wanted: string | undefined,
  region: string,
): [stage: string, arn: string] {
  const fitting = [...deployed].filter(([stage]) => wanted === undefined || stage === wanted);
  if (fitting.length === 1) return fitting[0];
  const stages = [...deployed.keys()].sort().join(", ");
  if (fitting.length > 1) {
    throw new Failure("bad_call", `several stages are deployed in ${region}: ${stages}`, {
      hint: "Name one with --stage.",
    });
  }
  const [what, flag] =
    wanted === undefined ? ["no stack", ""] : [`no stage "${wanted}"`, ` --stage ${wanted}`];
  throw new Failure("not_found", `${what} is deployed in ${region}${stages && `; there is: ${stages}`}`, {
    hint: `Check --stage, AWS_REGION and AWS_PROFILE, or run \`npx sst deploy${flag}\` (see \`novel-feedback init --aws\`).`,
  });
}

/** For `.catch`: turns the SDK's error into a Failure that says what was being done. */
export function explainAws(action: string, hint?: string): (error: unknown) => never {
  return (error) => {
    const advice = [adviceFor(error), hint].filter(Boolean).join(" ");
    throw new Failure("aws_failed", `cannot ${action}: ${messageOf(error)}`, { hint: advice });
  };
}

function adviceFor(error: unknown): string {
  if (nameOf(error).startsWith("AccessDenied")) {
    return "Attach the stack's operator policy to your user or role (see docs/aws.md).";
  }
  return "Check your connection and HTTPS_PROXY, and that AWS_PROFILE (or your keys) and AWS_REGION are set and current.";
}
