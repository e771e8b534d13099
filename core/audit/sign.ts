import type { KeyObject } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { SIGNATURES_FOLDER } from "../../schemas/copies.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { refreshIndex } from "../release/catalog.ts";
import { writingTo } from "../release/copy/destination.ts";
import { assertNotWithdrawn, type Release } from "../release/read/open.ts";
import {
  envelopeName,
  envelopeText,
  isSignedBy,
  readSignatures,
  signStatement,
} from "../release/sign/signatures.ts";
import type { VerifyOptions } from "./verify.ts";
import { verifyRelease } from "./verify.ts";

export type Signed = {
  /** Its address. */
  envelope: string;
  /** True when this key had signed before. */
  already: boolean;
};

const FINDINGS_SHOWN = 10;

/** Signs the provenance of a release that has just passed every check. */
export async function signRelease(
  release: Release,
  key: KeyObject,
  checking?: VerifyOptions,
): Promise<Signed> {
  assertNotWithdrawn(release);
  assertSignable(release);
  await assertVerifies(release, checking);
  const name = envelopeName(key);
  const earlier = (await readSignatures(release)).find((signature) => signature.name === name);
  if (earlier && !(earlier.envelope && isSignedBy(earlier.envelope, key))) {
    throw new Failure("version_conflict", `${earlier.address} exists, but was not made with this key`, {
      hint: "An envelope is never replaced. Have an administrator remove it.",
    });
  }
  const text = envelopeText(signStatement(release.derived.provenance.text, key));
  const envelope = earlier?.address ?? (await keep(release, name, text));
  if (release.home) await refreshIndex(release.home.store, release.home.dataset);
  return { envelope, already: earlier !== undefined };
}

function assertSignable({ home, address, partial, name }: Release): void {
  const hint = `Sign it in its store: novel-feedback sign ${name} --store STORE --key PRIVATE`;
  if (partial)
    throw new Failure("bad_call", `${address} is a partial copy, so not all of it can be checked`, { hint });
  if (home || isAbsolute(address)) return;
  throw new Failure(
    "bad_call",
    `${address} is neither in a store nor a local copy, so a signature has no place`,
    { hint },
  );
}

async function assertVerifies(release: Release, checking?: VerifyOptions): Promise<void> {
  const { ok, checks } = await verifyRelease(release, checking);
  if (ok) return;
  throw new Failure("bad_release", `${release.name} does not verify, so it was not signed`, {
    details: checks.flatMap(({ findings }) => findings).slice(0, FINDINGS_SHOWN),
    hint: "`novel-feedback verify` shows every finding.",
  });
}

/** Beside the version in a store; in a copy, where `pull` would have put it. */
async function keep({ home, address }: Release, name: string, text: string): Promise<string> {
  if (home) {
    const key = keys.signatures(home.dataset, home.version) + name;
    await home.store.write(key, text);
    return home.store.address(key);
  }
  const path = join(address, SIGNATURES_FOLDER, name);
  await writingTo(address, async () => {
    await mkdir(join(address, SIGNATURES_FOLDER), { recursive: true });
    await writeFile(path, text, { flag: "wx" });
  });
  return path;
}
