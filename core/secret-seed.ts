// A host's secret seed, from which the closed loop's test readers are drawn. Only its commitment is ever stored.
import { scryptSync } from "node:crypto";
import type { Evaluation } from "../schemas/manifest.ts";
import { Failure } from "./errors.ts";

export type Secret = { key: string; commitment: string };

type Settings = Pick<Evaluation, "secret_seed_env" | "secret_seed_commitment">;

/** Undefined if there is no secret. It fails unless the variable holds the one that was committed to. */
export function secretOf(settings: Settings, seed: number, hint: string): Secret | undefined {
  const { secret_seed_env: name, secret_seed_commitment: due } = settings;
  if (name === undefined) return;
  const value = process.env[name]?.trim();
  if (!value)
    throw new Failure("bad_call", `the test readers are drawn from a secret seed, and ${name} is not set`, {
      hint,
    });
  // A slow hash, because the commitment is public and people choose short secrets.
  const hex = scryptSync(value, `novel-feedback:${seed}`, 64).toString("hex");
  const secret = { commitment: hex.slice(0, 64), key: hex.slice(64) };
  if (due !== undefined && due !== secret.commitment)
    throw new Failure("bad_call", `${name} does not hold the secret seed that was committed to`, { hint });
  return secret;
}
