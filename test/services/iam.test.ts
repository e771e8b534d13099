// Every S3 call of some real builds, put to an IAM simulator with the policies that the stack declares.
import { generateKeyPairSync } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { altered } from "../support/alter.ts";
import { startCloud } from "../support/aws/cloud.ts";
import { deploy } from "../support/aws/deploy.ts";
import { callsOf, grantsOf, isAllowed, policyOf, refused } from "../support/aws/iam.ts";
import { source, writeProject } from "../support/builds.ts";
import { ALL, jsonl, logSource, NOVELS, reading } from "../support/event-logs.ts";
import { sendFile, startServer } from "../support/http-server.ts";
import { editing, startModel } from "../support/model-server.ts";
import { FUNCTION_NAMES } from "../support/pipeline.ts";
import { SWEEP } from "../support/sweeps.ts";

let [stack, cloud] = [];

function ratings(count) {
  const rows = Array.from(
    { length: count },
    (_, i) => `${1 + (i % 997)},${1 + (i % 101)},${1 + ((i * i) % 5)}\n`,
  );
  return `user_id,book_id,rating\n${rows.join("")}`;
}

/** Over the 16 MiB from which a write has several parts. */
const LARGE = Buffer.from(ratings(2_000_000));

const LOG = [
  ...[...Array(30).keys()].flatMap((n) => reading(`p${n}`, "Hello")),
  ...[...Array(10).keys()].flatMap((n) => editing(`e${n}`, "new")),
  { user_id: "p0", timestamp: 0, event_type: "open", entity_id: "none#1" },
  { user_id: "gone", timestamp: 0, event_type: "delete" },
];

beforeAll(async () => {
  stack = await deploy();
  cloud = await startCloud(stack);
  const server = await startServer((request, response, n) =>
    sendFile(request, response, LARGE, n === 0 ? { cutAt: 1 << 20 } : {}),
  );
  const sourcesWith = (pin) => [
    source("novels", [{ path: "novels/*.txt", title: "Harbour", author: "Ann Bey" }]),
    source("shelf", [{ path: "shelf/*.csv" }], { kind: "goodreads" }),
    source("club", [{ path: "shelf/*.csv" }], { kind: "goodreads", personal: true, consent: ALL }),
    source("ratings", [{ url: `${server.origin}/large.csv`, sha256: pin }, { path: "damaged.csv.gz" }], {
      kind: "goodreads",
    }),
    source("draft", [{ path: resolve("manifests/sample/lantern-zh.txt") }], { personal: true, consent: ALL }),
    logSource({ consent: ALL }),
  ];
  const { model } = await startModel();
  const project = writeProject(
    {
      sources: sourcesWith(sha256(LARGE)),
      evaluation: { readers: 2 },
      train: { epochs: 1, trial_readers: 0 },
      writing: {
        model: model("writer"),
        ...{ stories: 1, readers: 2, chapters: 1, candidates: 2, levels: ["candidate"], edits_from: ["app"] },
      },
    },
    {
      "shelf/books.csv": "book_id,title,authors\n1,Harbour,Ann Bey\n",
      "shelf/ratings.csv": ratings(2000),
      "damaged.csv.gz": gzipSync(`${ratings(500)}7,7,seven\n`),
      "logs/a.gz": gzipSync(`${jsonl(LOG)}{\n`),
    },
  );
  const build = async () => {
    await cloud.resetMachine();
    return cloud.cli(["build", project.manifest, "--json"]);
  };
  const first = await build();
  expect(JSON.parse(first.stdout)).toMatchObject({
    unchanged: false,
    records_quarantined: 3,
    erased: [{ records_erased: 1 }],
  });
  // The erasure makes a new version. The short form leaves that to the build that starts over.
  if (SWEEP) expect(JSON.parse((await build()).stdout)).toMatchObject({ version: "1.1.0" });
  const Bucket = stack.buckets.work;
  const { key: Key } = cloud.calls.findLast(({ key }) => /^derived\/check\/.*quality.json$/.test(key));
  const { Body } = await cloud.minio.client.send(new GetObjectCommand({ Bucket, Key }));
  const changed = altered(await Body.transformToByteArray());
  await cloud.minio.client.send(new PutObjectCommand({ Bucket, Key, Body: changed }));
  expect(JSON.parse((await build()).stdout)).toMatchObject({
    version: "1.1.0",
    unchanged: SWEEP,
    started_over: true,
  });
  project.write({ sources: sourcesWith("1".repeat(64)) });
  expect(JSON.parse((await build()).stdout).errors).toMatchObject([{ code: "checksum_mismatch" }]);
  const [failed] = (await cloud.cliJson(["status"])).runs;
  const resumed = await cloud.cli(["resume", failed.run, "--json"]);
  expect(JSON.parse(resumed.stdout).errors).toMatchObject([{ code: "checksum_mismatch" }]);

  // A reader's model may see no personal novel, so it needs a build of its own. An event on no chapter ends that at label.
  const alone = writeProject(
    {
      reader: { model: model("reader"), comments_from: ["notes"] },
      sources: [NOVELS, { ...logSource({ consent: ALL }), id: "notes" }],
    },
    { "logs/a.jsonl": jsonl(reading("p0", "Hello", {}, [1, 999])) },
  );
  await cloud.resetMachine();
  expect((await cloud.cli(["build", alone.manifest])).stderr).toContain("more than max_quarantined");

  const { run } = JSON.parse(first.stdout);
  const key = join(project.folder, "key.pem");
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  writeFileSync(key, privateKey.export({ type: "pkcs8", format: "pem" }));
  const commands = (...all) => Promise.all(all.map((args) => cloud.cliJson(args)));
  await commands(["status", run], ["sign", "tiny@latest", "--key", key], ["verify", "tiny@latest", "--raw"]);
  await cloud.minio.client.send(
    new PutObjectCommand({ Bucket, Key: `derived/check/${"0".repeat(64)}/_done.json`, Body: "{}" }),
  );
  await commands(["withdraw", "tiny@1.0.0", "--reason", "A test."], ["gc"]);
  await commands(["subject", "p1", "--source", "app"]);
  expect(await cloud.cliJson(["forget", "p1", "--source", "app"])).toMatchObject({ records_erased: 10 });
}, 600_000);
afterAll(() => cloud?.stop());

async function anyAllowed(calls, policy) {
  for (const call of calls) if (await isAllowed(call, policy)) return true;
  return false;
}

test("the calls include staged pieces, multipart uploads, a gzip's parts, quarantine, a failure and gc", () => {
  const seen = cloud.calls.map(({ caller, operation, key }) => `${caller} ${operation} ${key}`).join("\n");
  const expected = [
    /^fetch PutObject processed\/staged\//m,
    /^fetch DeleteObject processed\/staged\//m,
    /^fetch CompleteMultipartUpload raw\//m,
    /^fetch AbortMultipartUpload raw\//m,
    /^operator DeleteObject derived\//m,
    /^operator PutObject releases\/tiny\/signatures\//m,
    /^parse GetObject processed\/split\//m,
    /^parse PutObject quarantine\//m,
    /^label PutObject personal\/app\/tombstones\//m,
    /^operator DeleteObject personal\/app\/raw\//m,
    /^plan PutObject runs\/.*\/failure.json/m,
  ];
  expect(expected.filter((pattern) => !pattern.test(seen))).toEqual([]);
});

describe.each([...FUNCTION_NAMES, "machine", "operator"])("%s", (caller) => {
  test("is allowed every call that it made", async () => {
    expect(callsOf(cloud, caller).length).toBeGreaterThan(1);
    expect(await refused(stack, callsOf(cloud, caller), policyOf(stack, caller))).toEqual([]);
  });
});

describe.each(FUNCTION_NAMES)("%s", (name) => {
  test("used each write and delete that it is granted", async () => {
    const grants = grantsOf(policyOf(stack, name)).filter(({ action }) =>
      /^s3:(?!GetObject$|ListBucket$)/.test(action),
    );
    const unused = [];
    for (const { action, resource } of grants) {
      // Only a large write that fails is aborted, so that right is needed wherever the role writes.
      const needed = action === "s3:AbortMultipartUpload" ? "s3:PutObject" : action;
      const calls = callsOf(cloud, name).filter((call) => call.action === needed);
      const alone = {
        Version: "2012-10-17",
        Statement: [{ Effect: "Allow", Action: needed, Resource: resource }],
      };
      if (!(await anyAllowed(calls, alone))) unused.push(`${action} ${resource}`);
    }
    expect(grants.length).toBeGreaterThan(0);
    expect(unused).toEqual([]);
  });
});

test("the check can fail: another stage's role is refused fetch's calls", async () => {
  expect(await refused(stack, callsOf(cloud, "fetch"), policyOf(stack, "split"))).toContainEqual(
    expect.stringMatching(/^s3:PutObject .*\/raw\//),
  );
});
