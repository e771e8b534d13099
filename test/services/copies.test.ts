import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { python } from "../audit/python.ts";
import { keyPair, loneCopy, shelfProject } from "../audit/support.ts";
import { readTable } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { startMinio } from "../support/minio.ts";
import { SWEEP } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const LOAD = `
import datasets, json, sys
loaded = [datasets.load_dataset(folder, table) for folder, table in zip(sys.argv[1::2], sys.argv[2::2])]
print(json.dumps([splits.num_rows for splits in loaded]))`;

// In CI, corpus/loading.test.ts has `datasets` load whole releases.
test.runIf(SWEEP)(
  "datasets loads partial copies, each with its own splits though their folders share a name",
  async () => {
    const release = loneCopy();
    const [a, b] = [join(tempFolder(), "copy"), join(tempFolder(), "copy")];
    await cliJson(["pull", release, a, "--split", "test"]);
    await cliJson(["pull", release, b, "--table", "observations", "--split", "train"]);
    const count = (table, split) => readTable(release, table).filter((row) => row.split === split).length;
    const loads = [release, "observations", a, "observations", b, "observations", a, "trope_priors"];
    const [whole, ...partial] = await python(["-c", LOAD, ...loads]);
    expect(whole).toMatchObject({
      train: count("observations", "train"),
      test: count("observations", "test"),
    });
    expect(partial).toEqual([
      { test: whole.test },
      { train: whole.train },
      { train: count("trope_priors", "train") },
    ]);
  },
);

test("a release in S3 is signed, verified, pulled, exported and withdrawn by its address", async () => {
  const minio = await startMinio();
  onTestFinished(() => minio.stop());
  const [options, key, copy] = [{ env: minio.env }, keyPair(), tempFolder()];
  const store = `s3://${await minio.createBucket()}/some/prefix`;
  const { release } = await cliJson(
    ["build", shelfProject().manifest, "--store", store, "--workers", "1"],
    options,
  );
  const { envelope } = await cliJson(["sign", release, "--key", key.pem], options);
  expect(envelope).toContain(`${store}/releases/tiny/signatures/1.0.0/`);
  const { checks } = await cliJson(["verify", release, "--raw", "--key", key.pub], options);
  expect(checks.filter(({ status }) => status !== "pass")).toEqual([]);
  await cliJson(["pull", "tiny@latest", copy, "--store", store], options);
  expect(await cliJson(["verify", copy, "--key", key.pub])).toMatchObject({ ok: true, partial: null });
  expect(await cliJson(["export", release, tempFolder(), "--with-text"], options)).toMatchObject({
    with_text: true,
  });

  await cliJson(["withdraw", release, "--reason", "Asked."], options);
  const { datasets } = await cliJson(["list", "--store", store], options);
  expect(datasets).toMatchObject([{ latest: null, versions: [{ withdrawal: { reason: "Asked." } }] }]);
  expect(await cli(["pull", release, tempFolder()], options)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Asked."),
  });
});
