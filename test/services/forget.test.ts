// `forget`, killed at one change after another and run again, in a folder and on MinIO.
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { openStore, parseLocation } from "../../core/io/store/location.ts";
import { collect, inParallel, listAll } from "../../core/io/store/objects.ts";
import { expectGone, forgetProject, USER } from "../people/forgetting.ts";
import { playHistory } from "../people/history.ts";
import { readTable } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { objectsIn } from "../support/event-logs.ts";
import { startMinio } from "../support/minio.ts";
import { SWEEP, shortOrLong } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const minio = await startMinio();
afterAll(minio.stop);
for (const [name, value] of Object.entries(minio.env)) vi.stubEnv(name, value);

const project = forgetProject();
const built = await project.build();
const [pseudonym] = (await cliJson(["subject", USER, "--source", "app", "--store", project.store]))
  .pseudonyms;

const PLACES = {
  async folder() {
    const address = join(tempFolder(), "store");
    cpSync(project.store, address, { recursive: true });
    return { address, objects: () => objectsIn(address) };
  },
  async MinIO() {
    const address = `s3://${await minio.createBucket()}`;
    const store = await openStore(parseLocation(address));
    await inParallel(objectsIn(project.store), ([key, bytes]) => store.write(key, bytes));
    const read = async ({ key }) => [key, await collect(store.read(key))];
    return { address, objects: async () => inParallel(await listAll(store, ""), read) };
  },
};

test.each([
  ["folder", shortOrLong(13, 3)],
  ["MinIO", shortOrLong(23, 7)],
])("in a %s, at every change in %i", { timeout: 300_000 }, async (place, stride) => {
  let kills = 0;
  for (let at = 1; ; at += stride) {
    const { address, objects } = await PLACES[place]();
    const args = ["forget", USER, "--source", "app", "--store", address];
    const env = { NODE_OPTIONS: `--require ${resolve("test/support/kill-forget.cjs")}`, KILL_AT: `${at}` };
    const { signal } = await cli(args, { env });
    const forgotten = await cliJson(args);
    expect(forgotten.releases, `killed at ${at}`).toMatchObject([{ release: "tiny@1.0.0" }]);
    expectGone(await objects(), pseudonym, forgotten);
    if (signal) {
      kills++;
      continue;
    }
    await cliJson(["build", project.manifest, "--store", address, "--workers", "1"]);
    expectGone(await objects(), pseudonym, forgotten);
    const copy = join(tempFolder(), "copy");
    await cliJson(["pull", "tiny@1.1.0", copy, "--store", address]);
    expect(readTable(copy, "human_observations")).toEqual(
      readTable(built.release, "human_observations").filter(({ user_id }) => user_id !== pseudonym),
    );
    break;
  }
  expect(kills).toBeGreaterThan(shortOrLong(0, 3));
});

// In CI, people/histories.test.ts plays a history in a folder.
test.runIf(SWEEP).each([2, 3, 4])(
  "on MinIO, history %i leaves out those who left",
  { timeout: 600_000 },
  async (seed) => {
    expect((await playHistory(seed, 1, `s3://${await minio.createBucket()}`)).left).toBeGreaterThan(0);
  },
);
