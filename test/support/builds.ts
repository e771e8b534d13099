import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { stringify } from "yaml";
import { cliJson } from "./cli.ts";
import { tempFolder } from "./temp.ts";

/** Gives `make` a new folder once in a test run, whichever test file asks first. All get its result. */
export async function once(name, make) {
  const folder = join(process.env.TEST_SCRATCH, name);
  const done = `${folder}.json`;
  if (claim(folder)) {
    const outcome = await make(folder).then(
      (value) => ({ value }),
      (error) => ({ error: error.message }),
    );
    writeFileSync(`${done}.new`, JSON.stringify(outcome));
    renameSync(`${done}.new`, done);
  }
  while (!existsSync(done)) await sleep(50);
  const { value, error } = JSON.parse(readFileSync(done, "utf8"));
  if (error) throw new Error(error);
  return value;
}

/** Gives the store and `build --json`'s result. */
export function sharedBuild(name, args) {
  return once(name, async (folder) => {
    const store = join(folder, "store");
    return { store, built: await cliJson(["build", ...args, "--store", store]) };
  });
}

function claim(folder) {
  try {
    mkdirSync(folder);
    return true;
  } catch {
    return false;
  }
}

/** A private copy of a store in which the sample is built: `{ store, release, built }`. */
export async function sampleStore() {
  const shared = await sharedBuild("sample", []);
  const store = join(tempFolder(), "store");
  cpSync(shared.store, store, { recursive: true });
  const release = join(store, relative(shared.store, shared.built.release));
  return { store, release, built: { ...shared.built, release } };
}

const SENTENCES = [
  "“We must leave tonight,” said Mara, and she seized the lantern.",
  "The old law of the harbour guild had been written three centuries before.",
  "Then Tobin ran down the stairs, struck the door and shouted for help.",
  "It was a quiet, happy summer, and for many weeks nothing happened.",
  "“Why did you hide the letter?” asked Mara, but Tobin would not answer.",
  "She was afraid, for there was blood on the knife and the ship was burning.",
  "They talked of the weather, and Edda laughed kindly at them both.",
];

/** A word of its own for each number. */
const wordOf = (number) => [...String(number)].map((digit) => "bdfgklmprs"[digit]).join("a");

/** A small English novel. Each `variant` is another work: no long run of its letters is in any other. */
export function novelText(variant = 0, chapters = 6) {
  const own = (text) => (variant === 0 ? text : text.replace(/(\w+ \w+ \w+ )/g, `$1${wordOf(variant)}o `));
  const paragraph = (n) =>
    own([0, 1, 2].map((i) => SENTENCES[(n * (i + 2) + variant + i) % SENTENCES.length]).join(" "));
  const chapter = (c) => [
    `CHAPTER ${c}`,
    ...[1, 2, 3, 4].map((p) => paragraph(c * p)),
    `So ended day ${variant}-${c}.`,
  ];
  return `${Array.from({ length: chapters }, (_, i) => chapter(i + 1).join("\n\n")).join("\n\n\n")}\n`;
}

export const FREE = { spdx: "CC0-1.0", class: "public_domain", publish: "text" };

export function source(id, files, more = {}) {
  return { id, kind: "novel_text", access: "open", license: FREE, files, ...more };
}

/**
 * A folder with `files` and a manifest for a tiny build: by default, of novels/a.txt alone.
 * `write(changes)` rewrites the manifest, and `build(...flags)` gives `build --json`'s result, with one
 * worker unless the flags ask for more.
 */
export function writeProject(manifest = {}, files = {}) {
  const folder = tempFolder();
  for (const [path, content] of Object.entries({ "novels/a.txt": novelText(), ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const [path, store] = [join(folder, "manifest.yaml"), join(folder, "store")];
  const sources = [source("novels", [{ path: "novels/*.txt" }])];
  const write = (changes = {}) => {
    const whole = {
      dataset: "tiny",
      seed: 1,
      simulation: { trajectories: 12 },
      sources,
      ...manifest,
      ...changes,
    };
    writeFileSync(path, stringify(whole, { aliasDuplicateObjects: false }));
  };
  write();
  return {
    folder,
    manifest: path,
    store,
    write,
    build: (...flags) => cliJson(["build", path, "--store", store, "--workers", "1", ...flags]),
  };
}

/** Every file under a folder, by its path from there. */
export function filesUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

export function publicManifest(release) {
  return JSON.parse(readFileSync(join(release, "public_manifest.json"), "utf8"));
}

/** A table's rows, each with the `split` of its file. */
export function readTable(release, table) {
  return publicManifest(release)
    .files.filter((file) => file.table === table)
    .flatMap(({ path, split }) =>
      gunzipSync(readFileSync(join(release, path)))
        .toString()
        .trimEnd()
        .split("\n")
        .map((line) => Object.defineProperty(JSON.parse(line), "split", { value: split })),
    );
}
