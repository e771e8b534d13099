import { Failure } from "../core/errors.ts";
import { secretOf } from "../core/secret-seed.ts";
import { AWS_SECRET_SEED } from "../core/stages/evaluate/stage.ts";
import type { Manifest } from "../schemas/manifest.ts";

/** Fills in the commitment to a manifest's secret seed, if it has one. The seed itself goes nowhere. */
export function commitToSecretSeed({ evaluation, seed }: Manifest, onAws: boolean): void {
  if (evaluation?.secret_seed_env === undefined) {
    if (evaluation?.secret_seed_commitment === undefined) return;
    throw new Failure("bad_manifest", "`secret_seed_commitment` needs `secret_seed_env`");
  }
  if (onAws && evaluation.secret_seed_env !== AWS_SECRET_SEED) {
    throw new Failure("bad_manifest", `on AWS, \`secret_seed_env\` must be ${AWS_SECRET_SEED}`, {
      hint: `Set it here, and for the stack with \`npx sst secret set ${AWS_SECRET_SEED}\`.`,
    });
  }
  const hint = "Set it to a long random text, such as `openssl rand -hex 32` prints, and keep that.";
  evaluation.secret_seed_commitment = secretOf(evaluation, seed, hint)?.commitment;
}
