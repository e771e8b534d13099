import { PARTIAL_FILE, PartialMark, type Selection } from "../../../schemas/copies.ts";
import {
  MANIFEST_FILE,
  type PublicManifest,
  type ReleaseFile,
  type TableFile,
  type Withdrawal,
} from "../../../schemas/release.ts";
import { type Measure, Meter, sha256 } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import type { Chunks, Store } from "../../io/store/store.ts";
import { findClaim, readIndex } from "../catalog.ts";
import type { Document } from "../documents.ts";
import { derivedDocuments } from "../documents.ts";
import { identityOf, releaseDigest } from "../identity.ts";
import { type Folder, findJsonIn, findWhole } from "./folders.ts";
import { type Home, locate, type Place, type Standing, standingOf } from "./locate.ts";
import { isSelected } from "./partial.ts";
import { parseManifest } from "./public-manifest.ts";

/** An open release. `readRows` in rows.ts gives its rows, and `readFile` below a file's bytes. */
export type Release = Standing & {
  /** dataset@version */
  name: string;
  address: string;
  manifest: PublicManifest;
  manifestBytes: Buffer;
  /** What provenance.json and SHA256SUMS must hold, given that manifest. */
  derived: { provenance: Document; sums: Document };
  /** Its bytes as they are, unchecked. */
  folder: Folder;
  home?: Home;
  /** What a partial copy says that it holds; null for a whole release. */
  partial: Selection | null;
  /** The table files that it should hold: all of the manifest's, unless it is partial. */
  held: TableFile[];
};

/** Opens a folder, an s3:// or https:// address, or dataset@version (or @latest) in the store. */
export async function openRelease(reference: string, getStore: () => Promise<Store>): Promise<Release> {
  const place = await locate(reference, getStore);
  const { folder, home } = place;
  const manifestBytes = await findWhole(folder, MANIFEST_FILE);
  if (!manifestBytes) throw await noRelease(place, await standingOf(place));
  const manifest = parseManifest(manifestBytes, folder.address(MANIFEST_FILE));
  const [name, address] = [`${manifest.dataset}@${manifest.version}`, folder.address("")];
  if (home && name !== `${home.dataset}@${home.version}`) {
    throw new Failure("bad_release", `${address} holds the public manifest of ${name}`);
  }
  // A store publishes only whole releases, so a mark there is merely a file too many.
  const partial = home ? null : ((await findJsonIn(folder, PARTIAL_FILE, PartialMark))?.tables ?? null);
  const held = manifest.files.filter((file) => !partial || isSelected(partial, file));
  const standing = await standingOf(place, manifest.dataset);
  const derived = derivedDocuments(manifest, sha256(manifestBytes));
  return { name, address, manifest, manifestBytes, derived, folder, home, partial, held, ...standing };
}

/** A copy, with the withdrawal and signatures of the same version in a store, if that has it. */
export async function withMarksOf(store: Store, release: Release): Promise<Release> {
  const { dataset, version, release_digest } = release.manifest;
  if (release.marksInReach) return release;
  if ((await findClaim(store, dataset, version))?.release_digest !== release_digest) return release;
  return { ...release, ...(await standingOf({ home: { store, dataset, version } })) };
}

async function noRelease({ folder, home }: Place, { withdrawal }: Standing): Promise<Failure> {
  const address = folder.address("");
  if (withdrawal) {
    return new Failure("not_found", `${address} ${describeWithdrawal(withdrawal)}; its files are gone`);
  }
  const versions = home && (await readIndex(home.store, home.dataset)).versions.map(({ version }) => version);
  return new Failure("not_found", `${address} is not a release: there is no ${MANIFEST_FILE} there`, {
    hint: versions?.length
      ? `The store has ${versions.join(", ")}.`
      : "Name one version's folder or address, or dataset@version. If a build or pull was cut short, run it again.",
  });
}

export function describeWithdrawal({ withdrawn_at, reason }: Withdrawal): string {
  return `was withdrawn on ${withdrawn_at.slice(0, 10)}: ${reason}`;
}

export function assertNotWithdrawn({ name, withdrawal, manifest }: Release): void {
  if (!withdrawal) return;
  throw new Failure("refused_by_policy", `${name} ${describeWithdrawal(withdrawal)}`, {
    hint: `Use another version: \`novel-feedback list ${manifest.dataset}\` shows them.`,
  });
}

/** Catches an edit to the manifest's sources, licences or parameters. Only a signature catches a forgery. */
export function assertUnedited(release: Release): void {
  if (releaseDigest(identityOf(release.manifest)) === release.manifest.release_digest) return;
  throw changed(release, MANIFEST_FILE, "it does not give its own release_digest");
}

/** A file's bytes. It fails, at the latest after the last chunk, unless they are what the manifest lists. */
export async function* readFile(release: Release, file: ReleaseFile): Chunks {
  const meter = new Meter();
  for await (const chunk of meter.through(release.folder.read(file.path))) {
    if (meter.bytes > file.bytes) break;
    yield chunk;
  }
  if (!matches(file, meter.read())) throw changed(release, file.path, `its sha256 is not ${file.sha256}`);
}

export function matches(expected: Measure, found: Measure): boolean {
  return expected.sha256 === found.sha256 && expected.bytes === found.bytes;
}

export function changed(release: Release, path: string, cause: string): Failure {
  return new Failure("bad_release", `${release.folder.address(path)} is damaged or changed: ${cause}`, {
    hint: "`novel-feedback verify` shows all that is wrong with the release.",
  });
}
