// Puts a checked copy of a release on the Hub: on main, and under a tag that is its version.
import { createHash } from "node:crypto";
import { openAsBlob } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type CommitOperation, commit, createRepo, repoExists } from "@huggingface/hub";
import * as z from "zod";
import { MANIFEST_FILE } from "../../../schemas/release.ts";
import { Failure } from "../../errors.ts";
import { compareVersions } from "../catalog.ts";
import { describeDocument } from "../documents.ts";
import { findWhole, isHubsOwn, listOnDisk } from "../read/folders.ts";
import { filesOn, type Hub, hubFolder } from "../read/hub.ts";
import type { Release } from "../read/open.ts";
import { parseManifest } from "../read/public-manifest.ts";

/** The Hub advises 50 to 100 files, so that a commit does not time out. But it allows only 128 commits an hour. */
const [USUAL_FILES, MOST_COMMITS] = [100, 100];
/** It keeps a larger file apart, and lists it by its SHA-256. */
const MAX_BLOB_BYTES = 10 << 20;

export type Published = { unchanged: boolean; files_sent: number; files_kept: number };

const Refs = z.object({ tags: z.array(z.object({ name: z.string() })) });

/** Undefined leaves a new repository to its owner's default, and takes an existing one as it is. */
export type Visibility = "public" | "private" | undefined;

/** A repository's visibility is never changed here: it covers every version in its history. */
export async function assertVisibility(hub: Hub, wanted: Visibility): Promise<void> {
  if (!wanted || !(await repoExists(hub))) return;
  const info = z.object({ private: z.boolean().optional() }).parse(await (await call(hub, "")).json());
  const found = info.private ? "private" : "public";
  if (found === wanted) return;
  throw new Failure(
    "refused_by_policy",
    `${hub.repo.name} is ${found}, and you said --${wanted}, so nothing was sent`,
    {
      hint: "Change that in the repository's settings, or name another.",
    },
  );
}

/** Whether the Hub has this very release under its version. It refuses a repository that holds something else. */
export async function isOnHub(release: Release, hub: Hub): Promise<boolean> {
  if (!(await repoExists(hub))) return false;
  const { version, dataset } = release.manifest;
  const { tags } = Refs.parse(await (await call(hub, "refs")).json());
  const manifestAt = (revision: string): Promise<Buffer | undefined> =>
    findWhole(hubFolder({ ...hub, revision }), MANIFEST_FILE);
  if (tags.some(({ name }) => name === version)) {
    if ((await manifestAt(version))?.equals(release.manifestBytes)) return true;
    throw new Failure("version_conflict", `${hub.repo.name} has another release under the tag ${version}`, {
      hint: "A version never changes. Build it under a new one.",
    });
  }
  const bytes = await manifestAt("main");
  const theirs = bytes && parseManifest(bytes, hub.repo.name);
  const strangers = [...(await filesOn(hub)).keys()].filter(
    (path) => !isHubsOwn(path) && path !== "README.md",
  );
  if (theirs ? theirs.dataset !== dataset : strangers.length > 0)
    throw new Failure(
      "refused_by_policy",
      `${hub.repo.name} holds something other than ${dataset}, which this would replace`,
    );
  if (theirs && compareVersions(theirs.version, version) > 0)
    throw new Failure(
      "version_conflict",
      `${hub.repo.name} is at ${theirs.version}, and main would go back to ${version}`,
    );
  return false;
}

/**
 * `dir` is a whole copy. The manifest goes first, to mark the repository as this data set's, and the tag last. So a
 * run that is cut short leaves no tag, and the next sends only what differs.
 */
export async function publishCopy(
  release: Release,
  dir: string,
  hub: Hub,
  visibility: Visibility,
): Promise<Published> {
  const { name, manifest, derived } = release;
  if (!(await repoExists(hub))) await createRepo({ ...hub, accessToken: hub.accessToken ?? "", visibility });
  // Someone else may have made it, or changed it, while the release was being verified.
  await assertVisibility(hub, visibility);
  const there = await filesOn(hub);
  const listed = [...manifest.files, ...manifest.documents, ...Object.values(derived).map(describeDocument)];
  const hashes = new Map(listed.map(({ path, sha256 }) => [path, sha256]));
  const paths = new Set([MANIFEST_FILE, ...(await listOnDisk(dir)).map(({ path }) => path).sort()]);
  const operations: CommitOperation[] = [];
  for (const path of paths) {
    const [id, content] = [there.get(path), await openAsBlob(join(dir, path))];
    const isSame =
      id &&
      (id === hashes.get(path) || (content.size <= MAX_BLOB_BYTES && id === (await blobId(join(dir, path)))));
    if (!isSame) operations.push({ operation: "addOrUpdate", path, content });
  }
  const files_sent = operations.length;
  for (const path of there.keys())
    if (!paths.has(path) && !isHubsOwn(path)) operations.push({ operation: "delete", path });

  let head = "main";
  const size = commitSize(operations.length);
  for (let at = 0; at < operations.length; at += size) {
    const made = await commit({
      ...hub,
      title: `Publish ${name}`,
      operations: operations.slice(at, at + size),
    });
    head = made?.commit.oid ?? head;
  }
  await call(hub, `tag/${head}`, {
    tag: manifest.version,
    message: `release_digest ${manifest.release_digest}`,
  });
  return { unchanged: false, files_sent, files_kept: paths.size - files_sent };
}

export function commitSize(files: number): number {
  return Math.max(USUAL_FILES, Math.ceil(files / MOST_COMMITS));
}

async function blobId(path: string): Promise<string> {
  const bytes = await readFile(path);
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** The client has nothing for tags. */
async function call(
  { hubUrl, repo, accessToken, fetch }: Hub,
  route: string,
  body?: object,
): Promise<Response> {
  const response = await fetch(`${hubUrl}/api/datasets/${repo.name}${route && `/${route}`}`, {
    headers: { authorization: `Bearer ${accessToken}`, "content-type": "application/json" },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  });
  if (!response.ok) throw new Error(`${route || "a question about it"} was answered with ${response.status}`);
  return response;
}
