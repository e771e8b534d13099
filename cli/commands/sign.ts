import { checkerFor } from "../../api/checker/threads.ts";
import { openNamed } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { signRelease } from "../../core/audit/sign.ts";
import { fingerprintOf, PASSPHRASE_VARIABLE, readPrivateKey } from "../../core/release/sign/pem.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { fileProgress } from "../releases.ts";

export async function run(
  reference: string,
  options: StoreOptions & OutputOptions & { key: string },
): Promise<void> {
  const key = await readPrivateKey(options.key, process.env[PASSPHRASE_VARIABLE]);
  const release = await openNamed(reference, options);
  const { envelope, already } = await signRelease(release, key, {
    onProgress: fileProgress("checked"),
    checkerFor,
  });
  const { dataset, version } = release.manifest;
  const fingerprint = fingerprintOf(key);
  printResult(options, { release: release.address, dataset, version, key: fingerprint, envelope, already }, [
    `${release.name} ${already ? "was already" : "is now"} signed with key ${fingerprint}.`,
    `Envelope: ${envelope}`,
  ]);
}
