// What SST's real components declare for sst.config.ts, under Pulumi's mocks.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import validate from "asl-validator";
import { beforeAll, describe, expect, test } from "vitest";
import { readCode } from "../../core/runs/code.ts";
import { ACCOUNT, REGION } from "../support/aws/account.ts";
import { deploy, functionOf, SECRET_MARK } from "../support/aws/deploy.ts";
import { unzip } from "../support/aws/lambdas.ts";
import { installedFrom, ORIGINS } from "../support/installs.ts";
import { FUNCTION_NAMES, TRIGGER_NAMES } from "../support/pipeline.ts";
import { SWEEP } from "../support/sweeps.ts";

const TOKEN = "hf_a_secret_token";
const MACHINE = `arn:aws:states:${REGION}:${ACCOUNT}:stateMachine:novel-feedback-test`;
const TOPICS = ["Alarms0", "Builds0"].map((name) => `arn:aws:sns:${REGION}:${ACCOUNT}:${name}`);
const ALL_NAMES = [...FUNCTION_NAMES, ...TRIGGER_NAMES];
const EXECUTION = MACHINE.replace("stateMachine", "execution");

/** A policy as `{ "Effect action action": [resource] }`, with each bucket called by its zone. */
function summary(stack, policy) {
  const short = (arn) =>
    Object.entries(stack.buckets).reduce(
      (text, [zone, name]) => text.replace(`arn:aws:s3:::${name}`, zone),
      arn,
    );
  const all = {};
  for (const { Effect, Action, Resource, ...rest } of policy.Statement) {
    expect(rest).toEqual({});
    const key = [Effect, ...Action].join(" ");
    all[key] = [...(all[key] ?? []), ...Resource.map(short)].sort();
  }
  return all;
}

const versionIn = (folder) => readCode(pathToFileURL(`${folder}/`)).version;

const [LIST, READ, DELETE] = ["Allow s3:ListBucket", "Allow s3:GetObject", "Allow s3:DeleteObject"];
const WRITE = "Allow s3:PutObject s3:AbortMultipartUpload";

describe("deployed", () => {
  /** From the checkout with the defaults, and from the installed package with every setting given. */
  const stacks = {};

  beforeAll(async () => {
    const env = {
      SST_SECRET_HF_TOKEN: TOKEN,
      NOVEL_FEEDBACK_PUBLIC: "true",
      NOVEL_FEEDBACK_CONCURRENCY: "7",
      NOVEL_FEEDBACK_ALARM_EMAIL: "builds@example.org",
      NOVEL_FEEDBACK_ANNOUNCE_EMAIL: "team@example.org",
      NOVEL_FEEDBACK_SCHEDULE: "cron(0 3 * * ? *)",
      NOVEL_FEEDBACK_RAW_LOCK_DAYS: "30",
    };
    stacks.full = await deploy({ env, project: await installedFrom("a tarball") });
    stacks.plain = await deploy();
  }, 600_000);

  test("a project that installed the package deploys its own copy of the code", async () => {
    const { dist, outputs } = stacks.full;
    const versions = [join(dist, "handlers"), await unzip(functionOf(stacks.full, "start").zip)].map(
      versionIn,
    );
    expect(versions).toEqual([outputs.code, outputs.code]);
  });

  test.runIf(SWEEP).each(ORIGINS)(
    "a project that installed %s deploys the same resources and rights, with its own copy of the code",
    async (origin) => {
      const stack = await deploy({ project: await installedFrom(origin) });
      const declared = (of) => ({
        resources: of.resources
          .flatMap(({ type, name }) => (type.startsWith("aws:") ? `${type} ${name}` : []))
          .sort(),
        rights: ALL_NAMES.map((name) => summary(of, functionOf(of, name).policy)),
        definition: JSON.parse(of.one("StateMachine").definition.replaceAll(of.buckets.work, "work")),
      });
      expect(declared(stack)).toEqual(declared(stacks.plain));
      const versions = [join(stack.dist, "handlers"), await unzip(functionOf(stack, "start").zip)].map(
        versionIn,
      );
      expect(versions).toEqual([stack.outputs.code, stack.outputs.code]);
    },
    600_000,
  );

  describe("the buckets", () => {
    const ZONES = ["raw", "work", "releases", "personal"];
    const of = (type, zone, stack = stacks.plain) => stack.one(type, { bucket: stack.buckets[zone] });
    const statements = (zone, stack) => JSON.parse(of("BucketPolicy", zone, stack).policy).Statement;

    test.each(ZONES)("%s is private, encrypted and never emptied", (zone) => {
      expect(of("Bucket", zone).forceDestroy).toBe(false);
      expect(of("BucketPublicAccessBlock", zone, stacks.full)).toMatchObject({
        blockPublicAcls: true,
        blockPublicPolicy: true,
        ignorePublicAcls: true,
        restrictPublicBuckets: true,
      });
      expect(of("BucketServerSideEncryptionConfiguration", zone).rules).toEqual([
        { applyServerSideEncryptionByDefault: { sseAlgorithm: "AES256" } },
      ]);
    });

    test("removing the stack keeps the buckets and all that protects them, and nothing else", () => {
      const { resources, buckets } = stacks.plain;
      const ofBuckets = resources.filter(
        ({ type, state }) => Object.values(buckets).includes(state.bucket) && !type.endsWith("Notification"),
      );
      expect(ofBuckets).toHaveLength(23);
      expect(resources.filter(({ retained }) => retained)).toEqual(ofBuckets);
    });

    test("raw is versioned and locked, and releases is versioned", () => {
      expect(of("Bucket", "raw").objectLockEnabled).toBe(true);
      const retention = (stack) => of("BucketObjectLockConfiguration", "raw", stack).rule.defaultRetention;
      expect(retention(stacks.plain)).toEqual({ mode: "GOVERNANCE", days: 365 });
      expect(retention(stacks.full).days).toBe(30);
      for (const zone of ["raw", "releases"]) {
        expect(of("BucketVersioning", zone).versioningConfiguration).toEqual({ status: "Enabled" });
      }
    });

    test("personal has no lock, no versions and no bar on deleting", () => {
      expect(of("Bucket", "personal").objectLockEnabled).toBeFalsy();
      const versioned = stacks.plain.all("BucketVersioning").map(({ state }) => state.bucket);
      expect(versioned).not.toContain(stacks.plain.buckets.personal);
      expect(statements("personal", stacks.full).map(({ Sid }) => Sid)).toEqual(["TlsOnly"]);
    });

    test("only the cache and the runs expire, and abandoned uploads do everywhere", () => {
      const rules = (zone) =>
        of("BucketLifecycleConfiguration", zone).rules.map((rule) => [
          rule.status,
          rule.filter.prefix,
          rule.expiration ?? rule.abortIncompleteMultipartUpload,
        ]);
      const uploads = ["Enabled", "", { daysAfterInitiation: 2 }];
      expect(rules("raw")).toEqual([uploads]);
      expect(rules("releases")).toEqual([uploads]);
      expect(rules("work")).toEqual([
        uploads,
        ["Enabled", "processed/", { days: 30 }],
        ["Enabled", "derived/", { days: 30 }],
        ["Enabled", "runs/", { days: 90 }],
      ]);
    });

    test("their policies are exactly these denials", () => {
      const [raw, work, releases] = ZONES.map((zone) => `arn:aws:s3:::${stacks.plain.buckets[zone]}`);
      const deny = (Sid, Action, rest) => ({ Sid, Effect: "Deny", Principal: "*", Action, ...rest });
      const tlsOnly = (arn) =>
        deny("TlsOnly", ["s3:*"], {
          Resource: [arn, `${arn}/*`],
          Condition: { Bool: { "aws:SecureTransport": "false" } },
        });
      const Condition = {
        Null: { "s3:if-none-match": "true" },
        Bool: { "s3:ObjectCreationOperation": "true" },
      };
      const deletes = ["s3:DeleteObject", "s3:DeleteObjectVersion"];
      expect(statements("raw")).toEqual([
        tlsOnly(raw),
        deny("WriteOnce", ["s3:PutObject"], { Resource: [`${raw}/*`], Condition }),
        deny("NoDeletes", deletes, { Resource: [`${raw}/*`] }),
      ]);
      expect(statements("work")).toEqual([
        tlsOnly(work),
        deny("KeepQuarantine", deletes, { Resource: [`${work}/quarantine/*/*.jsonl`] }),
      ]);
      expect(statements("releases")).toEqual([
        tlsOnly(releases),
        deny("WriteOnce", ["s3:PutObject"], {
          NotResource: [`${releases}/releases/*/index.json`],
          Condition,
        }),
        deny("NoDeletes", deletes, { Resource: [`${releases}/*`] }),
      ]);
    });

    test("nothing is public unless that is asked for, and then only the releases, through one distribution", () => {
      expect(stacks.plain.all("Distribution")).toEqual([]);
      expect(stacks.plain.all("BucketCorsConfiguration")).toEqual([]);
      const { full } = stacks;
      const cdn = full.one("Distribution");
      const bucket = `arn:aws:s3:::${full.buckets.releases}`;
      expect(
        ZONES.flatMap((zone) => statements(zone, full)).filter(({ Effect }) => Effect !== "Deny"),
      ).toEqual([
        {
          Sid: "CloudFront",
          Effect: "Allow",
          Principal: { Service: "cloudfront.amazonaws.com" },
          Action: ["s3:GetObject", "s3:ListBucket"],
          Resource: [bucket, `${bucket}/releases/*`],
          Condition: { StringEquals: { "aws:SourceArn": cdn.arn } },
        },
      ]);
      expect(cdn.origins).toMatchObject([
        {
          domainName: `${full.buckets.releases}.s3.${REGION}.amazonaws.com`,
          originPath: "/releases",
          originAccessControlId: full.all("OriginAccessControl")[0].name,
        },
      ]);
      expect(cdn.defaultCacheBehavior).toMatchObject({ viewerProtocolPolicy: "https-only", compress: false });
      expect(cdn.orderedCacheBehaviors).toMatchObject([
        { pathPattern: "/*/index.json", cachePolicyId: "Managed-CachingDisabled" },
      ]);
      expect(of("BucketCorsConfiguration", "releases", full).corsRules).toMatchObject([
        { allowedMethods: ["GET", "HEAD"], allowedOrigins: ["*"] },
      ]);
      expect(full.outputs.releasesUrl).toBe(`https://${cdn.domainName}`);
    });
  });

  describe("the functions", () => {
    const [INGEST, EITHER] = [
      ["fetch", "split", "parse", "describe", "merge"],
      ["split", "parse", "describe", "merge", "match", "sift"],
    ];
    const HOME = "personal/personal/*";
    const results = (...names) =>
      names.flatMap((name) => {
        const folder = `${INGEST.includes(name) ? "processed" : "derived"}/${name}/*`;
        if (name === "label") return `${HOME}/${folder}`;
        return EITHER.includes(name) ? [`work/${folder}`, `${HOME}/${folder}`] : `work/${folder}`;
      });
    const stage = (name, { read = [], write = [], ...rest }) => {
      const own = ["seal", "upload", "commit"].includes(name) ? [] : results(name);
      const reads = [`work/runs/*/${name}/tasks.jsonl`, ...own, ...read].sort();
      return {
        [LIST]: [...new Set(reads.map((key) => key.split("/")[0]))],
        [READ]: reads,
        [WRITE]: [`work/runs/*/${name}/records/*`, ...own, ...write].sort(),
        ...rest,
      };
    };
    const [COPIES, OWN_QUARANTINE, TOMBSTONES] = ["raw/*", "quarantine/*/*.jsonl", "tombstones/*"].map(
      (key) => `${HOME}/${key}`,
    );
    const [RAW, STAGED, QUARANTINE] = [
      "raw/raw/sha256/*",
      "work/processed/staged/*/*",
      "work/quarantine/*/*.jsonl",
    ];
    const ANSWERS = ["raw/raw/answers/*", `${HOME}/answers/*`];
    const [CLAIMS, TABLES] = ["releases/releases/*/claims/*.json", "releases/releases/*/*/data/*.jsonl.gz"];

    const S3_ACCESS = {
      plan: {
        [LIST]: ["work"],
        [READ]: [...results("calibrate", "check"), "work/runs/*"],
        [WRITE]: [
          "*/batches.json",
          "*/collected.json",
          "*/plan.json",
          "*/tasks.jsonl",
          "failure.json",
          "outcome.json",
          "started-over.json",
        ].map((key) => `work/runs/*/${key}`),
        [DELETE]: ["*/collected.json", "*/plan.json", "*/records/*", "resume.json"].map(
          (key) => `work/runs/*/${key}`,
        ),
      },
      start: {
        [LIST]: ["raw", "releases", "work"],
        [READ]: [
          ANSWERS[0],
          RAW,
          "releases/releases/*",
          "work/derived/*",
          "work/manifests/*",
          "work/processed/*",
          QUARANTINE,
        ],
        [WRITE]: [RAW, "work/runs/*/request.json"],
        "Allow sns:Publish": TOPICS,
        "Allow states:StartExecution": [MACHINE],
      },
      announce: {
        [LIST]: ["work"],
        [READ]: ["failure", "outcome", "request"].map((name) => `work/runs/*/${name}.json`),
        "Allow sns:Publish": TOPICS,
      },
      fetch: stage("fetch", { read: [RAW, STAGED], write: [RAW, STAGED], [DELETE]: [STAGED] }),
      split: stage("split", { read: [RAW, COPIES] }),
      parse: stage("parse", {
        read: [RAW, COPIES, ...results("split"), QUARANTINE, OWN_QUARANTINE],
        write: [QUARANTINE, OWN_QUARANTINE],
      }),
      describe: stage("describe", { read: [ANSWERS[0], ...results("parse")], write: [ANSWERS[0]] }),
      merge: stage("merge", { read: results("parse") }),
      match: stage("match", { read: [RAW, COPIES, ...results("split", "parse", "describe")] }),
      sift: stage("sift", { read: [RAW, COPIES, ...results("split", "match")] }),
      calibrate: stage("calibrate", { read: results("parse", "describe", "merge", "sift") }),
      label: stage("label", {
        read: [
          ...ANSWERS,
          `${HOME}/keys/*`,
          `${HOME}/requests/*`,
          TOMBSTONES,
          OWN_QUARANTINE,
          ...results("parse", "merge", "calibrate"),
        ],
        write: [...ANSWERS, TOMBSTONES, OWN_QUARANTINE],
      }),
      tabulate: stage("tabulate", { read: results("parse", "describe", "calibrate") }),
      simulate: stage("simulate", { read: results("calibrate") }),
      train: stage("train", { read: results("calibrate", "simulate") }),
      write: stage("write", {
        read: [
          ...ANSWERS,
          `${HOME}/requests/*`,
          ...results("parse", "merge", "calibrate", "tabulate", "train"),
        ],
        write: ANSWERS,
      }),
      evaluate: stage("evaluate", { read: results("calibrate", "train") }),
      reality: stage("reality", { read: results("sift", "calibrate", "label", "train") }),
      check: stage("check", { read: results("calibrate", "simulate", "evaluate") }),
      seal: stage("seal", { read: ["releases/releases/*"], write: [CLAIMS] }),
      upload: stage("upload", {
        read: [TABLES, ...results("calibrate", "label", "tabulate", "simulate", "write")],
        write: [TABLES],
      }),
      commit: stage("commit", {
        read: ["releases/releases/*", ...results("calibrate", "train", "write", "reality", "check")],
        write: ["releases/releases/*/*/*", "releases/releases/*/index.json"],
        "Deny s3:PutObject s3:AbortMultipartUpload": [
          TABLES,
          CLAIMS,
          "releases/releases/*/signatures/*/*",
          "releases/releases/*/withdrawals/*.json",
        ],
      }),
    };

    test("there is a function and a role for each handler, and one more role for the state machine", () => {
      const handlers = [
        "plan",
        ...TRIGGER_NAMES,
        ...readdirSync("core/stages").filter((name) => !name.includes(".")),
      ].map((name) => `${name}.handler`);
      const deployed = stacks.plain.all("Function").map(({ state }) => state);
      expect(deployed.map(({ handler }) => handler).sort()).toEqual(handlers.sort());
      expect(new Set(deployed.map(({ role }) => role)).size).toBe(ALL_NAMES.length);
      expect(stacks.plain.all("Role")).toHaveLength(ALL_NAMES.length + 1);
    });

    test.each(ALL_NAMES)("%s has exactly these permissions, and only Lambda can take its role", (name) => {
      const { role, policy, loggingConfig } = functionOf(stacks.plain, name);
      const logGroup = stacks.plain.one("LogGroup", { name: loggingConfig.logGroup });
      expect(summary(stacks.plain, policy)).toEqual({
        ...S3_ACCESS[name],
        "Allow logs:CreateLogStream logs:PutLogEvents": [`${logGroup.arn}:*`],
      });
      expect(role.managedPolicyArns).toEqual([]);
      expect(role.inlinePolicies).toHaveLength(1);
      expect(JSON.parse(role.assumeRolePolicy).Statement).toEqual([
        { Effect: "Allow", Principal: { Service: "lambda.amazonaws.com" }, Action: ["sts:AssumeRole"] },
      ]);
    });

    test.each(ALL_NAMES)("%s runs on Node 24, finds the store, and keeps JSON logs for a month", (name) => {
      const deployed = functionOf(stacks.plain, name);
      expect(deployed).toMatchObject({ runtime: "nodejs24.x", architectures: ["arm64"], timeout: 900 });
      expect([1769, 3008]).toContain(deployed.memorySize);
      expect(JSON.parse(deployed.variables.NOVEL_FEEDBACK_LOCATION)).toEqual({
        buckets: stacks.plain.buckets,
        prefix: "",
      });
      expect(deployed.loggingConfig.logFormat).toBe("JSON");
      expect(stacks.plain.one("LogGroup", { name: deployed.loggingConfig.logGroup }).retentionInDays).toBe(
        30,
      );
    });

    test("every function is given the code of the package, which a checkout bundles first", async () => {
      const { dist, outputs } = stacks.plain;
      expect(outputs.code).toBe(versionIn(join(dist, "handlers")));
      const zips = ALL_NAMES.map((name) => functionOf(stacks.plain, name).zip);
      expect(versionIn(await unzip(zips[0]))).toBe(outputs.code);
      for (const zip of zips) expect(readFileSync(zip).equals(readFileSync(zips[0]))).toBe(true);
    });

    test("a secret seed reaches evaluate alone", () => {
      const { plain } = stacks;
      expect(functionOf(plain, "evaluate").variables.SECRET_SEED).toBe("");
      expect(functionOf(plain, "simulate").variables).not.toHaveProperty("SECRET_SEED");
    });

    test("a model's key reaches only the stages that ask it", () => {
      const given = (key) => ALL_NAMES.filter((name) => key in functionOf(stacks.plain, name).variables);
      expect([given("WRITER_KEY"), given("JUDGE_KEY")]).toEqual([["write"], ["write"]]);
      expect(given("READER_KEY")).toEqual(["describe", "label", "write"]);
    });

    test("HF_TOKEN reaches fetch alone, as a secret, and is optional", () => {
      const { full, plain } = stacks;
      const holders = full.resources.filter(
        ({ type, state }) => type.startsWith("aws:") && JSON.stringify(state).includes(TOKEN),
      );
      expect(holders.map(({ name }) => name)).toEqual(["FetchFunction"]);
      expect(holders[0].state.environment).toHaveProperty(SECRET_MARK);
      expect(functionOf(full, "fetch").variables.HF_TOKEN).toBe(TOKEN);
      expect(JSON.stringify(full.outputs)).not.toContain(TOKEN);
      expect(functionOf(plain, "fetch").variables.HF_TOKEN).toBe("");
    });
  });

  describe("the state machine", () => {
    const definitionOf = (stack) => JSON.parse(stack.one("StateMachine").definition);
    const mapsOf = (stack) => Object.values(definitionOf(stack).States).filter(({ Type }) => Type === "Map");

    test("asl-validator accepts its definition, and would not with a state missing", () => {
      const definition = definitionOf(stacks.plain);
      expect(validate(definition)).toMatchObject({ isValid: true, errors: [] });
      delete definition.States.seal;
      expect(validate(definition).isValid).toBe(false);
    });

    test("its Maps are distributed, use the work bucket and are bounded by the setting", () => {
      expect(mapsOf(stacks.full)).toHaveLength(13);
      const Parameters = { Bucket: stacks.full.buckets.work };
      for (const map of mapsOf(stacks.full)) {
        expect(map).toMatchObject({
          MaxConcurrency: 7,
          ItemReader: { Parameters },
          ResultWriter: { Parameters },
          ItemProcessor: { ProcessorConfig: { Mode: "DISTRIBUTED" } },
        });
      }
      expect(mapsOf(stacks.plain)[0].MaxConcurrency).toBe(100);
    });

    test("its role has exactly these permissions", () => {
      const { plain } = stacks;
      const role = plain.one("Role", { arn: plain.one("StateMachine", { arn: MACHINE }).roleArn });
      expect(summary(plain, JSON.parse(plain.one("RolePolicy", { role: role.name }).policy))).toEqual({
        "Allow lambda:InvokeFunction": FUNCTION_NAMES.map((name) => functionOf(plain, name).arn).sort(),
        [READ]: ["work/runs/*/*/batches.json"],
        [`${WRITE} s3:GetObject s3:ListMultipartUploadParts`]: ["work/runs/_maps/*"],
        "Allow states:StartExecution": [MACHINE],
        "Allow states:DescribeExecution states:StopExecution": [`${EXECUTION}/*`, `${EXECUTION}:*`],
        "Allow states:RedriveExecution": [`${EXECUTION}/*`],
      });
      expect(JSON.parse(role.assumeRolePolicy).Statement).toEqual([
        {
          Effect: "Allow",
          Principal: { Service: "states.amazonaws.com" },
          Action: ["sts:AssumeRole"],
          Condition: { StringEquals: { "aws:SourceAccount": ACCOUNT } },
        },
      ]);
    });

    test("a failed build raises an alarm, which is mailed if there is an address", () => {
      const { full, plain } = stacks;
      expect(full.one("MetricAlarm")).toMatchObject({
        namespace: "AWS/States",
        metricName: "ExecutionsFailed",
        dimensions: { StateMachineArn: MACHINE },
        comparisonOperator: "GreaterThanOrEqualToThreshold",
        threshold: 1,
        alarmActions: [full.outputs.alarmTopic],
      });
      expect(full.one("TopicSubscription", { topic: full.outputs.alarmTopic })).toEqual({
        topic: full.outputs.alarmTopic,
        protocol: "email",
        endpoint: "builds@example.org",
      });
      expect(plain.all("TopicSubscription")).toEqual([]);
    });
  });

  describe("the triggers", () => {
    const arnOf = (name) => functionOf(stacks.full, name).arn;
    const permissionFor = (sourceArn) => stacks.full.one("Permission", { sourceArn });

    /** The one function that a rule calls, and may call. */
    function targetOf(rule) {
      const { arn } = stacks.full.one("EventTarget", { rule: rule.name });
      const permission = permissionFor(rule.arn);
      expect([permission.principal, arn.split(":").at(-1)]).toEqual([
        "events.amazonaws.com",
        permission.function,
      ]);
      return arn;
    }

    test("a manifest in the work bucket calls start", () => {
      const { full } = stacks;
      const { bucket, lambdaFunctions } = full.one("BucketNotification");
      expect(`s3://${bucket}/manifests/`).toBe(full.outputs.manifests);
      const call = {
        lambdaFunctionArn: arnOf("start"),
        events: ["s3:ObjectCreated:*"],
        filterPrefix: "manifests/",
      };
      expect(lambdaFunctions).toEqual([".yaml", ".yml"].map((filterSuffix) => ({ ...call, filterSuffix })));
      expect(permissionFor(`arn:aws:s3:::${full.buckets.work}`)).toMatchObject({
        function: "novel-feedback-test-start",
        principal: "s3.amazonaws.com",
        sourceAccount: ACCOUNT,
      });
      expect(functionOf(full, "start").ephemeralStorage.size).toBe(5120);
    });

    test("so does the schedule, if there is one", () => {
      expect(targetOf(stacks.full.one("EventRule", { scheduleExpression: "cron(0 3 * * ? *)" }))).toBe(
        arnOf("start"),
      );
      expect(stacks.plain.one("EventRule").scheduleExpression).toBeUndefined();
    });

    test("the end of an execution calls announce, whose topic is mailed if there is an address", () => {
      const { full } = stacks;
      const rule = full.one("EventRule", { scheduleExpression: undefined });
      expect(targetOf(rule)).toBe(arnOf("announce"));
      expect(JSON.parse(rule.eventPattern)).toEqual({
        source: ["aws.states"],
        "detail-type": ["Step Functions Execution Status Change"],
        detail: { stateMachineArn: [MACHINE], status: ["SUCCEEDED", "FAILED", "TIMED_OUT", "ABORTED"] },
      });
      expect(full.one("TopicSubscription", { topic: full.outputs.buildTopic }).endpoint).toBe(
        "team@example.org",
      );
    });

    test.each(TRIGGER_NAMES)("an event that %s cannot handle goes to the alarm's topic", (name) => {
      const { plain } = stacks;
      const { destinationConfig } = plain.one("FunctionEventInvokeConfig", {
        functionName: functionOf(plain, name).name,
      });
      expect(destinationConfig).toEqual({ onFailure: { destination: plain.outputs.alarmTopic } });
    });
  });

  test("the operator's policy has exactly these permissions", () => {
    const { plain } = stacks;
    const work = ["work/derived/*", "work/manifests/*", "work/processed/*"];
    expect(
      summary(plain, JSON.parse(plain.one("Policy", { arn: plain.outputs.operatorPolicy }).policy)),
    ).toEqual({
      [LIST]: ["personal", "raw", "releases", "work"],
      [READ]: [
        "personal/personal/*",
        "raw/raw/answers/*",
        "raw/raw/sha256/*",
        "releases/releases/*",
        ...work,
        "work/quarantine/*/*.jsonl",
        "work/runs/*",
      ],
      [WRITE]: [
        "personal/personal/*",
        "raw/raw/sha256/*",
        "releases/releases/*/index.json",
        "releases/releases/*/signatures/*/*",
        "releases/releases/*/withdrawals/*.json",
        "work/manifests/*",
        "work/runs/*",
      ],
      [DELETE]: ["personal/personal/*", ...work, "work/runs/*"],
      "Allow states:ListStateMachines": ["*"],
      "Allow states:ListTagsForResource states:StartExecution": [MACHINE],
      "Allow states:DescribeExecution states:StopExecution states:RedriveExecution": [`${EXECUTION}:*`],
    });
  });
});
