import type { Selection } from "../../schemas/copies.ts";
import type { Withdrawal } from "../../schemas/release.ts";
import type { Failure } from "../errors.ts";
import { inParallel } from "../io/store/objects.ts";
import type { Release } from "../release/read/open.ts";
import { selectionOf } from "../release/read/partial.ts";
import { readSignatures } from "../release/sign/signatures.ts";
import { newLedger } from "../tables/ledger.ts";
import { TABLES } from "../tables/tables.ts";
import { type Checker, ON_THIS_THREAD } from "./batches.ts";
import type { Audit } from "./checks.ts";
import { CHECKS } from "./checks.ts";
import { type Check, Findings } from "./findings.ts";
import { checkTable } from "./rows.ts";
import { readSamples } from "./samples.ts";
import { type Scan, scanDocument } from "./scan.ts";

export type OnProgress = (done: number, total: number) => void;

export type VerifyOptions = Pick<Audit, "key" | "rawStore"> & {
  onProgress?: OnProgress;
  checkerFor?(release: Release): Checker;
};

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

  const checker = options.checkerFor?.(release) ?? ON_THIS_THREAD;
  try {
    for (const { name } of TABLES) {
      const files = held.filter(({ table }) => table === name);
      const onFile = (): void => options.onProgress?.(scan.size, held.length);
      if (files.length > 0) await checkTable(files, audit, findings, checker, onFile);
    }
  } finally {
    await checker.close();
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
