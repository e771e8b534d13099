import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { signRelease } from "../../core/audit/sign.ts";
import { pullRelease } from "../../core/release/copy/pull.ts";
import { readPrivateKey, readPublicKey } from "../../core/release/sign/pem.ts";
import { filesUnder, publicManifest } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { tempFolder } from "../support/temp.ts";
import {
  editFile,
  editRows,
  findingsOf,
  flipByte,
  keyPair,
  loneCopy,
  open,
  reseal,
  serveFolder,
  shelf,
  snapshot,
} from "./support.ts";

test("the provenance names every file and every raw file", async () => {
  const release = loneCopy();
  const { subject, predicate } = JSON.parse(readFileSync(join(release, "provenance.json"), "utf8"));
  const { SHA256SUMS, "provenance.json": itself, ...files } = snapshot(release);
  expect(Object.fromEntries(subject.map(({ name, digest }) => [name, digest.sha256]))).toEqual(files);
  const raw = publicManifest(release).sources.flatMap((source) => source.files.map(({ sha256 }) => sha256));
  expect(predicate.buildDefinition.resolvedDependencies.map(({ digest }) => digest.sha256)).toEqual(raw);
});

test("a signature lies beside the version, and goes with a pull over HTTP", async () => {
  const { store, release } = shelf();
  const [ours, theirs] = [keyPair({ cipher: "aes-256-cbc", passphrase: "open" }), keyPair()];
  expect(await findingsOf(release, { key: ours.publicKey })).toEqual({
    signature: "the release is not signed",
  });
  const before = snapshot(release);
  const { envelope } = await cliJson(["sign", release, "--key", ours.pem], {
    env: { NOVEL_FEEDBACK_PASSPHRASE: "open" },
  });
  expect(envelope).toMatch(/releases\/tiny\/signatures\/1.0.0\/[0-9a-f]{16}.dsse.json$/);
  expect(snapshot(release)).toEqual(before);
  expect(await signRelease(await open(release), ours.privateKey)).toEqual({ envelope, already: true });

  const [copy, { origin }] = [tempFolder(), await serveFolder(join(store, "releases"))];
  const { signatures } = await pullRelease(await open(`${origin}/tiny/1.0.0`), copy);
  expect(readFileSync(signatures[0])).toEqual(readFileSync(envelope));
  expect((await cli(["verify", copy, "--key", ours.pub])).status).toBe(0);
  expect((await findingsOf(copy, { key: theirs.publicKey })).signature).toMatch(
    /no signature was made with this key/,
  );
  await signRelease(await open(copy), theirs.privateKey);
  for (const { publicKey } of [ours, theirs]) expect(await findingsOf(copy, { key: publicKey })).toEqual({});
});

test("a table rewritten together with its checksums fails only for want of the key", async () => {
  const [release, { privateKey, publicKey }] = [loneCopy(), keyPair()];
  const { envelope } = await signRelease(await open(release), privateKey);
  editRows(release, "rating_priors", (rows) => rows[0].ratings++);
  reseal(release);
  expect(await findingsOf(release, { key: publicKey })).toEqual({
    signature: expect.stringMatching(/for other content[\s\S]*data\/rating_priors/),
  });

  const payload = readFileSync(join(release, "provenance.json")).toString("base64");
  editFile(envelope, (text) => JSON.stringify({ ...JSON.parse(text), payload }));
  expect(await findingsOf(release)).toEqual({});
  expect((await findingsOf(release, { key: publicKey })).signature).toMatch(
    /no signature was made with this key/,
  );
});

test("a damaged envelope is a finding, and a pull leaves it behind", async () => {
  const [{ release }, { privateKey }] = [shelf(), keyPair()];
  const { envelope } = await signRelease(await open(release), privateKey);
  flipByte(envelope, 0);
  expect((await findingsOf(release)).signature).toMatch(/not a DSSE envelope/);
  expect(await pullRelease(await open(release), tempFolder())).toMatchObject({
    signatures: [],
    signatures_refused: [envelope],
  });
});

test("a release that does not verify, or is partial, is not signed", async () => {
  const [{ store, release }, { privateKey }, copy] = [shelf(), keyPair(), tempFolder()];
  await pullRelease(await open(release), copy, { tables: ["novels"] });
  await expect(signRelease(await open(copy), privateKey)).rejects.toThrow(/partial copy/);
  flipByte(join(release, "LICENSES.md"));
  await expect(signRelease(await open(release), privateKey)).rejects.toThrow(/does not verify/);
  expect(filesUnder(join(store, "releases/tiny/signatures"))).toEqual([]);
  expect(existsSync(join(copy, "signatures"))).toBe(false);
});

test("a key of the wrong kind is explained", async () => {
  const [plain, locked] = [keyPair(), keyPair({ cipher: "aes-256-cbc", passphrase: "open" })];
  await expect(readPrivateKey(locked.pem)).rejects.toThrow(/is encrypted/);
  await expect(readPrivateKey(locked.pem, "shut")).rejects.toThrow(/does not open/);
  await expect(readPrivateKey(plain.pub)).rejects.toThrow(/not a private key/);
  await expect(readPrivateKey(keyPair({ namedCurve: "P-384" }).pem)).rejects.toThrow(/not ECDSA P-256/);
  await expect(readPublicKey(plain.pem)).rejects.toThrow(/is a private key/);
  await expect(readPublicKey(`${plain.pub}.absent`)).rejects.toThrow(/cannot be read/);
});
