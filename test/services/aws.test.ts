// `--aws` against the deployed definition on moto, with the deployed zips on Node 24 and MinIO as S3.
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { startCloud } from "../support/aws/cloud.ts";
import { deploy } from "../support/aws/deploy.ts";
import { novelText, sharedBuild, source, writeProject } from "../support/builds.ts";
import { cli } from "../support/cli.ts";
import { startServer } from "../support/http-server.ts";
import { FUNCTION_NAMES } from "../support/pipeline.ts";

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

test("a build with several bad sources says exactly what it says locally", async () => {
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
});

test("a transient error is retried; a function that times out is not, and is named as AWS names it", async () => {
  const calls = { split: 0, parse: 0 };
  const error = (errorType, errorMessage) => ({ failed: true, payload: { errorType, errorMessage } });
  cloud.intercept = (name) => {
    if (name === "split" && calls.split++ === 0) return error("Transient", "Slow down");
    if (name === "parse" && ++calls.parse)
      return error("Sandbox.Timedout", "Task timed out after 900.00 seconds");
  };
  const { status, stderr } = await cloud.cli(["build", writeProject().manifest]);
  expect([status, calls]).toEqual([1, { split: 2, parse: 1 }]);
  expect(errorsIn(stderr)).toMatch(
    /^error: Sandbox.Timedout: Task timed out after 900.00 seconds\n {2}Build again/,
  );
});

test("a detached run can be followed and stopped, and the next build reuses its work", async () => {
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

  await cloud.resetMachine();
  const { version, tasks } = await cloud.cliJson(["build", manifest]);
  expect([version, tasks.parse]).toEqual(["1.0.0", { run: 0, reused: 1 }]);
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
