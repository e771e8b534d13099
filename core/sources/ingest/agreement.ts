// Some records are only to be had under an agreement, and so must not enter raw/, from which nothing is deleted.
import { Failure } from "../../errors.ts";
import { loadKind } from "../kinds.ts";
import type { RawFile, SplitResult } from "../parsed.ts";

/** Why a source that is not granted may not hold this file, if it may not. */
export async function needsAgreement(
  file: RawFile,
  { layout, parts }: SplitResult,
): Promise<Failure | undefined> {
  const kind = await loadKind(file.kind);
  const held = new Set(parts.map(({ member }) => (member?.layout ?? layout).shape));
  const shape =
    "shapes" in kind && kind.shapes.find(({ name, grantedOnly }) => grantedOnly && held.has(name));
  if (!shape) return;
  return new Failure(
    "refused_by_policy",
    `it holds ${shape.name}, which are only to be had under an agreement`,
    {
      hint: "List your copy by `path`, in a source of its own with `access: granted`.",
    },
  );
}
