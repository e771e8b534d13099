// What a manifest may not ask for when it was uploaded, and no operator's machine takes part in its build.

import { resolve, sep } from "node:path";
import * as z from "zod";
import { Evaluation } from "../../schemas/manifest.ts";
import { isPersonal } from "../../schemas/personal.ts";
import { AWS_SECRET_SEED } from "../stages/evaluate/stage.ts";
import { outlineOf } from "./outline.ts";
import type { Finding } from "./schema-findings.ts";
import { asInShell } from "./typed-paths.ts";

const Secret = z.object({ evaluation: Evaluation });

export function unattendedFindings(manifest: unknown, folder: string): Finding[] {
  return [...sourceFindings(manifest, folder), ...secretFindings(manifest)];
}

function* sourceFindings(manifest: unknown, folder: string): Iterable<Finding> {
  const isOutside = (path: string): boolean => !(resolve(folder, path) + sep).startsWith(folder + sep);
  for (const { used, path, files, ...source } of outlineOf(manifest)) {
    if (!used) continue;
    if (isPersonal(source)) {
      const hint = "Delete its files from here, where `forget` cannot reach them, and use `build --aws`.";
      yield { path, message: "is personal or granted, which an uploaded manifest's source cannot be", hint };
    }
    for (const [i, file] of files.entries()) {
      if (file?.path && [file.path, asInShell(file.path)].some(isOutside)) {
        const hint = "Upload the file in the manifest's folder, or below it.";
        yield {
          path: [...path, "files", i, "path"],
          message: `leads out of the manifest's folder: ${file.path}`,
          hint,
        };
      }
    }
  }
}

function* secretFindings(manifest: unknown): Iterable<Finding> {
  const { secret_seed_env: name, secret_seed_commitment: commitment } =
    Secret.safeParse(manifest).data?.evaluation ?? {};
  if (commitment === undefined ? name === undefined : name === AWS_SECRET_SEED) return;
  yield {
    path: ["evaluation"],
    message: `needs both \`secret_seed_env: ${AWS_SECRET_SEED}\` and secret_seed_commitment in an uploaded manifest, or neither`,
    hint: "Build once with `build --aws`, and copy the commitment from that release's build.yaml.",
  };
}
