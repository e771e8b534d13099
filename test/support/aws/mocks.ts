// Runs in a process of its own, bundled with sst.config.ts. Pulumi's mocks stand in for the AWS provider.
import { writeFileSync } from "node:fs";
import * as pulumi from "@pulumi/pulumi";
import { ACCOUNT, REGION } from "./account.ts";

const resources = [];

/** What the provider would add to a resource's inputs. */
function computed(type, name, inputs) {
  const own = inputs.name ?? `${inputs.namePrefix ?? name}0`;
  const regional = (service, resource) => ({
    name: own,
    arn: `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`,
  });
  switch (type.split(":")[1]) {
    case "s3/bucket":
      return {
        arn: `arn:aws:s3:::${inputs.bucket}`,
        bucketRegionalDomainName: `${inputs.bucket}.s3.${REGION}.amazonaws.com`,
      };
    case "iam/role":
      return { name: own, arn: `arn:aws:iam::${ACCOUNT}:role/${own}` };
    case "iam/policy":
      return { name: own, arn: `arn:aws:iam::${ACCOUNT}:policy/${own}` };
    case "lambda/function":
      return regional("lambda", `function:${own}`);
    case "cloudwatch/logGroup":
      return regional("logs", `log-group:${own}`);
    case "sfn/stateMachine":
      return regional("states", `stateMachine:${own}`);
    case "cloudwatch/eventRule":
      return regional("events", `rule/${own}`);
    case "sns/topic":
      return regional("sns", own);
    case "cloudfront/distribution":
      return { arn: `arn:aws:cloudfront::${ACCOUNT}:distribution/E1`, domainName: "d1.cloudfront.example" };
    case "index/randomBytes":
      return { base64: Buffer.alloc(32).toString("base64") };
    default:
      return {};
  }
}

function call({ token, inputs }) {
  const name = token.split(":")[2];
  if (name === "getPartition") return { partition: "aws" };
  if (name === "getRegion") return { region: REGION, name: REGION };
  if (name === "getCallerIdentity") return { accountId: ACCOUNT };
  if (name === "getPolicyDocument")
    return { ...inputs, json: JSON.stringify({ Statement: inputs.statements }) };
  if (token.startsWith("aws:cloudfront/")) return { id: inputs.name };
  throw new Error(`no mock for ${token}`);
}

/** Runs SST's `run` on the config, and writes `{ resources, outputs }` to a file when all is done. */
export async function deployToMocks(run, config, file) {
  await pulumi.runtime.setMocks(
    {
      call,
      newResource({ type, name, inputs }) {
        const state = { ...inputs, ...computed(type, name, inputs) };
        resources.push({ type, name, state });
        return { id: name, state };
      },
    },
    $app.name,
    $app.stage,
  );
  const options = new Map();
  let outputs = {};
  await pulumi.runtime.runInPulumiStack(async () => {
    const result = await run(() => {
      // After SST's own transformations, which also set options.
      pulumi.runtime.registerStackTransformation(
        ({ type, name, opts }) => void options.set(type + name, opts),
      );
      return config.run();
    });
    pulumi.output(result).apply((values) => (outputs = values));
    return result;
  });
  // Components go on declaring resources for as long as any of their inputs is unresolved.
  process.once("beforeExit", async () => {
    for (const resource of resources) {
      resource.retained = options.get(resource.type + resource.name)?.retainOnDelete ?? false;
      if (resource.state.source) resource.state.source = await resource.state.source.path;
    }
    writeFileSync(file, JSON.stringify({ resources, outputs }));
  });
}
