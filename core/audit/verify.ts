import type { Selection } from "../../schemas/copies.ts";
import type { TableFile, Withdrawal } from "../../schemas/release.ts";
import type { Failure } from "../errors.ts";
import { IdTable } from "../id-table.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Release } from "../release/read/open.ts";
import { selectionOf } from "../release/read/partial.ts";
import { tryRow } from "../release/read/rows.ts";
import { readSignatures } from "../release/sign/signatures.ts";
import { newLedger } from "../tables/ledger.ts";
import { TABLES, tableNamed } from "../tables/tables.ts";
import type { Audit } from "./checks.ts";
import { CHECKS } from "./checks.ts";
import { type Check, Findings } from "./findings.ts";
import { readSamples } from "./samples.ts";
import type { Scan, Scanned } from "./scan.ts";
import { scanDocument, scanTable } from "./scan.ts";

export type OnProgress = (done: number, total: number) => void;

type VerifyOptions = Pick<Audit, "key" | "rawStore"> & { onProgress?: OnProgress };

export type Verdict = {
  /** True when no check has a finding. */
  ok: boolean;
  /** What a partial copy holds; null for a whole release. */
  partial: Selection | null;
  withdrawal: Withdrawal | null;
  checks: Check[];
};

const DOCUMENTS_AT_ONCE = 4;
const RULES = Object.entries(CHECKS);

/** Runs every check, whatever the others find, and writes nothing. Each file is read once. */
export async function verifyRelease(release: Release, options: VerifyOptions = {}): Promise<Verdict> {
  const { manifest, held, withdrawal } = release;
  const findings = new Findings(Object.keys(CHECKS));
  const unsplit = TABLES.filter(({ split }) => !split.applies(manifest)).map(({ name }) => name);
  const ledger = newLedger(manifest, unsplit, options.rawStore !== undefined);
  const scan: Scan = new Map();
  const samples = await readSamples(release, ledger, findings);
  const audit = {
    ...options,
    release,
    ledger,
    scan,
    samples,
    rawNotes: new Map(),
    signatures: await readSignatures(release),
  };

  for (const file of TABLES.flatMap(({ name }) => held.filter(({ table }) => table === name))) {
    scan.set(file.path, await checkRows(file, audit, findings));
    options.onProgress?.(scan.size, held.length);
  }
  await inParallel(
    manifest.documents,
    async (file) => scan.set(file.path, await scanDocument(release, file)),
    DOCUMENTS_AT_ONCE,
  );
  for (const [name, { whole }] of RULES) findings.add(name, (await whole?.(audit)) ?? []);

  const checks = findings.checks((name) => CHECKS[name].scope(audit));
  const partial = release.partial && selectionOf(held);
  return { ok: checks.every(({ status }) => status !== "fail"), partial, withdrawal, checks };
}

async function checkRows(file: TableFile, audit: Audit, findings: Findings): Promise<Scanned> {
  const { ledger, release } = audit;
  const [table, ids] = [tableNamed(file.table), ledger.ids.get(file.table) ?? new IdTable()];
  const place = { split: file.split, ledger };
  let allValid = true;
  const scanned = await scanTable(release, file, ({ text, number }) => {
    const at = `${file.path}:${number}`;
    const { row, fault = "" } = tryRow(text, table.schema);
    allValid &&= row !== undefined;
    if (!row) return findings.add("schemas", [fault], at);
    const id = table.id(row);
    const entry = { table, row, id, links: table.links(row), repeated: !ids.add(id, {}) };
    table.remember?.(row, place);
    for (const [name, rule] of RULES) if (rule.row) findings.add(name, rule.row(entry, place, audit), at);
  });
  if (allValid && scanned.content) ledger.seen.add(file.path);
  return scanned;
}

/** The verdict on a release that does not even open. */
export function unopened({ problems: [{ message, details = [], hint }] }: Failure): Verdict {
  const findings = new Findings(Object.keys(CHECKS));
  findings.add(
    "manifest",
    details.length > 0 ? details : [message],
    details.length > 0 ? message : undefined,
  );
  const checks = findings.checks((name) =>
    name === "manifest" ? (hint ?? "") : { skipped: "needs the manifest" },
  );
  return { ok: false, partial: null, withdrawal: null, checks };
}
