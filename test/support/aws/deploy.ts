// `sst deploy` without Pulumi's engine or AWS: SST's real components run our config, and we keep what they declare.
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { build } from "esbuild";
import { once } from "../builds.ts";
import { checkOut } from "../checkout.ts";
import { startServer } from "../http-server.ts";
import { tempFolder } from "../temp.ts";

const PLATFORM = resolve(".sst/platform");

/** Pulumi marks a secret as an object with this key, and its `value`. */
export const SECRET_MARK = "4dabf18193072939515e22adb298388d";

/** A project that has installed the package, with a folder of its own for what SST writes. */
function copyOf(project) {
  const root = realpathSync(tempFolder());
  for (const path of ["package.json", "sst.config.ts"]) cpSync(join(project, path), join(root, path));
  symlinkSync(join(project, "node_modules"), join(root, "node_modules"));
  return root;
}

/** Bundles the config with SST's components, as SST's own command does. */
async function bundleProgram(root, stage) {
  const { app } = await readConfig(root);
  const paths = { root, work: join(root, ".sst"), platform: PLATFORM, home: root };
  const globals = `import * as aws from "@pulumi/aws"; import * as sst from "${PLATFORM}/src/components";`;
  const program = join(root, ".sst/program.mjs");
  await build({
    stdin: {
      resolveDir: root,
      contents: `
        import { run } from "${PLATFORM}/src/auto/run.ts";
        import { deployToMocks } from "${resolve("test/support/aws/mocks.ts")}";
        import config from "./sst.config.ts";
        await deployToMocks(run, config, process.argv[2]);`,
    },
    bundle: true,
    format: "esm",
    platform: "node",
    nodePaths: [join(PLATFORM, "node_modules")],
    mainFields: ["module", "main"],
    outfile: program,
    logLevel: "error",
    external: ["@pulumi/*", "@pulumiverse/*", "@aws-sdk/*", "undici", "esbuild", "archiver", "glob", "vite"],
    inject: [join(PLATFORM, "src/shim/run.js")],
    banner: {
      js: 'import { createRequire as requireFrom } from "module"; const require = requireFrom(import.meta.url);',
    },
    define: {
      $app: JSON.stringify({ ...app({ stage }), stage, providers: { aws: {} } }),
      $cli: JSON.stringify({ command: "deploy", paths, state: { version: {} } }),
      $dev: "false",
    },
    plugins: [
      {
        name: "globals",
        setup: ({ onLoad }) =>
          onLoad({ filter: /\.[jt]s$/ }, ({ path }) =>
            path.includes(".sst") || path.startsWith(resolve("test"))
              ? undefined
              : { contents: globals + readFileSync(path, "utf8"), loader: "default" },
          ),
      },
    ],
  });
  return program;
}

async function readConfig(root) {
  globalThis.$config = (config) => config;
  return (await import(join(root, "sst.config.ts"))).default;
}

/** The two calls that the components make to SST's command. Like it, this adds a file to each bundle. */
function startSstServer() {
  return startServer(async (request, response) => {
    const { method, params } = await json(request);
    const answers = {
      "Provider.Aws.Bootstrap": () => ({ asset: "sst-assets", state: "sst-state" }),
      "Runtime.Build": ({ bundle, handler }) => {
        writeFileSync(join(bundle, "resource.enc"), "");
        return { out: bundle, handler, errors: [], sourcemaps: [] };
      },
    };
    const answer = answers[method]
      ? { result: answers[method](params[0]) }
      : { error: `no mock for ${method}` };
    response.end(JSON.stringify(answer));
  });
}

/**
 * `env` holds the settings and SST_SECRET_<name>s. Without a `project`, it deploys the checkout.
 * `main` is the CLI that was deployed.
 * With no options, it is done once in a test run.
 */
export async function deploy(options) {
  return stackOf(await (options ? declare(options) : once("stack", () => declare({}))));
}

async function declare({ stage = "test", env = {}, project }) {
  if (!existsSync(PLATFORM)) throw new Error("SST's components are missing. Run .ci/install.");
  const root = project ? copyOf(project) : checkOut();
  const dist = join(root, project ? "node_modules/novel-feedback/dist" : "dist");
  mkdirSync(join(root, ".sst"));
  symlinkSync(join(PLATFORM, "node_modules"), join(root, ".sst/node_modules"));
  const [program, server] = await Promise.all([bundleProgram(root, stage), startSstServer()]);
  const file = join(root, ".sst/deployed.json");
  await promisify(execFile)(process.execPath, [program, file], {
    cwd: root,
    env: { ...process.env, SST_SERVER: server.origin, ...env },
  });
  return { root, stage, dist, ...JSON.parse(readFileSync(file, "utf8")) };
}

function stackOf({ root, stage, dist, resources, outputs }) {
  const all = (type) =>
    resources.filter((resource) => resource.type.endsWith(`:${type}`) && resource.type.startsWith("aws:"));
  return {
    root,
    stage,
    dist,
    main: join(dist, "cli/main.js"),
    resources,
    outputs,
    buckets: {
      raw: outputs.rawBucket,
      work: outputs.workBucket,
      releases: outputs.releasesBucket,
      personal: outputs.personalBucket,
    },
    all,
    /** The state of the one AWS resource of a type whose state has all of `fields`. */
    one(type, fields = {}) {
      const found = all(type).filter(({ state }) =>
        Object.entries(fields).every(([key, value]) => state[key] === value),
      );
      if (found.length !== 1) throw new Error(`${found.length} of ${type} have ${JSON.stringify(fields)}`);
      return found[0].state;
    },
  };
}

export function revealed(value) {
  return value?.[SECRET_MARK] ? value.value : value;
}

/** A function as it was declared, with its environment, its role's policy and the zip that it was given. */
export function functionOf(stack, name) {
  const state = stack.one("Function", { handler: `${name}.handler` });
  const role = stack.one("Role", { arn: state.role });
  return {
    ...state,
    variables: revealed(revealed(state.environment).variables),
    role,
    policy: JSON.parse(role.inlinePolicies[0].policy),
    zip: stack.one("BucketObjectv2", { key: revealed(state.s3Key) }).source,
  };
}
