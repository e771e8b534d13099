// The checks that reach outside the release: who signed it, and the raw files that it was made from.
import type { KeyObject } from "node:crypto";
import type { PublicManifest } from "../../schemas/release.ts";
import { measure } from "../digest.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import type { Release } from "../release/read/open.ts";
import { fingerprintOf } from "../release/sign/pem.ts";
import { isSignedBy, type Signature, wraps } from "../release/sign/signatures.ts";
import type { Faults } from "../tables/ledger.ts";
import { statementDifferences } from "./files.ts";
import { unreadable } from "./scan.ts";

const RAW_FILES_AT_ONCE = 4;

/** What was signed must be what the manifest leads to. The other checks tie every file to the manifest. */
export function* signatureFaults(release: Release, signatures: Signature[], key?: KeyObject): Faults {
  const statement = release.derived.provenance.text;
  for (const { address, envelope } of signatures) {
    if (!envelope) yield `${address} is missing, or is not a DSSE envelope`;
    else if (!wraps(envelope, statement)) {
      yield `${address} is for other content than this`;
      const signed = Buffer.from(envelope.payload, "base64").toString();
      for (const difference of statementDifferences(signed, statement)) yield `since signing, ${difference}`;
    }
  }
  if (!key || signatures.some(({ envelope }) => envelope && isSignedBy(envelope, key))) return;
  yield signatures.length === 0
    ? "the release is not signed"
    : `no signature was made with this key (${fingerprintOf(key)})`;
}

export function rawFilesOf({ sources }: PublicManifest): { name: string; sha256?: string; bytes?: number }[] {
  return sources.flatMap(({ id, fetched, files }) =>
    fetched ? files.map(({ name, sha256, bytes }) => ({ name: `${id}::${name}`, sha256, bytes })) : [],
  );
}

export async function rawFaults(manifest: PublicManifest, store: Store): Promise<Faults> {
  const faults = await inParallel(
    rawFilesOf(manifest),
    async ({ name, sha256, bytes }) => {
      if (!sha256) return `${name} has no sha256`;
      const subject = `${store.address(keys.raw(sha256))} (${name})`;
      const found = await measure(store.read(keys.raw(sha256))).catch(unreadable);
      if (typeof found === "string") return `${subject} ${found}`;
      if (found.sha256 === sha256 && found.bytes === bytes) return [];
      return `${subject} has changed: found sha256 ${found.sha256} (${found.bytes} bytes, ${bytes} listed)`;
    },
    RAW_FILES_AT_ONCE,
  );
  return faults.flat();
}
