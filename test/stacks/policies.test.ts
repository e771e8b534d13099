import { describe, expect, test } from "vitest";
import { isWriteOnce, keys, zoneOf } from "../../core/io/store/layout.ts";
import { bucketPolicy, functionPolicy, machinePolicy, operatorPolicy } from "../../stacks/policies.ts";
import { ACCOUNT, REGION } from "../support/aws/account.ts";
import { EVERYTHING, isAllowed } from "../support/aws/iam.ts";
import { FUNCTION_NAMES } from "../support/pipeline.ts";

const BUCKETS = {
  raw: "arn:aws:s3:::raw",
  work: "arn:aws:s3:::work",
  releases: "arn:aws:s3:::releases",
  personal: "arn:aws:s3:::personal",
};
const MACHINE = `arn:aws:states:${REGION}:${ACCOUNT}:stateMachine:novel-feedback-test`;
const EXECUTION = `arn:aws:states:${REGION}:${ACCOUNT}:execution:novel-feedback-test`;
const LOGS = `arn:aws:logs:${REGION}:${ACCOUNT}:log-group:logs`;

const POLICIES = {
  ...Object.fromEntries(
    FUNCTION_NAMES.map((name) => [name, JSON.parse(functionPolicy(name, BUCKETS, LOGS))]),
  ),
  machine: JSON.parse(machinePolicy(BUCKETS, MACHINE, [])),
  operator: JSON.parse(operatorPolicy(BUCKETS, MACHINE)),
};

const REPLACING = { "s3:ObjectCreationOperation": "true" };
const CREATING = { ...REPLACING, "s3:if-none-match": "*" };

const HASH = "ab".repeat(32);
const KEYS = {
  raw: keys.raw(HASH),
  quarantine: keys.quarantine(HASH, HASH),
  parsed: keys.marker(keys.task({ name: "parse", phase: "ingest" }, HASH)),
  request: keys.request("r1"),
  claim: keys.claim("books", "1.0.0"),
  table: `${keys.release("books", "1.0.0")}data/novels/train-00000.jsonl.gz`,
  manifest: `${keys.release("books", "1.0.0")}public_manifest.json`,
  index: keys.index("books"),
  withdrawal: keys.withdrawal("books", "1.0.0"),
  signature: `${keys.signatures("books", "1.0.0")}key.json`,
};

function may(policy, action, key, context) {
  const bucket = BUCKETS[zoneOf(key)];
  const call = { action, resource: `${bucket}/${key}`, context };
  return isAllowed(call, policy, JSON.parse(bucketPolicy(zoneOf(key), bucket)));
}

async function whoMay(action, key) {
  const names = [];
  for (const [name, policy] of Object.entries(POLICIES)) {
    if (await may(policy, action, key, CREATING)) names.push(name);
  }
  return names;
}

describe("the roles", () => {
  test.each([
    ["raw", ["fetch", "operator"]],
    ["quarantine", ["parse"]],
    ["parsed", ["parse"]],
    ["request", ["operator"]],
    ["claim", ["seal"]],
    ["table", ["upload"]],
    ["manifest", ["commit"]],
    ["index", ["commit", "operator"]],
    ["withdrawal", ["operator"]],
    ["signature", ["operator"]],
  ])("let %s be written by %j alone", async (name, writers) => {
    expect(await whoMay("s3:PutObject", KEYS[name])).toEqual(writers);
  });

  test("keep raw bytes and quarantined records from every function past the licence gate", async () => {
    expect(await whoMay("s3:GetObject", KEYS.raw)).toEqual([
      "fetch",
      "split",
      "parse",
      "match",
      "sift",
      "operator",
    ]);
    expect(await whoMay("s3:GetObject", KEYS.quarantine)).toEqual(["parse", "operator"]);
  });

  test("let a cached result be removed by the operator alone", async () => {
    expect(await whoMay("s3:DeleteObject", KEYS.parsed)).toEqual(["operator"]);
  });

  test.each([
    ["machine", "states:StartExecution", MACHINE, true],
    ["machine", "states:StopExecution", `${EXECUTION}/label:child`, true],
    ["machine", "states:StopExecution", `${EXECUTION}2/label:child`, false],
    ["operator", "states:StartExecution", MACHINE, true],
    ["operator", "states:StopExecution", `${EXECUTION}:r1`, true],
    ["operator", "states:StopExecution", `${EXECUTION}2:r1`, false],
    ["operator", "states:UpdateStateMachine", MACHINE, false],
  ])("%s, %s on %s: %s", async (name, action, resource, allowed) => {
    expect(await isAllowed({ action, resource }, POLICIES[name])).toBe(allowed);
  });
});

test("a person's raw data is read by those who parse it, and erased by the operator alone", async () => {
  const key = keys.home("app") + keys.raw(HASH);
  const who = async (action) => {
    const allowed = await Promise.all(Object.values(POLICIES).map((policy) => may(policy, action, key)));
    return Object.keys(POLICIES).filter((_, i) => allowed[i]);
  };
  expect([await who("s3:GetObject"), await who("s3:DeleteObject")]).toEqual([
    ["split", "parse", "match", "sift", "operator"],
    ["operator"],
  ]);
});

describe("the buckets, even to an administrator", () => {
  test.each(Object.entries(KEYS))("let %s be replaced only if the store would replace it", async (_, key) => {
    expect(await may(EVERYTHING, "s3:PutObject", key, CREATING)).toBe(true);
    expect(await may(EVERYTHING, "s3:PutObject", key, REPLACING)).toBe(!isWriteOnce(key));
  });

  test("take a part of an upload, which cannot be conditional", async () => {
    const part = { "s3:ObjectCreationOperation": "false" };
    expect(await may(EVERYTHING, "s3:PutObject", KEYS.raw, part)).toBe(true);
  });

  test.each(Object.entries(KEYS))("let %s be deleted only if it can be made again", async (name, key) => {
    for (const action of ["s3:DeleteObject", "s3:DeleteObjectVersion"]) {
      expect(await may(EVERYTHING, action, key)).toBe(name === "parsed" || name === "request");
    }
  });

  test.each([KEYS.raw, KEYS.parsed, KEYS.table])("serve %s over TLS only", async (key) => {
    expect(await may(EVERYTHING, "s3:GetObject", key)).toBe(true);
    expect(await may(EVERYTHING, "s3:GetObject", key, { "aws:SecureTransport": "false" })).toBe(false);
  });
});
