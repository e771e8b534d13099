import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { altered } from "../support/alter.ts";
import {
  FREE,
  filesUnder,
  novelText,
  publicManifest,
  readTable,
  sampleStore,
  source,
  writeProject,
} from "../support/builds.ts";
import { checkOut } from "../support/checkout.ts";
import { cli, cliJson } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";

const ran = ({ tasks }, ...stages) => stages.map((stage) => tasks[stage].run);

describe("the sample", () => {
  it("releases every table, records the restricted sources, and has checksums that hold", async () => {
    const { release, built } = await sampleStore();
    const manifest = publicManifest(release);
    expect(manifest).toMatchObject({
      dataset: "sample",
      version: "1.0.0",
      content_digest: built.content_digest,
    });
    expect(
      readTable(release, "novels").find(({ title }) => title.startsWith("Moby")).chapter_count,
    ).toBeGreaterThanOrEqual(135);
    expect(readTable(release, "trajectories")).toHaveLength(manifest.trajectory_count);
    expect(manifest.sources.filter(({ fetched }) => !fetched).map(({ id }) => id)).toContain(
      "qidian-webnovel",
    );
    const lines = filesUnder(release)
      .filter((path) => path !== "SHA256SUMS")
      .map((path) => `${sha256(readFileSync(join(release, path)))}  ${path}\n`);
    expect(readFileSync(join(release, "SHA256SUMS"), "utf8")).toBe(lines.join(""));
  });

  it("is reused whole when built again", async () => {
    const { store, built } = await sampleStore();
    const again = await cliJson(["build", "--store", store]);
    expect(again).toMatchObject({ version: "1.0.0", release_digest: built.release_digest, unchanged: true });
    expect(ran(again, "fetch", "split", "parse", "merge", "calibrate", "simulate", "check")).toEqual([
      0, 0, 0, 0, 0, 0, 0,
    ]);
    expect(again.tasks.parse.reused).toBe(built.tasks.parse.run);
  });
});

it("rebuilds only what changed", async () => {
  const project = writeProject();
  const first = await project.build("--workers", "1");

  writeFileSync(join(project.folder, "novels/b.txt"), novelText(1));
  const added = await project.build();
  expect([added.version, added.tasks.parse]).toEqual(["1.1.0", { run: 1, reused: 1 }]);
  expect(readTable(added.release, "novels")).toContainEqual(readTable(first.release, "novels")[0]);

  project.write({ seed: 2 });
  const reseeded = await project.build();
  expect([reseeded.version, ...ran(reseeded, "parse", "simulate")]).toEqual(["1.2.0", 0, 1]);

  const license = { spdx: "CC-BY-4.0", class: "public_domain", publish: "text" };
  project.write({ seed: 2, sources: [source("novels", [{ path: "novels/*.txt" }], { license })] });
  const corrected = await project.build();
  expect([corrected.version, ...ran(corrected, "parse", "simulate")]).toEqual(["1.3.0", 0, 0]);
  expect(corrected.content_digest).toBe(reseeded.content_digest);

  // A marker is trusted only while its outputs exist.
  for (const path of filesUnder(project.store).filter((path) => /^derived\/simulate\/.*\.gz$/.test(path))) {
    rmSync(join(project.store, path));
  }
  const repaired = await project.build();
  expect([repaired.version, ...ran(repaired, "parse", "simulate")]).toEqual(["1.3.0", 0, 1]);
});

it("never serves a changed stage from old results, and reuses the stages before it", async () => {
  const project = writeProject();
  await project.build();
  const copy = tempFolder();
  cpSync("dist", join(copy, "dist"), { recursive: true });
  cpSync("package.json", join(copy, "package.json"));
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
  appendFileSync(join(copy, "dist/handlers/simulate.mjs"), "// changed\n");
  const built = await cliJson(["build", project.manifest, "--store", project.store], {
    main: join(copy, "dist/cli/main.js"),
  });
  expect(ran(built, "parse", "calibrate", "simulate")).toEqual([0, 0, 1]);
});

it("describes chapters again, and parses nothing, when the way to describe them changes", async () => {
  const sources = [
    source("novels", [{ path: "novels/a.txt", title: "Harbour", author: "Ann Lee" }]),
    source("shop", [{ path: "shop/*" }], { kind: "goodreads" }),
  ];
  const project = writeProject(
    { sources },
    {
      "shop/books.csv": "Book Id,Title,Author\n1,Harbour,Ann Lee\n",
      "shop/ratings.csv": "user_id,book_id,rating\n7,1,4\n8,1,2\n",
    },
  );
  const first = await project.build();
  const root = checkOut();
  const features = join(root, "core/text/features");
  for (const path of filesUnder(features)) appendFileSync(join(features, path), "\n");
  const file = join(features, "continuity.ts");
  writeFileSync(file, readFileSync(file, "utf8").replace(/OPENING_RISK = [\d.]+/, "OPENING_RISK = 0.123"));
  execFileSync("npm", ["run", "--silent", "bundle"], { cwd: root });

  const { tasks, release } = await cliJson(["build", project.manifest, "--store", project.store], {
    main: join(root, "dist/cli/main.js"),
  });
  expect(ran(first, "split", "parse", "merge", "sift")).toEqual([3, 3, 1, 1]);
  for (const stage of ["split", "parse", "merge", "sift"])
    expect([stage, tasks[stage]]).toEqual([stage, { run: 0, reused: first.tasks[stage].run }]);
  expect(tasks.describe).toEqual({ run: 1, reused: 0 });
  expect(readTable(release, "chapters")[0].content_features.continuity_risk).toBe(0.123);
});

it("describes a granted novel under personal/, where forget finds it, and a `none` source not at all", async () => {
  const sources = [
    source("novels", [{ path: "novels/a.txt" }]),
    source("lent", [{ path: "lent.txt" }], { access: "granted", agreement: "A contract." }),
    source("barred", [{ path: "barred.txt" }], { license: { ...FREE, publish: "none" } }),
  ];
  const project = writeProject({ sources }, { "lent.txt": novelText(2), "barred.txt": novelText(3) });
  const homes = () =>
    filesUnder(project.store).flatMap((path) => /^(.*)\/describe\/\w+\/traits.jsonl$/.exec(path)?.[1] ?? []);
  expect((await project.build("--dry-run")).tasks.describe).toMatchObject({ run: 2, reused: 0 });
  await project.build();
  expect(homes()).toEqual(["personal/lent/processed", "processed"]);
  await cliJson(["forget", "--everyone", "--source", "lent", "--store", project.store]);
  expect(homes()).toEqual(["processed"]);
});

it("takes a pinned URL from --mirror by size and hash, and releases no secret of it", async () => {
  const text = novelText(2);
  const url = "http://127.0.0.1:9/novel.txt?signature=hush";
  const license = { ...FREE, url: "https://example.org/terms?id=7" };
  const reason =
    "See /home/hush/terms.pdf and https://me:hush@example.org/a or https://example.org/b?access_token=hush";
  const recorded = { id: "closed", access: "restricted", reason };
  const sources = [
    source("web", [{ url, sha256: sha256(text), bytes: Buffer.byteLength(text) }], { license }),
    source("moved", [{ path: "gone/a.txt", sha256: sha256(text) }]),
    recorded,
  ];
  const project = writeProject(
    { sources },
    { "mirror/a-decoy": text.replace("Mara", "Nora"), "mirror/deep/any-name": text },
  );
  const { release } = await project.build("--mirror", join(project.folder, "mirror"));
  expect(filesUnder(join(project.store, "raw"))).toEqual([`sha256/${sha256(text)}`]);
  expect(publicManifest(release).sources[0].files[0].url).toBe("http://127.0.0.1:9/novel.txt");
  expect(publicManifest(release).sources).toMatchObject([
    { license },
    {},
    { reason: "See terms.pdf and https://example.org/a or https://example.org/b" },
  ]);
  for (const path of filesUnder(release)) {
    const content = readFileSync(join(release, path), "latin1");
    expect([path, content.includes("hush"), content.includes(project.folder)]).toEqual([path, false, false]);
  }
});

it("reports every bad source of one run, and releases nothing", async () => {
  const rows = `user_id,book_id,rating\n1,1,5\n2,1,9\n`;
  const sources = [
    source("good", [{ path: "novels/a.txt" }]),
    source("mispinned", [{ path: "b.txt", sha256: "ab".repeat(32) }]),
    source("empty", [{ path: "empty.txt" }]),
    source("ratings", [{ path: "ratings.csv" }], { kind: "goodreads" }),
  ];
  const project = writeProject({ sources }, { "b.txt": novelText(1), "empty.txt": "", "ratings.csv": rows });
  const { status, stdout, stderr } = await cli([
    "build",
    project.manifest,
    "--store",
    project.store,
    "--json",
  ]);
  expect(status).toBe(1);
  expect(
    JSON.parse(stdout)
      .errors.map(({ source }) => source)
      .sort(),
  ).toEqual(["empty", "mispinned", "ratings"]);
  expect(stderr).toContain(`expected sha256 ${"ab".repeat(32)}, found ${sha256(novelText(1))}`);
  expect(stderr).toMatch(/ratings.csv: 1 of 2 records were quarantined.*\n.*line 3/);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(
    filesUnder(project.store).filter(
      (path) =>
        path.startsWith("releases/") || (path.includes(sha256(novelText(1)), 0) && path.startsWith("raw/")),
    ),
  ).toEqual([]);
});

it("does not call a release unchanged that has lost a file", async () => {
  const { store, release } = await sampleStore();
  rmSync(join(release, "LICENSES.md"));
  expect((await cli(["build", "--store", store])).stderr).toContain("LICENSES.md is missing or changed");
});

it("makes changed results again in the same build, and stops at a changed raw file", async () => {
  const project = writeProject();
  const { release_digest } = await project.build();
  const alter = (pattern) => {
    const paths = filesUnder(project.store).filter((key) => pattern.test(key));
    for (const path of paths.map((key) => join(project.store, key)))
      writeFileSync(path, altered(readFileSync(path)));
  };
  const remove = (name) => rmSync(join(project.store, name), { recursive: true });

  remove("releases");
  alter(/^derived\/.*(quality.json|world.jsonl)$/);
  const mended = await project.build();
  expect(mended).toMatchObject({ version: "1.0.0", release_digest, started_over: true });
  expect(ran(mended, "parse", "calibrate", "simulate", "check")).toEqual([0, 1, 0, 1]);

  remove("processed");
  alter(/^raw/);
  await expect(project.build()).rejects.toThrow(
    new RegExp(`${sha256(novelText())} has changed since it was written\\s.*Remove it`),
  );
});

it("refuses a bad manifest before any work", async () => {
  const project = writeProject({ seed: "one", extra: true });
  const { status, stderr } = await cli(["build", project.manifest, "--store", project.store]);
  expect(status).toBe(2);
  expect(stderr).toContain(`${project.manifest}:2: seed must be a number`);
  expect(stderr).toMatch(/manifest.yaml:\d+: extra is not a known key/);
  expect(filesUnder(project.store)).toEqual([]);
});

it.each([
  [["build", "--workers", "0"]],
  [["biuld"]],
  [["build", "missing.yaml"]],
  [["build", "--mirror", "missing"]],
])("exits 2 for %j", async (args) => {
  const { status, stdout } = await cli([...args, "--json"], { cwd: tempFolder() });
  expect([status, JSON.parse(stdout).errors[0].code]).toEqual([2, "bad_call"]);
});

it("builds the starter manifest, and never overwrites one", async () => {
  const cwd = tempFolder();
  await cliJson(["init"], { cwd });
  mkdirSync(join(cwd, "novels"));
  writeFileSync(join(cwd, "novels/a.txt"), novelText());
  const { status, stdout, stderr } = await cli(["build", "manifest.yaml"], { cwd });
  expect(status).toBe(0);
  expect(stderr).toMatch(/^parse +1\/1$/m);
  expect(stdout).toContain(join(cwd, "store/releases/my-dataset/1.0.0"));
  expect((await cli(["init"], { cwd })).status).toBe(2);
});
