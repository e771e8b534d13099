import type { KeyObject } from "node:crypto";
import type { Selection } from "../../schemas/copies.ts";
import type { Withdrawal } from "../../schemas/release.ts";
import type { Failure } from "../errors.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { splitsByWork } from "../model/simulation/splits.ts";
import { describeWithdrawal, type Release } from "../release/read/open.ts";
import { selectionOf } from "../release/read/partial.ts";
import { fingerprintOf } from "../release/sign/pem.ts";
import { readSignatures } from "../release/sign/signatures.ts";
import {
  changedOrMissing,
  checksumFaults,
  digestFaults,
  extraFiles,
  falsePartialMark,
  provenanceFaults,
} from "./files.ts";
import { type Check, type CheckName, Findings, type Scope } from "./findings.ts";
import { unlawfulSources } from "./licences.ts";
import { rawFaults, rawFilesOf, signatureFaults } from "./origin.ts";
import { scanDocument } from "./scan.ts";
import { checkTables, type OnProgress } from "./tables.ts";

export type VerifyOptions = { key?: KeyObject; rawStore?: Store; onProgress?: OnProgress };

export type Verdict = {
  /** True when no check has a finding. */
  ok: boolean;
  /** What a partial copy holds; null for a whole release. */
  partial: Selection | null;
  withdrawal: Withdrawal | null;
  checks: Check[];
};

const DOCUMENTS_AT_ONCE = 4;

/** Runs every check, whatever the others find, and writes nothing. */
export async function verifyRelease(release: Release, options: VerifyOptions = {}): Promise<Verdict> {
  const { manifest, withdrawal } = release;
  const findings = new Findings();
  const scan = await checkTables(release, findings, options.onProgress);
  await inParallel(
    manifest.documents,
    async (file) => scan.set(file.path, await scanDocument(release, file)),
    DOCUMENTS_AT_ONCE,
  );
  const signatures = await readSignatures(release);

  findings.add("files", changedOrMissing(release, scan));
  findings.add("files", await extraFiles(release));
  findings.add("files", await falsePartialMark(release));
  findings.add("checksums", await checksumFaults(release));
  findings.add("digests", await digestFaults(release, scan));
  findings.add("provenance", await provenanceFaults(release));
  findings.add("licences", unlawfulSources(manifest));
  findings.add("signature", signatureFaults(release, signatures, options.key));
  if (options.rawStore) findings.add("raw", await rawFaults(manifest, options.rawStore));
  if (withdrawal) findings.add("withdrawal", [`${release.name} ${describeWithdrawal(withdrawal)}`]);

  const scopes = scopesOf(release, signatures.length, options);
  const checks = findings.checks((name) => scopes[name]);
  const partial = release.partial && selectionOf(release.held);
  return { ok: checks.every(({ status }) => status !== "fail"), partial, withdrawal, checks };
}

/** The verdict on a release that does not even open. */
export function unopened({ problems: [{ message, details = [], hint }] }: Failure): Verdict {
  const findings = new Findings();
  findings.add(
    "manifest",
    details.length > 0 ? details : [message],
    details.length > 0 ? message : undefined,
  );
  const checks = findings.checks((name) =>
    name === "manifest" ? { summary: hint ?? "" } : { summary: "needs the manifest", skipped: true },
  );
  return { ok: false, partial: null, withdrawal: null, checks };
}

function scopesOf(release: Release, signatures: number, options: VerifyOptions): Record<CheckName, Scope> {
  const { manifest, held, folder, marksInReach, withdrawal } = release;
  const { key, rawStore } = options;
  const rows = held.reduce((sum, file) => sum + file.rows, 0);
  const extras = folder.list
    ? "and a search for extra files"
    : "but a web server cannot be searched for extra files";
  const unchecked = signatures > 0 ? "signed; --key PUBLIC checks by whom" : "not signed";
  return {
    manifest: { summary: `format ${manifest.format_version}, with every path inside the release` },
    files: { summary: `${held.length} table files and ${manifest.documents.length} documents, ${extras}` },
    checksums: { summary: "SHA256SUMS against the manifest" },
    digests: { summary: `release_digest ${manifest.release_digest}` },
    provenance: { summary: "provenance.json against the manifest" },
    counts: { summary: "rows, totals, and records in = kept + quarantined" },
    schemas: { summary: `${rows} rows` },
    references: { summary: "ids are unique, and lead to rows, paragraphs and raw files" },
    splits: { summary: splitsByWork(manifest.novel_count) ? "by work" : "by reader" },
    licences: { summary: `tables and samples against the terms of ${manifest.sources.length} sources` },
    samples: { summary: "the sample files against the tables" },
    signature: key ? { summary: `key ${fingerprintOf(key)}` } : { summary: unchecked, skipped: true },
    raw: rawStore
      ? { summary: `${rawFilesOf(manifest).length} raw files` }
      : { summary: "--raw re-hashes the store's raw files", skipped: true },
    withdrawal: marksInReach
      ? { summary: withdrawal ? "marked by its publisher" : "not withdrawn" }
      : { summary: "a copy cannot tell; `list` on its store or address can", skipped: true },
  };
}
