// A deployed stack, run on loopback: moto as Step Functions, MinIO as S3, and the functions' zips on Node 24.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { buffer, json, text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import {
  CreateStateMachineCommand,
  ListExecutionsCommand,
  ListStateMachinesCommand,
  SFNClient,
} from "@aws-sdk/client-sfn";
import { cli, cliJson, startCli } from "../cli.ts";
import { startServer } from "../http-server.ts";
import { freePort, startMinio } from "../minio.ts";
import { tempFolder } from "../temp.ts";
import { REGION } from "./account.ts";
import { hostLambdas } from "./lambdas.ts";
import { program } from "./programs.ts";
import { callOf, recordingProxy } from "./s3-calls.ts";
import { withRedrive } from "./step-functions.ts";

/**
 * `calls` gathers every S3, SNS and Step Functions call with its `caller`: a function's name, "machine" or "operator".
 * `intercept(name, event)` may hold up an invocation, or answer it in the function's place.
 */
export async function startCloud(stack) {
  const minio = await startMinio();
  for (const [zone, name] of Object.entries(stack.buckets)) {
    await minio.createBucket(name, { ObjectLockEnabledForBucket: zone === "raw" });
  }
  const calls = [];
  const announced = [];
  const envOf = async (caller) => {
    const note = (call) => calls.push(Object.assign(call, { caller }));
    return {
      ...minio.env,
      AWS_ENDPOINT_URL: await recordingProxy(minio.endpoint, note),
      AWS_ENDPOINT_URL_SFN: await stepFunctions.endpoint(note),
      AWS_ENDPOINT_URL_SNS: await recordingSns(note, announced),
    };
  };
  const lambdas = hostLambdas(stack, envOf);
  const cloud = {
    minio,
    calls,
    announced,
    logs: lambdas.logs,
    invoke: lambdas.invoke,
    intercept: () => undefined,
  };

  const services = await startServer(async (request, response) => {
    const name = /^\/2015-03-31\/functions\/.*-(\w+)\/invocations$/.exec(request.url)?.[1];
    if (!name) return passToS3(minio.client, request, response, calls);
    const event = await json(request);
    const { payload, failed } = (await cloud.intercept(name, event)) ?? (await lambdas.invoke(name, event));
    response
      .writeHead(200, failed ? { "x-amz-function-error": "Unhandled" } : {})
      .end(JSON.stringify(payload));
  });
  const moto = await startMoto(new URL(services.origin).port);
  const sfn = new SFNClient({ endpoint: moto.endpoint, region: REGION });
  const createMachine = (name, tags, changes) => {
    const { roleArn } = stack.one("StateMachine");
    const definition = JSON.stringify({ ...JSON.parse(stack.one("StateMachine").definition), ...changes });
    const pairs = Object.entries(tags).map(([key, value]) => ({ key, value }));
    return sfn.send(new CreateStateMachineCommand({ name, definition, roleArn, tags: pairs }));
  };
  const { name, tags } = stack.one("StateMachine");

  async function resetMachine(changes) {
    await moto.reset();
    await createMachine(name, tags, changes);
  }
  /** moto takes seconds to parse the definition, so a machine that has not run is kept. */
  async function isUnused() {
    const { stateMachines } = await sfn.send(new ListStateMachinesCommand({}));
    if (stateMachines.length !== 1) return false;
    const { executions } = await sfn.send(new ListExecutionsCommand(stateMachines[0]));
    return executions.length === 0;
  }
  const stepFunctions = withRedrive(moto.endpoint, sfn, resetMachine);

  // An empty folder, as for a colleague who has the command and did not deploy.
  const operator = {
    main: stack.main,
    cwd: tempFolder(),
    env: {
      ...(await envOf("operator")),
      SST_STAGE: "",
    },
  };
  const onAws = (run) => (args, env) =>
    run([...args, "--aws"], { ...operator, env: { ...operator.env, ...env } });
  return Object.assign(cloud, {
    sfn,
    /** Another machine in the account, which is never run. */
    createMachine: (name, tags) =>
      createMachine(name, tags, { StartAt: "End", States: { End: { Type: "Succeed" } } }),
    cli: onAws(cli),
    cliJson: onAws(cliJson),
    startCli: onAws(startCli),
    /** moto cannot start a second execution of a machine, so call this before each build. The buckets stay. */
    async resetMachine() {
      stepFunctions.forget();
      if (!(await isUnused())) await resetMachine();
    },
    async stop() {
      sfn.destroy();
      await Promise.all([moto.stop(), lambdas.stop(), minio.stop()]);
    },
  });
}

/** The ItemReader's and ResultWriter's calls. moto signs them with keys of its own, so they are made anew. */
async function passToS3(client, request, response, calls) {
  const call = { ...callOf(request), caller: "machine" };
  calls.push(call);
  const object = { Bucket: call.bucket, Key: call.key };
  try {
    if (call.operation === "GetObject") {
      response.end(await buffer((await client.send(new GetObjectCommand(object))).Body));
    } else {
      await client.send(new PutObjectCommand({ ...object, Body: await buffer(request) }));
      response.end();
    }
  } catch (error) {
    response.writeHead(error.$metadata?.httpStatusCode ?? 500).end();
  }
}

/** The address of a server that takes SNS's Publish. */
async function recordingSns(note, announced) {
  const server = await startServer(async (request, response) => {
    const fields = Object.fromEntries(new URLSearchParams(await text(request)));
    note({ operation: fields.Action, action: `sns:${fields.Action}`, resource: fields.TopicArn });
    announced.push(fields);
    response.end(
      "<PublishResponse><PublishResult><MessageId>1</MessageId></PublishResult></PublishResponse>",
    );
  });
  return server.origin;
}

/** moto calls localhost:$MOTO_PORT for Lambda and S3, whatever port it listens on itself. */
async function startMoto(servicesPort) {
  const port = await freePort();
  const endpoint = `http://127.0.0.1:${port}`;
  const child = spawn(program("moto_server"), ["-H", "127.0.0.1", "-p", String(port)], {
    stdio: "ignore",
    env: { HOME: tempFolder(), MOTO_PORT: servicesPort, AWS_EC2_METADATA_DISABLED: "true" },
  });
  const exited = once(child, "exit");
  const post = (path, body = {}) =>
    fetch(`${endpoint}/moto-api/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    }).then((response) => response.text());
  const configure = () => post("config", { stepfunctions: { execute_state_machine: true } });
  while (!(await configure().catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error(`moto exited with ${child.exitCode}`);
    await sleep(100);
  }
  return {
    endpoint,
    reset: () => post("reset").then(configure),
    stop: () => child.kill("SIGKILL") && exited,
  };
}
