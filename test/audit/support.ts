import { generateKeyPairSync } from "node:crypto";
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { verifyRelease } from "../../core/audit/verify.ts";
import { sha256 } from "../../core/digest.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import { derivedDocuments } from "../../core/release/documents.ts";
import { identityOf, releaseDigest } from "../../core/release/identity.ts";
import { openRelease } from "../../core/release/read/open.ts";
import {
  FREE,
  filesUnder,
  novelText,
  publicManifest,
  sharedBuild,
  source,
  writeProject,
} from "../support/builds.ts";
import { sendFile, startServer } from "../support/http-server.ts";
import { tempFolder } from "../support/temp.ts";

export const WITHHELD = "So ended day 20-3.";
export const DERIVED = { spdx: "CC-BY-NC-4.0", class: "non_commercial", publish: "derived" };

/** Enough novels to be split by work, and a source of each kind of `publish`. */
export function shelfProject() {
  const novels = [..."bcdefghijklm"].map((name, i) => [`novels/${name}.txt`, novelText(i + 1)]);
  const sample = (name) => [{ path: resolve("manifests/sample", name) }];
  const sources = [
    source("novels", [{ path: "novels/*.txt" }]),
    source("withheld", [{ path: "withheld.txt" }], { license: DERIVED }),
    source("private", [{ path: "private.txt" }], { license: { ...FREE, publish: "none" } }),
    source("ratings", sample("goodreads_ratings.csv"), { kind: "goodreads" }),
    source("tropes", sample("novelupdates_*"), { kind: "novelupdates", license: DERIVED }),
    { id: "closed", access: "restricted", reason: "It needs an agreement." },
  ];
  return writeProject(
    { sources, simulation: { trajectories: 30, max_turns: 4 } },
    { ...Object.fromEntries(novels), "withheld.txt": novelText(20), "private.txt": novelText(30) },
  );
}

const shared = await sharedBuild("shelf", [shelfProject().manifest]);

/** A private store that holds that project's release as tiny@1.0.0. */
export function shelf() {
  const store = join(tempFolder(), "store");
  for (const zone of ["releases", "raw"])
    cpSync(join(shared.store, zone), join(store, zone), { recursive: true });
  return { store, release: join(store, "releases/tiny/1.0.0") };
}

/** That release alone, outside any store. */
export function loneCopy() {
  const copy = join(tempFolder(), "copy");
  cpSync(shared.built.release, copy, { recursive: true });
  return copy;
}

export function open(reference, store = tempFolder()) {
  return openRelease(reference, async () => new FolderStore(store));
}

/** The findings of each check that has any, as one text. */
export async function findingsOf(reference, options) {
  const { checks } = await verifyRelease(await open(reference), options);
  const failed = checks.filter(({ status }) => status === "fail");
  return Object.fromEntries(failed.map(({ name, findings }) => [name, findings.join("\n")]));
}

export function editFile(path, edit) {
  writeFileSync(path, edit(readFileSync(path, "utf8")));
}

export function flipByte(path, at = statSync(path).size >> 1) {
  const bytes = readFileSync(path);
  bytes[at] ^= 1;
  writeFileSync(path, bytes);
}

/** Edits the rows of each file of a table in place. */
export function editRows(release, table, edit) {
  for (const file of publicManifest(release).files.filter((file) => file.table === table)) {
    const path = join(release, file.path);
    const rows = gunzipSync(readFileSync(path)).toString().trimEnd().split("\n").map(JSON.parse);
    edit(rows, file);
    writeFileSync(path, gzipSync(rows.map((row) => `${JSON.stringify(row)}\n`).join("")));
  }
}

/** Makes every checksum and digest, and the provenance, agree with the files again. */
export function reseal(release, editManifest = () => undefined) {
  const manifest = publicManifest(release);
  for (const file of [...manifest.files, ...manifest.documents]) {
    const bytes = readFileSync(join(release, file.path));
    Object.assign(file, { bytes: bytes.length, sha256: sha256(bytes) });
    if (file.table) file.content_sha256 = sha256(gunzipSync(bytes));
  }
  editManifest(manifest);
  const identity = identityOf(manifest);
  Object.assign(manifest, {
    content_digest: identity.content_digest,
    release_digest: releaseDigest(identity),
  });
  const text = JSON.stringify(manifest);
  const documents = [
    { path: "public_manifest.json", text },
    ...Object.values(derivedDocuments(manifest, sha256(text))),
  ];
  for (const { path, text } of documents) writeFileSync(join(release, path), text);
}

/** Each file's hash, by its path. */
export function snapshot(folder) {
  return Object.fromEntries(
    filesUnder(folder).map((path) => [path, sha256(readFileSync(join(folder, path)))]),
  );
}

/** The paths of a new pair of PEM files, and the keys themselves. */
export function keyPair({ namedCurve = "P-256", ...encryption } = {}) {
  const { privateKey, publicKey } = generateKeyPairSync("ec", { namedCurve });
  const folder = tempFolder();
  const paths = { pem: join(folder, "key.pem"), pub: join(folder, "key.pub") };
  writeFileSync(paths.pem, privateKey.export({ type: "pkcs8", format: "pem", ...encryption }));
  writeFileSync(paths.pub, publicKey.export({ type: "spki", format: "pem" }));
  return { ...paths, privateKey, publicKey };
}

/** Serves a folder on loopback. `faultOf(path)` gives `sendFile`'s options, or a status to answer with. */
export function serveFolder(root, faultOf = () => undefined) {
  return startServer((request, response) => {
    const path = join(root, request.url);
    const fault = existsSync(path) ? faultOf(request.url) : 404;
    if (typeof fault === "number") response.writeHead(fault).end();
    else sendFile(request, response, readFileSync(path), fault);
  });
}
