// Whatever goes wrong on the way, a build ends in the clean build's digest or a clear refusal.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { keys } from "../../core/io/store/layout.ts";
import { openStore, parseLocation } from "../../core/io/store/location.ts";
import { listAll } from "../../core/io/store/objects.ts";
import { filesUnder, novelText, source, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { executeRun } from "../support/functions.ts";
import { startMinio } from "../support/minio.ts";
import { FUNCTION_NAMES, STAGE_NAMES } from "../support/pipeline.ts";
import { SWEEP, shortOrLong } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const minio = await startMinio();
for (const [name, value] of Object.entries(minio.env)) vi.stubEnv(name, value);
afterAll(minio.stop);

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterAll(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** In [0, 1), from a name alone. */
const draw = (name) => Number.parseInt(sha256(name).slice(0, 8), 16) / 0x100000000;

const served = novelText(3, 8);
const web = await serve((_, response) => response.end(served));
const project = (changes) =>
  writeProject({
    version: "1.0.0",
    simulation: { trajectories: shortOrLong(20, 300), max_turns: 4 },
    sources: [
      source("novels", [{ path: "novels/a.txt" }, { url: `${web}/b.txt`, sha256: sha256(served) }]),
      source("ratings", [{ path: resolve("manifests/sample/goodreads_ratings.csv") }], { kind: "goodreads" }),
    ],
    ...changes,
  });

const hooked = (env) => ({
  env: { NODE_OPTIONS: `--require "${resolve("test/support/kill-switch.cjs")}"`, ...env },
});
const clean = project();
const log = join(clean.folder, "writes.log");
const expected = await cliJson(
  ["build", clean.manifest, "--store", clean.store, "--workers", "1"],
  hooked({ WRITE_LOG: log }),
);
const writesIn = (stage) =>
  readFileSync(log, "utf8")
    .split("\n")
    .filter((line) => line === stage).length;

async function expectClean(store, built) {
  expect(built).toMatchObject({ version: "1.0.0", release_digest: expected.release_digest });
  expect((await cli(["verify", "tiny@1.0.0", "--raw", "--store", store])).status).toBe(0);
}

/** A new store that holds the clean build's request and raw files, and nothing that was made from them. */
async function seeded(address) {
  const location = parseLocation(address);
  const store = await openStore(location);
  for (const key of filesUnder(clean.store).filter((key) => /^raw\/|request\.json$/.test(key))) {
    await store.write(key, readFileSync(join(clean.store, key)));
  }
  return location;
}

const stores = [
  ["a folder", async () => join(tempFolder(), "store")],
  ["MinIO", async () => `s3://${await minio.createBucket()}/prefix`],
];

describe.each(stores)("on %s", (kind, newStore) => {
  /** The short form tries a fault on one of the stores. */
  const itOn = (store) => it.runIf(SWEEP || kind === store);

  itOn("a folder")(
    "finishes after a SIGKILL in one stage after another, and no command takes the partial release for a whole one",
    async () => {
      const address = await newStore();
      const store = await openStore(parseLocation(address));
      const build = ["build", clean.manifest, "--store", address, "--workers", "1"];
      for (const stage of shortOrLong(["parse", "commit"], STAGE_NAMES)) {
        // A stage ends with its last record and the next plan's collection of them; commit also with the index.
        const last = Math.max(1, writesIn(stage) - (stage === "commit" ? 4 : 1));
        const at = 1 + Math.floor(draw(`${kind} ${stage}`) * last);
        const { signal } = await cli(build, hooked({ KILL_STAGE: stage, KILL_AT: `${at}` }));
        expect([stage, signal]).toEqual([stage, "SIGKILL"]);
        if (STAGE_NAMES.indexOf(stage) < STAGE_NAMES.indexOf("seal")) {
          expect(await listAll(store, keys.datasets)).toEqual([]);
          continue;
        }
        const folder = store.address(keys.release("tiny", "1.0.0"));
        for (const args of [
          ["verify", folder],
          ["verify", "tiny@latest"],
          ["pull", "tiny@1.0.0", tempFolder()],
        ]) {
          expect([stage, args, (await cli([...args, "--store", address])).status]).toEqual([stage, args, 1]);
        }
        expect((await cli(["list", "--store", address])).stdout).not.toContain("1.0.0");
      }
      const built = await cliJson(build);
      await expectClean(address, built);
      expect([built.tasks.parse.run, built.tasks.simulate.run]).toEqual([0, 0]);
    },
    300_000,
  );

  itOn("MinIO")("gives the same release when every task runs twice, at once or in turn", async () => {
    const address = await newStore();
    let calls = 0;
    const twice = async (_name, _event, invoke) =>
      calls++ % 2 === 0 ? (await Promise.all([invoke(), invoke()]))[1] : invoke().then(invoke);
    await expectClean(address, (await executeRun(await seeded(address), expected.run, twice)).output);
  });

  itOn("a folder")("retries functions that are throttled, or whose answer is lost", async () => {
    const address = await newStore();
    const spared = new Set(
      shortOrLong(
        FUNCTION_NAMES.filter((name) => !/parse|seal|commit/.test(name)),
        [],
      ),
    );
    const flaky = async (name, _event, invoke) => {
      if (spared.has(name)) return invoke();
      spared.add(name);
      const lost = draw(`${kind} ${name}`) < 0.5;
      if (lost) await invoke();
      const errorType = lost ? "Lambda.ServiceException" : "Lambda.TooManyRequestsException";
      return { error: { errorType, errorMessage: "injected", trace: [] } };
    };
    await expectClean(address, (await executeRun(await seeded(address), expected.run, flaky)).output);
  });

  itOn("a folder")(
    "lets one of two different builds have a version, and two equal builds share it",
    async () => {
      const address = await newStore();
      const builds = [clean, clean, project({ seed: 2 })];
      const ends = await Promise.all(
        builds.map(({ manifest }) =>
          cli(["build", manifest, "--store", address, "--workers", "1", "--json"]),
        ),
      );
      expect([
        [0, 0, 1],
        [1, 1, 0],
      ]).toContainEqual(ends.map(({ status }) => status));
      for (const { status, stderr } of ends)
        if (status === 1) expect(stderr).toMatch(/tiny@1.0.0 is .* with other content[\s\S]*parameters.seed/);
      const winner = JSON.parse(ends.find(({ status }) => status === 0).stdout);
      const audit = await cli(["verify", "tiny@1.0.0", "--store", address]);
      expect(audit.status).toBe(0);
      expect(JSON.stringify(await cliJson(["list", "--store", address]))).toContain(winner.release_digest);
    },
  );
});

it.each([["commit", 5], ...shortOrLong([], [["upload", 1]])])(
  "gives its version back after Ctrl-C in %s, and leaves nothing under it",
  async (stage, at) => {
    const store = join(tempFolder(), "store");
    const first = project({ seed: 2, version: undefined });
    const { signal, stderr } = await cli(
      ["build", first.manifest, "--store", store, "--workers", "1"],
      hooked({ KILL_STAGE: stage, KILL_AT: `${at}`, KILL_SIGNAL: "SIGINT" }),
    );
    expect([signal, stderr]).toEqual([
      "SIGINT",
      expect.stringMatching(/seal +1\/1[\s\S]*Interrupted|Interrupted[\s\S]*seal +1\/1/),
    ]);
    expect(filesUnder(join(store, "releases"))).toEqual([]);
    expect((await cli(["status", "--store", store])).stdout).toContain("interrupted");
    await expectClean(
      store,
      await cliJson(["build", project({ version: undefined }).manifest, "--store", store, "--workers", "1"]),
    );
  },
);

let requests = 0;
let injected = 0;
const flakyS3 = await serve((incoming, outgoing) => {
  const luck = draw(`request ${requests++}`);
  if (luck < 0.12) injected++;
  const refuse = (status, code) =>
    outgoing.writeHead(status).end(`<Error><Code>${code}</Code><Message>injected</Message></Error>`);
  if (luck < 0.06) {
    incoming.resume().on("end", () => (luck < 0.03 ? refuse(500, "InternalError") : refuse(503, "SlowDown")));
    return;
  }
  const { method, headers, url } = incoming;
  const upstream = request(minio.endpoint + url, { method, headers }, (answer) => {
    // The write has happened, and its answer is lost.
    if (luck < 0.09) return answer.resume() && refuse(500, "InternalError");
    outgoing.writeHead(answer.statusCode, answer.headers);
    if (luck >= 0.12 || method !== "GET") return answer.pipe(outgoing);
    answer.once("data", (chunk) =>
      outgoing.write(chunk.subarray(0, chunk.length >> 1), () => outgoing.destroy()),
    );
  });
  incoming.pipe(upstream.on("error", () => outgoing.destroy()));
});

it("gets through S3's 5xx, throttling, lost answers and cut bodies", async () => {
  const address = `s3://${await minio.createBucket()}`;
  const built = await cliJson(["build", clean.manifest, "--store", address], {
    env: { AWS_ENDPOINT_URL: flakyS3 },
  });
  await expectClean(address, built);
  expect(injected).toBeGreaterThan(20);
});

it("fails a run whose function's process dies, and does not wait for it", async () => {
  const { NODE_OPTIONS } = process.env;
  vi.stubEnv("NODE_OPTIONS", "--import=data:text/javascript,process.exit(3)");
  onTestFinished(() => void vi.stubEnv("NODE_OPTIONS", NODE_OPTIONS));
  const run = executeRun({ folder: tempFolder() }, expected.run, (_name, _event, invoke) => invoke());
  await expect(run).rejects.toThrow("ended with 3");
});

it("refuses a plan made by another version of the code", async () => {
  const location = await seeded(join(tempFolder(), "store"));
  const other = sha256("other code");
  const planned = await executeRun(location, expected.run, (_name, _event, invoke) => invoke(), other);
  expect(planned.error.Cause).toContain("code_mismatch");

  // A deployment in the middle of a run: the plan was accepted, and the stage's handler is new.
  const midway = await seeded(join(tempFolder(), "store"));
  await executeRun(midway, expected.run, (name, event, invoke) => {
    if (name === "parse") event.code = other;
    return invoke();
  });
  const { problems } = JSON.parse(readFileSync(join(midway.folder, keys.failure(expected.run)), "utf8"));
  expect(problems).toMatchObject([{ code: "code_mismatch", hint: expect.stringContaining("sst deploy") }]);
});
