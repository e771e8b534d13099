// The checks on bytes: files, checksums, digests and provenance.
import { CARD_OVERRIDE_FILE, PARTIAL_FILE } from "../../schemas/copies.ts";
import { MANIFEST_FILE, type ReleaseFile, SUMS_FILE, type TableFile } from "../../schemas/release.ts";
import { findClaim } from "../release/catalog.ts";
import { describeDifference, differences } from "../release/differences.ts";
import type { Document } from "../release/documents.ts";
import { identityOf, releaseDigest } from "../release/identity.ts";
import { PROVENANCE_FILE } from "../release/provenance.ts";
import { findWhole, isHubsOwn } from "../release/read/folders.ts";
import { matches, type Release } from "../release/read/open.ts";
import { CARD_FILE, partialDocuments } from "../release/read/partial.ts";
import { isEnvelopePath } from "../release/sign/signatures.ts";
import type { Faults } from "../tables/ledger.ts";
import { type Scan, unreadable } from "./scan.ts";

export function* changedOrMissing({ held, manifest }: Release, scan: Scan): Faults {
  const files: (ReleaseFile & Partial<TableFile>)[] = [...held, ...manifest.documents];
  for (const file of files) {
    const { found, content, fault } = scan.get(file.path) ?? {};
    if (found && !matches(file, found)) {
      yield `${file.path} has changed: expected sha256 ${file.sha256} (${file.bytes} bytes), found ${found.sha256} (${found.bytes} bytes)`;
    } else if (fault) yield `${file.path} ${fault}`;
    else if (content && content.sha256 !== file.content_sha256) {
      yield `${file.path} has changed: expected content_sha256 ${file.content_sha256}, found ${content.sha256}`;
    }
  }
}

export async function extraFiles({ folder, held, manifest, partial }: Release): Promise<Faults> {
  const expected = new Set([
    ...[...held, ...manifest.documents].map(({ path }) => path),
    ...[MANIFEST_FILE, SUMS_FILE, PROVENANCE_FILE],
    ...(partial ? [PARTIAL_FILE, CARD_OVERRIDE_FILE] : []),
  ]);
  const tables = new Set(manifest.files.map(({ path }) => path));
  return ((await folder.list?.()) ?? []).flatMap(({ path, regular }) => {
    if (!regular) return `${path} is a symbolic link or another special file`;
    if (expected.has(path) || isEnvelopePath(path) || isHubsOwn(path)) return [];
    return tables.has(path)
      ? `${path} is there, though ${PARTIAL_FILE} says that it is left out`
      : `${path} is extra: the release has no such file`;
  });
}

/** Both files of a partial copy are made again, so that neither can point `load_dataset` anywhere else. */
export async function falsePartialMark(release: Release): Promise<Faults> {
  const { partial, held, manifest, folder } = release;
  if (!partial) return [];
  if (held.length === manifest.files.length) return [`${PARTIAL_FILE} is extra: it leaves nothing out`];
  const card = (await findWhole(folder, CARD_FILE).catch(() => undefined))?.toString();
  const faults = partialDocuments(manifest, held, card).map((document) =>
    compare(release, document, () => [`${document.path} is not what pull writes for these tables`]),
  );
  return (await Promise.all(faults)).flat();
}

export function checksumFaults(release: Release): Promise<Faults> {
  const { sums } = release.derived;
  return compare(release, sums, (text) => {
    const [expected, found] = [sums.text, text].map(
      (list) => new Map(list.match(/.+/g)?.map((line) => [line.slice(66), line.slice(0, 64)])),
    );
    return [...new Set([...expected.keys(), ...found.keys()])].flatMap((path) => {
      if (!found.has(path)) return `${SUMS_FILE} has no line for ${path}`;
      if (!expected.has(path))
        return `${SUMS_FILE} lists ${JSON.stringify(path)}, which is no file of the release`;
      if (found.get(path) === expected.get(path)) return [];
      return `${SUMS_FILE} gives ${path} as ${found.get(path)}, but by ${MANIFEST_FILE} it is ${expected.get(path)}`;
    });
  });
}

export function provenanceFaults(release: Release): Promise<Faults> {
  const { provenance } = release.derived;
  return compare(release, provenance, (text) =>
    statementDifferences(text, provenance.text).map(
      (difference) => `${PROVENANCE_FILE} differs from ${MANIFEST_FILE} at ${difference}`,
    ),
  );
}

export function statementDifferences(found: string, expected: string): string[] {
  try {
    return differences(JSON.parse(found), JSON.parse(expected)).map(describeDifference);
  } catch {
    return [];
  }
}

/** Compares bytes. `explain` only puts the difference into words, and may find none. */
async function compare(
  { folder }: Release,
  { path, text }: Document,
  explain: (found: string) => string[],
): Promise<string[]> {
  const found = await findWhole(folder, path).catch(unreadable);
  if (!Buffer.isBuffer(found)) return [`${path} ${found ?? "is missing"}`];
  if (found.equals(Buffer.from(text))) return [];
  const faults = explain(found.toString());
  return faults.length > 0 ? faults : [`${path} has changed`];
}

/** Both digests again, from the bytes that are there and the manifest's word for what a partial copy leaves out. */
export async function digestFaults({ manifest, held, home }: Release, scan: Scan): Promise<Faults> {
  const identity = identityOf({
    ...manifest,
    files: manifest.files.map((file) => ({
      ...file,
      content_sha256: scan.get(file.path)?.content?.sha256 ?? file.content_sha256,
    })),
    documents: manifest.documents.map((file) => ({ ...file, ...scan.get(file.path)?.found })),
  });
  const found = { content_digest: identity.content_digest, release_digest: releaseDigest(identity) };
  const unread = held.filter(({ path }) => !scan.get(path)?.content).length;
  const faults =
    unread > 0
      ? [`the digests cannot be recomputed: ${unread} of the table files cannot be read`]
      : (["content_digest", "release_digest"] as const)
          .filter((name) => found[name] !== manifest[name])
          .map((name) => `${name} is given as ${manifest[name]}, but comes to ${found[name]}`);
  const claim = home && (await findClaim(home.store, home.dataset, home.version).catch(unreadable));
  if (typeof claim === "string") faults.push(`the store's claim on this version ${claim}`);
  else if (claim && claim.release_digest !== manifest.release_digest) {
    faults.push(`the store gave this version to release_digest ${claim.release_digest}, not to this one`);
  }
  return faults;
}
