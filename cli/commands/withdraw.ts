import { lazyStore } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { Failure } from "../../core/errors.ts";
import { locate } from "../../core/release/read/locate.ts";
import { describeWithdrawal } from "../../core/release/read/open.ts";
import { withdrawVersion } from "../../core/release/withdraw.ts";
import { type OutputOptions, printResult } from "../output.ts";

export async function run(
  reference: string,
  options: StoreOptions & OutputOptions & { reason: string },
): Promise<void> {
  const reason = options.reason.trim();
  if (reason === "") throw new Failure("bad_call", "--reason must say why the version is withdrawn");
  const { home, folder } = await locate(reference, lazyStore(options));
  if (!home) {
    throw new Failure(
      "bad_call",
      `${folder.address("")} is not a version in a store, so it cannot be marked`,
      {
        hint: "Run: novel-feedback withdraw DATASET@VERSION --store STORE --reason TEXT",
      },
    );
  }
  const { dataset, version } = home;
  const { withdrawal, already, latest } = await withdrawVersion(home, reason);
  printResult(options, { release: folder.address(""), dataset, version, withdrawal, already, latest }, [
    `${dataset}@${version} ${describeWithdrawal(withdrawal)}`,
    ...(already ? ["That was done before, and the first reason stands."] : []),
    latest ? `${dataset}@latest is ${latest}.` : `${dataset} has no current version.`,
    `Its files are still in ${folder.address("")}; docs/audit.md says how to remove them.`,
    "To build a successor, add the novel's id to `exclude` in the manifest, and build again.",
  ]);
}
