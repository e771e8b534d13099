import { type VerifyOptions, verify } from "../../api/verify.ts";
import type { Check } from "../../core/audit/findings.ts";
import type { Verdict } from "../../core/audit/verify.ts";
import { describeSelection } from "../../core/release/read/partial.ts";
import { columns, type OutputOptions, printResult } from "../output.ts";
import { fileProgress } from "../releases.ts";

const LABELS = { pass: "ok", fail: "FAIL", skipped: "-" };

export async function run(reference: string, options: VerifyOptions & OutputOptions): Promise<void> {
  const verdict = await verify(reference, { ...options, onProgress: fileProgress("checked") });
  const name = verdict.dataset ? `${verdict.dataset}@${verdict.version}` : reference;
  const headings = columns(
    verdict.checks.map(({ status, name, summary }) => [LABELS[status], name, summary]),
  );
  const lines = verdict.checks.flatMap((check, i) => [headings[i], ...findingLines(check)]);
  printResult(options, verdict, [...lines, "", conclusion(name, verdict)]);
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
