// From `--table` and `--split` to the files of a release.
import { Split } from "../../../schemas/common.ts";
import type { TableFile } from "../../../schemas/release.ts";
import { Failure } from "../../errors.ts";
import { hasSplits } from "../../tables/tables.ts";
import type { Release } from "../read/open.ts";
import { describeSelection, selectionOf } from "../read/partial.ts";

export type Choice = { tables?: string[]; splits?: string[] };

/** A table without splits is chosen whole, whatever the splits: the rows of every split refer to it. */
export function chooseFiles({ name, manifest, held }: Release, { tables, splits }: Choice): TableFile[] {
  const refuse = (message: string): Failure =>
    new Failure("bad_call", message, { hint: `It has ${describeSelection(selectionOf(held))}.` });
  const unknown = splits?.find((split) => !Split.safeParse(split).success);
  if (unknown !== undefined) throw refuse(`${name} has no split "${unknown}"`);
  const chosen = held.filter(
    ({ table, split }) =>
      (tables?.includes(table) ?? true) && (!splits || splits.includes(split) || !hasSplits(manifest, table)),
  );
  const inSplits = splits ? ` in ${splits.join(" or ")}` : "";
  const empty = tables?.find((table) => !chosen.some((file) => file.table === table));
  if (empty !== undefined) throw refuse(`${name} has no table "${empty}"${inSplits}`);
  if (splits && !tables && !chosen.some(({ table }) => hasSplits(manifest, table))) {
    throw refuse(`${name} has no rows${inSplits}`);
  }
  return chosen;
}
