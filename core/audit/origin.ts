// The checks that reach outside the release: who signed it, and the raw files that it was made from.
import type { KeyObject } from "node:crypto";
import { isPersonal } from "../../schemas/personal.ts";
import type { PublicManifest, SourceEntry } from "../../schemas/release.ts";
import { measure } from "../digest.ts";
import { keys } from "../io/store/layout.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { findCopy } from "../personal/copies.ts";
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

type Listed = { source: SourceEntry; name: string; sha256?: string; bytes?: number };

export function rawFilesOf({ sources }: PublicManifest): Listed[] {
  return sources.flatMap((source) =>
    source.fetched
      ? source.files.map(({ name, sha256, bytes }) => ({
          source,
          name: `${source.id}::${name}`,
          sha256,
          bytes,
        }))
      : [],
  );
}

/** `notes` gets what is no fault, but an auditor should know, with the files that it is true of. */
export async function rawFaults(
  manifest: PublicManifest,
  store: Store,
  notes: Map<string, string[]>,
): Promise<Faults> {
  const noted: [note: string, name: string][] = [];
  const faults = await inParallel(
    rawFilesOf(manifest),
    async ({ source, name, sha256, bytes }) => {
      if (!sha256) return `${name} has no sha256`;
      const copy = isPersonal(source) ? await findCopy(store, source.id, sha256) : undefined;
      if (isPersonal(source) && (await store.size(keys.raw(sha256))) !== undefined)
        noted.push(["in raw/, where it cannot be erased", name]);
      if (copy?.stored?.sha256 !== copy?.sha256)
        noted.push([
          copy?.stored
            ? "checked as rewritten by an erasure"
            : copy?.replaced
              ? "removed, since a later file has its name"
              : "erased with its source",
          name,
        ]);
      const due = copy ? copy.stored : { key: keys.raw(sha256), sha256, bytes };
      if (!due) return [];
      const subject = `${store.address(due.key)} (${name})`;
      const found = await measure(store.read(due.key)).catch(unreadable);
      if (typeof found === "string") return `${subject} ${found}`;
      if (found.sha256 === due.sha256 && found.bytes === due.bytes) return [];
      return `${subject} has changed: found sha256 ${found.sha256} (${found.bytes} bytes, ${due.bytes} listed)`;
    },
    RAW_FILES_AT_ONCE,
  );
  for (const [note, name] of noted.sort()) notes.set(note, [...(notes.get(note) ?? []), name]);
  return faults.flat();
}
