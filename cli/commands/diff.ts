import { openNamed } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { diffReleases, type ReleaseDiff } from "../../core/audit/diff.ts";
import { describeDifference } from "../../core/release/differences.ts";
import type { Release } from "../../core/release/read/open.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { noteWithdrawal } from "../releases.ts";

const LINES_A_SECTION = 40;

export async function run(
  first: string,
  second: string,
  options: StoreOptions & OutputOptions,
): Promise<void> {
  const [a, b] = [await openNamed(first, options), await openNamed(second, options)];
  for (const release of [a, b]) noteWithdrawal(release);
  const diff = await diffReleases(a, b);
  printResult(options, { a: about(a), b: about(b), ...diff }, [
    `${a.name} -> ${b.name}: ${headline(diff)}`,
    ...section("Sources", diff.sources.map(describeDifference)),
    ...section("Licences", diff.licenses.map(describeDifference)),
    ...section("Parameters", diff.parameters.map(describeDifference)),
    ...section("Counts", diff.counts.map(describeDifference)),
    ...section("Novels added", titles(diff.novels?.added)),
    ...section("Novels removed", titles(diff.novels?.removed)),
    ...section("Changed content", diff.changed),
  ]);
}

function about({
  address,
  manifest: { dataset, version, content_digest, release_digest },
  withdrawal,
}: Release): object {
  return { release: address, dataset, version, content_digest, release_digest, withdrawal };
}

function headline({ same_release, same_content }: ReleaseDiff): string {
  if (same_release) return "the same release, by release_digest";
  return same_content ? "the tables hold the same rows" : "the tables differ";
}

function titles(novels: { novel_id: string; title: string }[] = []): string[] {
  return novels.map(({ novel_id, title }) => `${novel_id}  ${title}`);
}

function section(title: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  const more = lines.length - LINES_A_SECTION;
  const shown = [
    ...lines.slice(0, LINES_A_SECTION),
    ...(more > 0 ? [`and ${more} more, which --json gives`] : []),
  ];
  return ["", title, ...shown.map((line) => `  ${line}`)];
}
