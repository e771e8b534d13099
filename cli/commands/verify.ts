import type { StoreOptions } from "../../api/target.ts";
import type { Check } from "../../core/audit/findings.ts";
import { unopened, type Verdict, verifyRelease } from "../../core/audit/verify.ts";
import { Failure } from "../../core/errors.ts";
import { openRelease, type Release, withMarksOf } from "../../core/release/read/open.ts";
import { describeSelection } from "../../core/release/read/partial.ts";
import { readPublicKey } from "../../core/release/sign/pem.ts";
import { columns, type OutputOptions, printResult } from "../output.ts";
import { fileProgress, lazyStore, namesStore, rawStoreOf } from "../releases.ts";

type Options = StoreOptions & OutputOptions & { raw?: boolean; key?: string };

const LABELS = { pass: "ok", fail: "FAIL", skipped: "-" };

export async function run(reference: string, options: Options): Promise<void> {
  const key = options.key === undefined ? undefined : await readPublicKey(options.key);
  let release: Release;
  try {
    release = await openRelease(reference, lazyStore(options));
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== "bad_release") throw error;
    return report(options, { release: reference }, reference, unopened(error));
  }
  if (namesStore(options)) release = await withMarksOf(await lazyStore(options)(), release);
  const rawStore = options.raw ? await rawStoreOf(release, options) : undefined;
  const verdict = await verifyRelease(release, { key, rawStore, onProgress: fileProgress("checked") });
  const { dataset, version, content_digest, release_digest } = release.manifest;
  const about = { release: release.address, dataset, version, content_digest, release_digest };
  report(options, about, release.name, verdict);
}

function report(options: Options, about: object, name: string, verdict: Verdict): void {
  const headings = columns(
    verdict.checks.map(({ status, name, summary }) => [LABELS[status], name, summary]),
  );
  const lines = verdict.checks.flatMap((check, i) => [headings[i], ...findingLines(check)]);
  printResult(options, { ...about, ...verdict }, [...lines, "", conclusion(name, verdict)]);
  if (!verdict.ok) process.exitCode = 1;
}

function findingLines({ findings, finding_count }: Check): string[] {
  const more = finding_count - findings.length;
  return [...findings, ...(more > 0 ? [`and ${more} more`] : [])].map((finding) => `        ${finding}`);
}

function conclusion(name: string, { checks, partial, withdrawal }: Verdict): string {
  const subject = partial ? `This partial copy of ${name}` : name;
  const failed = checks.filter((check) => check.status === "fail" && check.name !== "withdrawal");
  if (failed.length > 0) {
    const counts = failed.map((check) => `${check.name} (${check.finding_count})`).join(", ");
    return `${subject} FAILED: ${counts}.${withdrawal ? " It is also withdrawn." : ""}`;
  }
  if (withdrawal) return `${subject} is intact, but WITHDRAWN: do not use it or pass it on.`;
  return partial
    ? `${subject} is intact, but it is not the whole release: it holds only ${describeSelection(partial)}.`
    : `${subject} is whole and intact.`;
}
