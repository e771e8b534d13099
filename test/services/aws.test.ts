// `--aws` against the deployed definition on moto, with the deployed zips on Node 24 and MinIO as S3.
import { readFileSync } from "node:fs";
import { PutObjectCommand } from "@aws-sdk/client-s3";
import { DescribeExecutionCommand } from "@aws-sdk/client-sfn";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { startCloud } from "../support/aws/cloud.ts";
import { deploy } from "../support/aws/deploy.ts";
import { callsOf, policyOf, refused } from "../support/aws/iam.ts";
import { novelText, sharedBuild, source, writeProject } from "../support/builds.ts";
import { cli } from "../support/cli.ts";
import { ALL, logSource } from "../support/event-logs.ts";
import { startServer } from "../support/http-server.ts";
import { FUNCTION_NAMES, TRIGGER_NAMES } from "../support/pipeline.ts";
import { SWEEP } from "../support/sweeps.ts";

const WAIT = { timeout: 90_000, interval: 300 };

let [stack, cloud] = [];

beforeAll(async () => {
  stack = await deploy();
  cloud = await startCloud(stack);
});
afterAll(() => cloud?.stop());
beforeEach(async () => {
  cloud.intercept = () => undefined;
  await cloud.resetMachine();
});

const errorsIn = (text) => text.slice(text.indexOf("error: "));
const operatorCalls = (start) =>
  new Set(cloud.calls.slice(start).flatMap(({ caller, action }) => (caller === "operator" ? action : [])));
const FINDING = ["states:ListStateMachines", "states:ListTagsForResource"];

/** Holds up a function's next call until the run is stopped: moto ends it only once that call is answered. */
function hold(held) {
  const start = cloud.calls.length;
  const isStopped = () => cloud.calls.slice(start).some(({ operation }) => operation === "StopExecution");
  const gate = { reached: false };
  cloud.intercept = async (name) => {
    if (name !== held) return undefined;
    gate.reached = true;
    cloud.intercept = () => undefined;
    await vi.waitUntil(isStopped, WAIT);
    return { payload: {} };
  };
  return gate;
}

function executionOf(run) {
  const executionArn = `${stack.outputs.stateMachine.replace("stateMachine", "execution")}:${run}`;
  return cloud.sfn.send(new DescribeExecutionCommand({ executionArn }));
}

/** What `announce` says when EventBridge hands it the end of a run. */
async function announcementOf(run) {
  const { name, status, error, cause } = await executionOf(run);
  const { failed, payload } = await cloud.invoke("announce", { detail: { name, status, error, cause } });
  expect(failed, payload?.errorMessage).toBeUndefined();
  return cloud.announced.at(-1);
}

test("the sample gives the local build's digests, tasks and progress", async () => {
  const [{ status, stdout, stderr }, { built: local }] = await Promise.all([
    cloud.cli(["build", "--json"]),
    sharedBuild("sample", []),
  ]);
  expect(status, stderr).toBe(0);
  const built = JSON.parse(stdout);
  const release = `s3://${stack.buckets.releases}/releases/sample/1.0.0`;
  expect(built).toEqual({ ...local, run: built.run, release });
  for (const [stage, { run }] of Object.entries(local.tasks).filter(
    ([stage, { run }]) => stage !== "plan" && run > 0,
  )) {
    expect(stderr).toMatch(new RegExp(`^${stage} +${run}/${run}$`, "m"));
  }

  const logs = cloud.logs
    .join("")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(new Set(logs.map(({ run }) => run))).toEqual(new Set([built.run]));
  expect(new Set(logs.map((line) => line.function))).toEqual(
    new Set(FUNCTION_NAMES.filter((name) => local.tasks[name].run > 0)),
  );
  expect(await cloud.cliJson(["status", built.run])).toMatchObject({
    state: "succeeded",
    engine: "aws",
    release,
  });
});

// In CI, iam.test.ts has a build that fails on moto.
test.runIf(SWEEP)("a build with several bad sources says exactly what it says locally", async () => {
  const server = await startServer((_, response) => response.writeHead(404).end());
  const sources = [
    source("novels", [{ path: "novels/*.txt" }]),
    source("gone", [{ url: `${server.origin}/gone.txt`, sha256: "1".repeat(64) }]),
    source("mispinned", [{ path: "other.txt", sha256: "2".repeat(64) }]),
  ];
  const project = writeProject(
    { sources },
    { "novels/noise.txt": Buffer.alloc(2000), "other.txt": novelText(1) },
  );
  const local = await cli(["build", project.manifest, "--store", project.store, "--json"]);
  const remote = await cloud.cli(["build", project.manifest, "--json"]);
  const { errors } = JSON.parse(local.stdout);
  expect(errors.map(({ code }) => code)).toEqual(["checksum_mismatch", "download_failed", "bad_input"]);
  expect([remote.status, remote.stdout, errorsIn(remote.stderr)]).toEqual([
    1,
    local.stdout,
    errorsIn(local.stderr),
  ]);

  const [{ run, state }] = (await cloud.cliJson(["status"])).runs;
  expect(state).toBe("failed");
  expect((await cloud.cliJson(["status", run])).errors).toEqual(errors);
  expect((await cloud.cli(["resume", run])).stderr).toContain("some of its local files could not be taken");
});

test("a transient error is retried; a function that times out is not, and `resume` finishes its run", async () => {
  const calls = { split: 0, parse: 0 };
  const error = (errorType, errorMessage) => ({ failed: true, payload: { errorType, errorMessage } });
  cloud.intercept = (name) => {
    if (name === "split" && calls.split++ === 0) return error("Transient", "Slow down");
    if (name === "parse" && ++calls.parse)
      return error("Sandbox.Timedout", "Task timed out after 900.00 seconds");
  };
  const { status, stderr } = await cloud.cli([
    "build",
    writeProject({}, { "novels/a.txt": novelText(7) }).manifest,
  ]);
  expect([status, calls]).toEqual([1, { split: 2, parse: 1 }]);
  expect(errorsIn(stderr)).toMatch(
    /^error: Sandbox.Timedout: Task timed out after 900.00 seconds\n {2}Build again/,
  );

  cloud.intercept = () => undefined;
  const [{ run }] = (await cloud.cliJson(["status"])).runs;
  const failure = await announcementOf(run);
  expect(failure.Subject).toBe("novel-feedback test: build failed: tiny");
  expect(failure.Message).toContain("error: Sandbox.Timedout: Task timed out");
  const resume = failure.Message.match(/(?<=novel-feedback )resume .*/)[0].split(" ");
  const { version, tasks } = await cloud.cliJson(resume);
  expect([version, tasks.split, tasks.parse]).toEqual([
    "1.0.0",
    { run: 0, reused: 1 },
    { run: 1, reused: 0 },
  ]);
  expect(await cloud.cliJson(["status", run])).toMatchObject({ state: "succeeded", errors: [] });
  expect((await cloud.cli(resume)).stderr).toContain("has already succeeded");
});

// In CI, the two tests beside it stop a run and resume one.
test.runIf(SWEEP)("a detached run can be followed and stopped, and resumed where it was", async () => {
  const { manifest } = writeProject({ dataset: "detached" }, { "novels/a.txt": novelText(2) });
  const gate = hold("calibrate");
  const { run } = await cloud.cliJson(["build", manifest, "--detach"]);
  await vi.waitUntil(() => gate.reached, WAIT);
  expect(await cloud.cliJson(["status", run])).toMatchObject({
    state: "running",
    tasks: { parse: { total: 1, run: 1 }, calibrate: { total: 1, run: 0 } },
  });
  expect(await cloud.cliJson(["stop", run])).toEqual({ run, state: "stopped" });
  expect((await cloud.cliJson(["status"])).runs[0]).toMatchObject({ run, state: "stopped" });

  expect((await announcementOf(run)).Subject).toBe("novel-feedback test: build stopped: detached");

  const functions = new Set();
  cloud.intercept = (name) => void functions.add(name);
  expect(await cloud.cliJson(["resume", run])).toMatchObject({ run, version: "1.0.0" });
  expect([functions.has("parse"), functions.has("calibrate")]).toEqual([false, true]);
});

test("Ctrl-C leaves the run going, and gives the commands that follow and stop it", async () => {
  const gate = hold("plan");
  const build = cloud.startCli(["build", writeProject({ dataset: "interrupted" }).manifest]);
  await vi.waitUntil(() => gate.reached, WAIT);
  build.child.kill("SIGINT");
  const { signal, stderr } = await build.done;
  expect(signal).toBe("SIGINT");
  const [follow, stop] = stderr
    .match(/(?<=novel-feedback ).* --aws --stage test$/gm)
    .map((line) => line.split(" "));
  expect((await cloud.cliJson(follow)).state).toBe("running");
  expect((await cloud.cliJson(stop)).state).toBe("stopped");
});

describe("without an operator", () => {
  const TIME = "2030-01-02T03:04:05Z";
  const put = (Key, Body) =>
    cloud.minio.client.send(new PutObjectCommand({ Bucket: stack.buckets.work, Key, Body }));
  const manifestOf = (changes) => readFileSync(writeProject({ dataset: "uploaded", ...changes }).manifest);
  const uploadOf = (key) => ({ Records: [{ eventTime: TIME, s3: { object: { key, sequencer: "0A" } } }] });
  const started = () =>
    cloud.calls.filter(({ caller, operation }) => caller === "start" && operation === "StartExecution");
  async function trigger(event) {
    const { failed, payload } = await cloud.invoke("start", event);
    expect(failed, payload?.errorMessage).toBeUndefined();
  }

  test("an uploaded manifest is built with the files beside it, once, and the result is announced", async () => {
    await put("manifests/my books/novels/a.txt", novelText(3));
    await put("manifests/my books/Harbour: notes.md", "To do.");
    await put("manifests/my books/old.yaml", manifestOf());
    await put("manifests/my books/书.yaml", manifestOf({ max_cost: 1 }));
    const event = uploadOf("manifests/my+books/%E4%B9%A6.yaml");
    await trigger(event);
    await trigger(event);
    const { runs } = await cloud.cliJson(["status"]);
    const [{ run }, ...others] = runs.filter(({ dataset }) => dataset === "uploaded");
    expect(others).toEqual([]);
    const project = writeProject({ dataset: "uploaded" }, { "novels/a.txt": novelText(3) });
    const { release_digest } = await project.build();
    await vi.waitUntil(async () => (await executionOf(run)).status !== "RUNNING", {
      ...WAIT,
      interval: 1000,
    });
    const { Subject, Message, TopicArn } = await announcementOf(run);
    expect([Subject, TopicArn]).toEqual([
      "novel-feedback test: build succeeded: uploaded@1.0.0",
      stack.outputs.buildTopic,
    ]);
    expect(Message).toContain("holds: 1 novel, 12 trajectories");
    expect(Message).toContain(`release digest: ${release_digest}`);
  });

  test("the schedule starts every manifest that may be built, and says why not the others", async () => {
    const REFUSED = {
      "a.yaml": [{ seed: "one" }, `s3://${stack.buckets.work}/manifests/my books/a.yaml:2: seed`],
      "b.yml": [{ max_cost: 0.0001 }, "above its max_cost of $0.0001\n    "],
      "c.yaml": [
        { sources: [source("own", [{ path: "../../proc/self/environ" }])] },
        "leads out of the manifest's folder",
      ],
      "d.yaml": [
        { sources: [source("novels", [{ path: "novels" }]), logSource({ consent: ALL })] },
        "is personal or granted",
      ],
      "e.yaml": [{ evaluation: { secret_seed_env: "SECRET_SEED" } }, "or neither"],
      "f.yaml": [{ evaluation: { secret_seed_commitment: "a".repeat(64) } }, "or neither"],
    };
    for (const [name, [changes]] of Object.entries(REFUSED))
      await put(`manifests/my books/${name}`, manifestOf(changes));
    const [before, said] = [started().length, cloud.announced.length];
    // Only the start matters here.
    cloud.intercept = () => ({ failed: true, payload: { errorType: "Error", errorMessage: "enough" } });
    await trigger({ "detail-type": "Scheduled Event", id: "1", time: TIME });
    expect(started().length - before).toBe(1);
    const causes = { ...REFUSED, "old.yaml": [{}, "书.yaml, which is newer, also builds uploaded"] };
    expect(cloud.announced.slice(said).sort((a, b) => a.Subject.localeCompare(b.Subject))).toMatchObject(
      Object.entries(causes).map(([name, [, cause]]) => ({
        Subject: `novel-feedback test: build refused: manifests/my books/${name}`,
        Message: expect.stringContaining(cause),
        "MessageAttributes.entry.1.Value.StringValue": "refused",
      })),
    );
  });

  test.each(TRIGGER_NAMES)("IAM allows every call that %s made", async (name) => {
    const calls = callsOf(cloud, name);
    expect(calls.map(({ action }) => action)).toEqual(
      expect.arrayContaining(["sns:Publish", "s3:GetObject"]),
    );
    expect(await refused(stack, calls, policyOf(stack, name))).toEqual([]);
  });
});

describe("finding the stack", () => {
  const withOtherCode = () => ({ ...stack.one("StateMachine").tags, "novel-feedback:code": "0".repeat(64) });

  test("other code than the deployed is refused before anything is uploaded", async () => {
    await cloud.createMachine("novel-feedback-old", withOtherCode());
    const start = cloud.calls.length;
    const { status, stderr } = await cloud.cli(["build", "--stage", "old"]);
    expect(status).toBe(1);
    expect(stderr).toContain(
      `stage old runs code 000000000000, but this command is ${stack.outputs.code.slice(0, 12)}`,
    );
    expect(stderr).toContain("npx sst deploy --stage old");
    expect(operatorCalls(start)).toEqual(new Set(FINDING));
  });

  test("of several stages one must be named, by --stage or as for SST", async () => {
    await cloud.createMachine("novel-feedback-old", withOtherCode());
    await cloud.createMachine("someone-elses", {});
    const unnamed = await cloud.cli(["status"]);
    expect([unnamed.status, unnamed.stderr]).toEqual([
      2,
      expect.stringContaining("deployed in us-east-1: old, test\n"),
    ]);
    expect((await cloud.cli(["status"], { SST_STAGE: "test" })).status).toBe(0);
    const missing = await cloud.cli(["status", "--stage", "prod"], { SST_STAGE: "test" });
    expect([missing.status, missing.stderr]).toEqual([
      1,
      expect.stringContaining('no stage "prod" is deployed'),
    ]);
  });

  test("a refusal by IAM points to the operator policy", async () => {
    const denying = await startServer((_, response) =>
      response
        .writeHead(400)
        .end(JSON.stringify({ __type: "AccessDeniedException", message: "not authorized" })),
    );
    const { status, stderr } = await cloud.cli(["status"], { AWS_ENDPOINT_URL_SFN: denying.origin });
    expect(status).toBe(1);
    expect(stderr).toMatch(/^error: cannot list the state machines: not authorized\n.*operator policy/);
  });

  test("a dry run reads the stack's buckets and writes nothing", async () => {
    const start = cloud.calls.length;
    const { files } = await cloud.cliJson([
      "build",
      writeProject({}, { "novels/a.txt": novelText(9) }).manifest,
      "--dry-run",
    ]);
    expect(files).toMatchObject([{ name: "a.txt", action: "copy" }]);
    expect(operatorCalls(start)).toEqual(new Set([...FINDING, "s3:GetObject"]));
  });
});
