import type { Withdrawal } from "../../schemas/release.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { writeJson } from "../io/store/objects.ts";
import { findWithdrawal, isPublished, refreshIndex } from "./catalog.ts";
import type { Home } from "./read/locate.ts";

export type Withdrawn = {
  withdrawal: Withdrawal;
  /** True when it had been withdrawn before. The first reason stands. */
  already: boolean;
  latest: string | null;
};

/** Writes a mark beside the version, once. It reads none of the release, so a damaged one can be withdrawn too. */
export async function withdrawVersion({ store, dataset, version }: Home, reason: string): Promise<Withdrawn> {
  if (!(await isPublished(store, dataset, version)) && !(await findWithdrawal(store, dataset, version))) {
    throw new Failure(
      "not_found",
      `${store.address(keys.release(dataset, version))} is no published version`,
      {
        hint: `\`novel-feedback list ${dataset}\` shows the versions.`,
      },
    );
  }
  return markWithdrawn({ store, dataset, version }, reason);
}

/** Also for a version that was begun and never published, which no build can then finish. */
export async function markWithdrawn({ store, dataset, version }: Home, reason: string): Promise<Withdrawn> {
  const ours: Withdrawal = { reason, withdrawn_at: new Date().toISOString() };
  const already = !(await writeJson(store, keys.withdrawal(dataset, version), ours));
  // Also when it was marked already: that command may have died just before this.
  const { latest } = await refreshIndex(store, dataset);
  return { withdrawal: (await findWithdrawal(store, dataset, version)) ?? ours, already, latest };
}
