import { compareText } from "../../digest.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import { KINDS } from "../kinds.ts";
import type { MergeInput, MergeResult } from "../parsed.ts";

/** Adds up the partial results of one source's files. */
export async function mergeSource(
  { kind: name, files }: MergeInput,
  workspace: Workspace,
): Promise<MergeResult> {
  const kind = KINDS[name];
  if (!("merge" in kind && kind.merge)) throw new Error(`a ${name} source has nothing to merge`);
  const distinct = files
    .toSorted((a, b) => compareText(a.sha256, b.sha256) || compareText(a.name, b.name))
    .filter(({ sha256 }, i, sorted) => sha256 !== sorted[i - 1]?.sha256);
  const { merged, notes } = await kind.merge(distinct, workspace);
  const repeated = distinct.length < files.length ? ["Files with the same bytes were counted once."] : [];
  return { merged, notes: [...repeated, ...notes] };
}
