import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { isForbidden, publicUrl } from "../../core/io/download/urls.ts";
import { loadManifest } from "../../core/manifest/load.ts";
import { expandPath, localFileFindings } from "../../core/manifest/local-files.ts";
import { findFiles, storeLocalFiles } from "../../core/runs/request.ts";
import { source, writeProject } from "../support/builds.ts";
import { tempStore } from "../support/temp.ts";

const HASH = "ab".repeat(32);

async function problemsOf(text, files) {
  const { manifest } = writeProject({}, files);
  writeFileSync(manifest, text);
  const failure = await loadManifest(manifest, { check: localFileFindings }).catch((error) => error);
  expect(failure.code).toBe("bad_manifest");
  return failure.problems.map(({ line, message }) => `${line}: ${message}`);
}

it("names every problem with its line", async () => {
  const text = `dataset: My Set
version: 1.0
sead: 1
simulation: { trajectories: many, regime: lab }
sources:
  - id: a
    kind: novel_text
    access: opne
    license: { spdx: CC0-1.0, class: c, publish: all }
    files: [{ path: novels/a.txt }]
  - id: a
    kind: epub
    access: open
    license: { spdx: Creative Commons, class: c, publish: text }
    files:
      - url: https://example.org/a.txt
      - url: ftp://example.org/b.txt
        sha256: abc
      - path: missing/*.txt
      - { name: nothing }
      - { url: "https://example.org/x/a.txt", sha256: ${HASH} }
      - { url: "https://example.org/secret.txt?x=1", sha256: ${HASH} }
  - id: b
    access: restricted
    files: [{ url: "https://example.org/secret.txt" }]
  - id: c
    kind: goodreads
    access: granted
    license: { spdx: NOASSERTION, class: c, publish: none }
    files: [{ url: "https://example.org/c.csv", sha256: ${HASH} }]
`;
  expect(await problemsOf(text)).toEqual([
    expect.stringMatching(/^1: dataset must be lower-case/),
    "1: seed is missing",
    "2: version must be a version such as 1.0.0",
    "3: sead is not a known key here",
    '4: simulation.trajectories must be a number, not "many"',
    '4: simulation.regime must be one of panel, wild, not "lab"',
    expect.stringMatching(/^8: sources\[0\].access must be one of open, granted, .*not "opne"/),
    '9: sources[0].license.publish must be one of text, derived, none, not "all"',
    '11: sources[1].id repeats "a"',
    expect.stringMatching(/^12: sources\[1\].kind must be one of/),
    expect.stringMatching(/^14: .*spdx is not an SPDX expression/),
    expect.stringMatching(/^16: .* has no sha256/),
    expect.stringMatching(/^17: .*url must be an http/),
    expect.stringMatching(/^18: .*sha256 must be 64/),
    expect.stringMatching(/^19: .*path matches no file/),
    expect.stringMatching(/^20: .* must have either a url or a path/),
    expect.stringMatching(/^21: .* is a second file named "a.txt"/),
    expect.stringMatching(/^22: .* must never be requested/),
    "23: sources[2].reason is missing",
    "26: sources[3].agreement is missing",
    expect.stringMatching(/^30: .* a granted source takes path files only/),
  ]);
});

it.each([
  ["", "1: the manifest must be a mapping of keys to values, not empty"],
  ["dataset: a\nseed: [1\nsources: []\n", /^3: Flow sequence/],
  ["dataset: a\ndataset: b\n", /^2: Map keys must be unique/],
  [Buffer.from("dataset: a\n# caf\xe9\n", "latin1"), "2: the manifest is not valid UTF-8"],
  ["dataset: a\rseed: 1\r", "1: lines end with a carriage return alone"],
  ["```yaml\ndataset: a\n```\n", "3: this line is a Markdown fence"],
  ["dataset: a\nseed:\u00a01\nsources: []\n", "2: this line has a no-break or full-width space"],
  ["dataset: a\nsources:\n  - files:\n      - path: *.txt\n", /^4: \*\.txt is read as a YAML alias/],
  ["dataset: a\nsources:\n  - files: [{ path: **/*.{txt,md} }]\n", /^3: \*\*\/\*\. is read as a YAML alias/],
  [
    'dataset: a\nsources:\n  - access: open\n    files: [{ path: "novels\\a.txt" }]\n',
    /^4: .*path has a control character/,
  ],
])("refuses %j", async (text, expected) => {
  expect(await problemsOf(text)).toContainEqual(
    expected instanceof RegExp ? expect.stringMatching(expected) : expected,
  );
});

it.each([
  ["dataset: a\nsimulation:\n\ttrajectories: 1\n", [3]],
  ["sources:\n  - id: a\n\tkind: b\n    access: c\n  \tfiles: []\n", [3, 5]],
  ["sources:\r\n\t- id: a\r\n\t\r\nseed: 1\r\n", [2]],
])("names just the lines with a tab in %j", async (text, lines) => {
  expect(await problemsOf(text)).toEqual(lines.map((line) => `${line}: this line is indented with a tab`));
});

it.each([
  ["cc-by-sa-4.0", "CC-BY-SA-4.0"],
  ["(mit OR gpl-2.0+ WITH classpath-exception-2.0)", "(MIT OR GPL-2.0+ WITH Classpath-exception-2.0)"],
  ["noassertion", "NOASSERTION"],
  ["licenseref-mit-like", "LicenseRef-mit-like"],
])("spells the licence %s as SPDX does", async (spdx, listed) => {
  const sources = [source("s", [{ path: "a" }], { license: { spdx, class: "c", publish: "text" } })];
  const { manifest } = await loadManifest(writeProject({ sources }).manifest);
  expect(manifest.sources[0].license.spdx).toBe(listed);
});

it("takes backslashes, ~ and an extension in any case", async () => {
  const { folder } = writeProject({}, { "novels/B.TXT": "x", "novels/[c].md": "x" });
  const names = async (...args) => (await expandPath(args[0], folder, args)).map(({ name }) => name);
  vi.stubEnv("HOME", folder);
  onTestFinished(vi.unstubAllEnvs);
  for (const pattern of ["novels/*.txt", ".\\novels\\*.txt", "~/novels/*.TXT", "~\\novels\\*.{txt,text}"])
    expect([pattern, await names(pattern)]).toEqual([pattern, ["B.TXT", "a.txt"]]);
  expect(await names("novels\\a.txt")).toEqual(["a.txt"]);
  expect(await names("novels/\\[c\\]*")).toEqual(["[c].md"]);
  expect(await names("novels/b*.txt")).toEqual([]);
  expect(await names("novels/*.txt", "novels/*.TXT")).toEqual(["a.txt"]);
});

it("says that a file changed during the build, and not that its pin is wrong", async () => {
  const { manifest, folder } = writeProject();
  const store = tempStore();
  const { found } = await findFiles(await loadManifest(manifest), store, undefined, true);
  writeFileSync(join(folder, "novels/a.txt"), "another text");
  await expect(storeLocalFiles(store, found, new AbortController().signal)).rejects.toMatchObject({
    problems: [
      { code: "bad_input", file: "a.txt", message: expect.stringContaining("changed while the build") },
    ],
  });
});

it("reads JSON, CRLF, a byte order mark and UTF-16 alike", async () => {
  const { manifest } = writeProject();
  const yaml = readFileSync(manifest, "utf8");
  const clean = (await loadManifest(manifest)).manifest;
  expect(clean.simulation).toEqual({ trajectories: 12, max_turns: 30, regime: "panel" });
  for (const text of [
    JSON.stringify(clean, null, "\t"),
    `\ufeff${yaml.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\ufeff${yaml}`, "utf16le"),
  ]) {
    writeFileSync(manifest, text);
    expect((await loadManifest(manifest)).manifest).toEqual(clean);
  }
});

it("names a glob's files from where its wildcards begin, and takes brackets in a real name literally", async () => {
  const { folder } = writeProject(
    {},
    { "novels/sub/a.txt": "x", "novels/b [draft].md": "x", "Books (2020)/Cafe\u0301.txt": "x" },
  );
  const names = async (pattern) => (await expandPath(pattern, folder)).map(({ name }) => name);
  expect(await names("novels/**/*.txt")).toEqual(["a.txt", "sub/a.txt"]);
  expect(await names(join(folder, "novels/*.txt"))).toEqual(["a.txt"]);
  expect(await names("novels/b [draft].md")).toEqual(["b [draft].md"]);
  expect(await names("Books (2020)/*.txt")).toEqual(["Caf\u00e9.txt"]);
  expect(await names("novels")).toEqual([]);
});

it("refuses one pin for many files, and one file listed twice", async () => {
  const files = [{ path: "novels/*.txt", sha256: HASH }, { path: "novels/a.txt" }, { path: "novels/a*" }];
  const text = JSON.stringify({
    dataset: "a",
    seed: 1,
    simulation: { trajectories: 1 },
    sources: [source("s", files)],
  });
  expect(await problemsOf(text, { "novels/b.txt": "x" })).toEqual([
    expect.stringContaining("files[0] matches 2 files"),
    expect.stringContaining('files[2] is a second file named "a.txt"'),
  ]);
});

it("knows a forbidden URL in another spelling", () => {
  const forbidden = ["https://example.org/a b/c.txt", "https://example.org/get?id=1"];
  const verdicts = (urls) => urls.map((url) => isForbidden(url, forbidden));
  expect(verdicts(["http://EXAMPLE.org./a%20b//./%63.txt?x#y", "https://example.org/get?z=2&id=1"])).toEqual([
    true,
    true,
  ]);
  expect(verdicts(["https://example.org/a b/d.txt", "https://example.org/get?id=2"])).toEqual([false, false]);
});

it("drops what could be secret from a URL", () => {
  expect(publicUrl("https://me:pw@example.org/a.txt?X-Amz-Signature=s#t")).toBe("https://example.org/a.txt");
});

it("loads the shipped manifests", async () => {
  const { manifest } = await loadManifest("manifests/classics.yaml");
  expect(manifest.sources.flatMap(({ files }) => files)).toHaveLength(119);
  await expect(loadManifest("manifests/v3.yaml")).rejects.toThrow("never fetched unpinned");
});
