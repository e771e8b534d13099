import { compareText } from "../../digest.ts";
import type { Store } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import type { Kind, MergedSource, TableRow } from "../kind.ts";
import { joinPartials } from "../kind.ts";
import { loadKind } from "../kinds.ts";
import type { MergeInput, MergeResult, ParseResult, RawFile, SplitResult } from "../parsed.ts";

/** A raw file as the merge sees it: itself, or each file of a zip. `results` are those of its parts, in order. */
export function filesToMerge(
  { name, sha256 }: RawFile,
  { layout, parts }: SplitResult,
  results: ParseResult[],
): MergeInput["files"] {
  const files = new Map<string, MergeInput["files"][number]>();
  for (const [i, { partial }] of results.entries()) {
    if (!partial) continue;
    const { member } = parts[i];
    const own = member ? { ...member, name: `${name}/${member.name}` } : { name, sha256, layout };
    const file = files.get(own.name) ?? { ...own, partials: [] };
    files.set(own.name, file);
    file.partials.push(partial);
  }
  return [...files.values()];
}

/** Adds up the partial results of one source's files. */
export async function mergeSource(
  { kind: name, files }: MergeInput,
  workspace: Workspace,
): Promise<MergeResult> {
  const distinct = files
    .toSorted((a, b) => compareText(a.sha256, b.sha256) || compareText(a.name, b.name))
    .filter(({ sha256 }, i, sorted) => sha256 !== sorted[i - 1]?.sha256);
  const { merge = joinPartials } = await partialsOf(name);
  const result = await merge(distinct, workspace);
  const repeated = distinct.length < files.length ? ["Files with the same bytes were counted once."] : [];
  return { ...result, notes: [...repeated, ...result.notes] };
}

/** The rows that merged sources give, a kind at a time. */
export async function* rowsOfSources(store: Store, sources: MergedSource[]): AsyncGenerator<TableRow> {
  const sorted = sources.toSorted((a, b) => compareText(a.source_id, b.source_id));
  for (const name of new Set(sorted.map(({ kind }) => kind))) {
    const own = sorted.filter(({ kind }) => kind === name);
    yield* (await partialsOf(name)).rows?.(own, store) ?? [];
  }
}

async function partialsOf(name: string): Promise<NonNullable<Kind["partials"]>> {
  const { partials } = await loadKind(name);
  if (partials) return partials;
  throw new Error(`the kind ${name} writes partial results, but has no \`partials\` to make rows of them`);
}
