// ECDSA P-256 keys in PEM files.
import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";
import { readFile } from "node:fs/promises";
import { sha256 } from "../../digest.ts";
import { Failure, messageOf } from "../../errors.ts";

export const PASSPHRASE_VARIABLE = "NOVEL_FEEDBACK_PASSPHRASE";

const MAKE_PRIVATE =
  "Make one with: openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out key.pem";
const MAKE_PUBLIC = "The signer makes it with: openssl pkey -in key.pem -pubout -out key.pub";
const FINGERPRINT_DIGITS = 16;

export async function readPrivateKey(path: string, passphrase?: string): Promise<KeyObject> {
  const pem = await readPem(path);
  if (/ENCRYPTED (SIGSTORE|COSIGN) PRIVATE KEY/.test(pem)) {
    throw badKey(path, "is in cosign's own encrypted format, which only cosign reads", MAKE_PRIVATE);
  }
  const encrypted = /BEGIN ENCRYPTED PRIVATE KEY|Proc-Type: 4,ENCRYPTED/.test(pem);
  const hint = `Put its passphrase in the environment variable ${PASSPHRASE_VARIABLE}.`;
  if (encrypted && passphrase === undefined) throw badKey(path, "is encrypted", hint);
  let key: KeyObject;
  try {
    key = createPrivateKey({ key: pem, passphrase });
  } catch {
    if (encrypted) throw badKey(path, "does not open with that passphrase", hint);
    throw badKey(path, "is not a private key in PEM", MAKE_PRIVATE);
  }
  return onlyP256(key, path, MAKE_PRIVATE);
}

export async function readPublicKey(path: string): Promise<KeyObject> {
  const pem = await readPem(path);
  if (pem.includes("PRIVATE KEY")) throw badKey(path, "is a private key; give the public one", MAKE_PUBLIC);
  let key: KeyObject;
  try {
    key = createPublicKey(pem);
  } catch {
    throw badKey(path, "is not a public key in PEM", MAKE_PUBLIC);
  }
  return onlyP256(key, path, MAKE_PUBLIC);
}

/** The start of the SHA-256 of the public key in DER. */
export function fingerprintOf(key: KeyObject): string {
  const publicKey = key.type === "public" ? key : createPublicKey(key);
  return sha256(publicKey.export({ type: "spki", format: "der" })).slice(0, FINGERPRINT_DIGITS);
}

function readPem(path: string): Promise<string> {
  return readFile(path, "utf8").catch((error: unknown) => {
    throw badKey(path, `cannot be read (${messageOf(error)})`);
  });
}

function onlyP256(key: KeyObject, path: string, hint: string): KeyObject {
  const curve = key.asymmetricKeyDetails?.namedCurve;
  if (curve === "prime256v1") return key;
  throw badKey(path, `is a key of type ${curve ?? key.asymmetricKeyType}, not ECDSA P-256`, hint);
}

function badKey(path: string, cause: string, hint?: string): Failure {
  return new Failure("bad_call", `--key ${path} ${cause}`, { hint });
}
