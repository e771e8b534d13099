// DSSE envelopes around provenance.json. They lie beside a store's versions, and inside a pulled copy.
import { type KeyObject, sign, verify } from "node:crypto";
import { dsse } from "@sigstore/core";
import { Envelope, SIGNATURES_FOLDER } from "../../../schemas/copies.ts";
import { findJsonIn } from "../read/folders.ts";
import type { FileAt } from "../read/locate.ts";
import type { Release } from "../read/open.ts";
import { fingerprintOf } from "./pem.ts";

const PAYLOAD_TYPE = Envelope.shape.payloadType.value;
const IN_A_COPY = new RegExp(`^${SIGNATURES_FOLDER}[0-9a-f]{16}\\.dsse\\.json$`);

/** `envelope` is undefined where the file is missing or is no envelope. */
export type Signature = { name: string; address: string; envelope: Envelope | undefined };

export function envelopeName(key: KeyObject): string {
  return `${fingerprintOf(key)}.dsse.json`;
}

export function isEnvelopePath(path: string): boolean {
  return IN_A_COPY.test(path);
}

export function envelopeText(envelope: Envelope): string {
  return `${JSON.stringify(envelope)}\n`;
}

export function signStatement(statement: string, key: KeyObject): Envelope {
  const payload = Buffer.from(statement);
  const sig = sign("sha256", dsse.preAuthEncoding(PAYLOAD_TYPE, payload), key).toString("base64");
  // cosign passes over a signature whose keyid is not of its own making, and tries one that has none.
  return { payloadType: PAYLOAD_TYPE, payload: payload.toString("base64"), signatures: [{ keyid: "", sig }] };
}

export function isSignedBy({ payload, signatures }: Envelope, key: KeyObject): boolean {
  const signed = dsse.preAuthEncoding(PAYLOAD_TYPE, Buffer.from(payload, "base64"));
  return signatures.some(({ sig }) => verify("sha256", signed, key, Buffer.from(sig, "base64")));
}

export function wraps({ payload }: Envelope, statement: string): boolean {
  return payload === Buffer.from(statement).toString("base64");
}

export async function readSignatures({ signatures, folder }: Release): Promise<Signature[]> {
  const inside = ((await folder.list?.()) ?? []).filter(({ path }) => isEnvelopePath(path));
  return Promise.all([...signatures, ...inside.map(({ path }) => ({ folder, path }))].map(readSignature));
}

async function readSignature({ folder, path }: FileAt): Promise<Signature> {
  const envelope = await findJsonIn(folder, path, Envelope);
  return { name: path.slice(path.lastIndexOf("/") + 1), address: folder.address(path), envelope };
}
