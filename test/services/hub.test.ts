// A release as the ecosystem's own Python tools see it.
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { python } from "../audit/python.ts";
import { loneCopy } from "../audit/support.ts";
import { sampleStore, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { startHub } from "../support/hub.ts";
import { SWEEP, shortOrLong } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const readCroissant = (release) => python(["test/services/read_croissant.py", release]);

test("mlcroissant gives a release's own values for every field that is described", async () => {
  const { wrong, compared, card } = await readCroissant(SWEEP ? (await sampleStore()).release : loneCopy());
  expect(wrong).toEqual({});
  expect(compared).toBeGreaterThan(shortOrLong(1000, 10_000));
  expect([card.license, card.license_link, card.configs.length > 5]).toEqual(["other", undefined, true]);
});

test("Croissant has the manifest's publication, and both kinds of download verify", async () => {
  const publication = { url: "https://example.org/tiny", creator: "The Reading Lab", date: "2026-01-31" };
  const [hub, { release }] = [await startHub(), await writeProject({ publication }).build()];
  expect(JSON.parse(readFileSync(join(release, "croissant.json"), "utf8"))).toMatchObject({
    url: publication.url,
    creator: { name: publication.creator },
    datePublished: publication.date,
  });
  expect((await readCroissant(release)).warnings.join()).not.toMatch(/url|creator|datePublished/);

  await cliJson(["publish", release, "--to", "hf://datasets/me/data"], { env: hub.env });
  const download = `import json, sys
from huggingface_hub import snapshot_download
print(json.dumps([snapshot_download("me/data", repo_type="dataset", revision="1.0.0", local_dir=to) for to in [None, sys.argv[1]]]))`;
  const [cached, local] = await python(["-c", download, tempFolder()], tempFolder(), {
    ...hub.env,
    HF_HUB_OFFLINE: "0",
    HF_HUB_DISABLE_TELEMETRY: "1",
  });
  for (const copy of [cached, local]) expect(await cliJson(["verify", copy])).toMatchObject({ ok: true });
  rmSync(join(cached, "quality.json"));
  symlinkSync(join(release, "quality.json"), join(cached, "quality.json"));
  expect((await cli(["verify", cached])).stdout).toContain("quality.json is a symbolic link");
});
