import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const shared = {
  // Loading the source afresh for each file would take a third of the time.
  isolate: false,
  // These only end a hang. On a busy machine, a test that waits for a shared build can take minutes.
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 60_000 } },
  setupFiles: ["test/support/each-file.ts"],
  // No test may reach AWS or a proxy, whatever the caller's environment holds.
  env: {
    AWS_ENDPOINT_URL: "http://127.0.0.1:9",
    AWS_ACCESS_KEY_ID: "testing",
    AWS_SECRET_ACCESS_KEY: "testing-secret",
    AWS_SESSION_TOKEN: "",
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
    HF_TOKEN: "",
    NO_PROXY: "*",
    no_proxy: "*",
  },
};

/** These make many whole builds each, or simulate or train at length, which would take `npm test` past two minutes. */
const BUILDS = [
  "audit/takedown",
  "cli/build",
  "download/build",
  "evaluation/closed-loop",
  "evaluation/commands",
  "licensing/gate",
  "model/learning",
  "people/comments",
  "people/erasure",
  "people/forget",
  "people/histories",
  "people/layouts",
  "people/logs",
  "pilot/rehearsal",
  "pilot/server",
  "quality/checks",
  "reader/reader",
  "reality/build",
  "reality/reality",
  "release/first-personal",
  "release/publish",
  "report/planted-text",
  "runs/dry-run",
  "runs/gc",
  "runs/status",
  "sources/qidian",
  "writing/build",
  "writing/perceiver",
].map((name) => `test/${name}.test.ts`);

/** It mocks a module, which has no effect where an earlier file has already loaded that module. */
const MOCKING = ["test/sources/zips.test.ts"];

/** Vitest starts the largest files first. These are small but slow, and would end a run with one core idle. */
const SLOW = /test\/(pilot\/rehearsal|services\/(iam|extending))\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

const PROJECTS = [
  {
    test: {
      ...shared,
      name: "unit",
      include: ["test/**/*.test.ts"],
      exclude: ["test/services/**", "test/corpus/**", ...BUILDS, ...MOCKING],
    },
  },
  { test: { ...shared, name: "mocking", isolate: true, include: MOCKING } },
  { test: { ...shared, name: "builds", include: BUILDS } },
  // Needs the programs that .ci/install provides.
  { test: { ...shared, name: "services", include: ["test/services/**/*.test.ts"] } },
  // Needs those programs and the corpus of manifests/classics.yaml.
  { test: { ...shared, name: "corpus", include: ["test/corpus/**/*.test.ts"] } },
];

/** The long form of every test that has one; see test/support/sweeps.ts. */
function sweeps() {
  const include = globSync("test/**/*.test.ts").filter((path) =>
    readFileSync(path, "utf8").includes("support/sweeps.ts"),
  );
  return {
    test: { ...shared, name: "sweeps", include, testTimeout: 900_000, env: { ...shared.env, SWEEP: "1" } },
  };
}

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: "test/support/bundle.ts",
    maxWorkers: 2,
    sequence: { sequencer: SlowFirst },
    // Removing the scratch folder of a whole run can take longer than the default allows.
    teardownTimeout: 120_000,
    projects: mode === "sweeps" ? [sweeps()] : PROJECTS,
  },
}));
