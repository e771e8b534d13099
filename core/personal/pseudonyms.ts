// A personal source's keys. One that was ever used is kept, so that a tombstone made with it goes on matching.
import { createHmac, randomBytes, scryptSync } from "node:crypto";
import type { Output } from "../../schemas/common.ts";
import type { UsedSource } from "../../schemas/manifest.ts";
import { spellingsOf } from "../../schemas/personal.ts";
import { sha256 } from "../digest.ts";
import { Failure } from "../errors.ts";
import { keys } from "../io/store/layout.ts";
import { collect, inParallel, listAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";

export type Pseudonyms = (user: string) => string;

/** The key that a build uses. Only with `mayStore` is a new one kept. */
export async function secretFor(
  store: Store,
  { id, pseudonym_key_env }: UsedSource,
  mayStore: boolean,
): Promise<Output> {
  const secret =
    pseudonym_key_env === undefined ? randomBytes(32).toString("hex") : derived(pseudonym_key_env, id);
  const key = keys.secrets(id) + (pseudonym_key_env === undefined ? "own" : sha256(secret).slice(0, 16));
  let text = `${secret}\n${sha256(secret)}\n`;
  const stored = (await store.size(key)) !== undefined;
  if (stored || (mayStore && !(await store.write(key, text, { once: true }))))
    text = await readSecret(store, key);
  return { key, bytes: text.length, sha256: sha256(text) };
}

/** The store gets a key made from the variable, for this source alone, and never the variable's own value. */
function derived(variable: string, source: string): string {
  const value = process.env[variable]?.trim();
  if (value) return scryptSync(value, `novel-feedback pseudonyms:${source}`, 32).toString("hex");
  throw new Failure("bad_call", `its pseudonyms need a key, and ${variable} is not set`, {
    source,
    hint: "Set it to a long random text, such as `openssl rand -hex 32` prints, and keep that.",
  });
}

/** A changed key would match no tombstone, so the file holds the key's digest too. */
async function readSecret(store: Store, key: string): Promise<string> {
  const text = (await collect(store.read(key))).toString();
  const [secret, digest] = text.split("\n");
  if (sha256(secret) === digest) return text;
  throw new Failure("damaged", `${store.address(key)} has changed since it was written`, {
    hint: "Restore it. Without it, people who were forgotten cannot be recognised.",
  });
}

export async function pseudonymsOf(store: Store, key: string): Promise<Pseudonyms> {
  const [secret] = (await readSecret(store, key)).split("\n");
  return (user) => `p_${createHmac("sha256", secret).update(user).digest("hex").slice(0, 24)}`;
}

/** `former` are those that the first format gave, which took `1.100` for `1100`. They may be another person's now. */
export type Names = { pseudonyms: string[]; former: string[] };

/** It gives a person's pseudonyms: for each spelling of their id, under each key that the source has had. */
export async function allPseudonymsOf(store: Store, source: string): Promise<(user: string) => Names> {
  const found = (await listAll(store, keys.secrets(source))).map(({ key }) => key).sort();
  const all = await inParallel(found, (key) => pseudonymsOf(store, key));
  const under = (ids: string[]): string[] => ids.flatMap((id) => all.map((pseudonymOf) => pseudonymOf(id)));
  return (user) => ({
    pseudonyms: under([...new Set([user, ...spellingsOf(user)])]),
    former: /^[1-9]\d{0,2}(\.\d{3})+$/.test(user) ? under([user.replaceAll(".", "")]) : [],
  });
}
