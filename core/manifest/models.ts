// What the language models of a manifest must satisfy beyond their schema.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Manifest } from "../../schemas/manifest.ts";
import { LOG_KIND } from "../../schemas/personal.ts";
import { modelsIn, WritingSettings } from "../../schemas/writing.ts";
import type { Mirror } from "../io/mirror.ts";
import { usedSources } from "../licensing/requirements.ts";
import { badSpdx } from "./rules.ts";
import type { Finding } from "./schema-findings.ts";
import { asInShell } from "./typed-paths.ts";

/** Gives each model's file a path that holds in any folder. A file in the mirror is taken for its URL. */
export async function locateModelFiles(manifest: Manifest, folder: string, mirror?: Mirror): Promise<void> {
  const { writing } = manifest as { writing?: WritingSettings };
  for (const file of [writing?.model.file, writing?.judge?.file]) {
    if (!file) continue;
    const own = file.path && resolve(folder, asInShell(file.path));
    file.path = own && existsSync(own) ? own : ((await mirror?.(file)) ?? (file.url ? undefined : own));
  }
}

export function modelFindings(manifest: Manifest & { writing?: unknown }): Finding[] {
  const findings: Finding[] = [];
  for (const { role, license } of modelsIn(manifest)) {
    findings.push(...badSpdx({ license, path: ["writing", role] }));
    const path = ["writing", role, "license", "publish"];
    if (role === "model" && license.publish !== "text")
      findings.push({ path, message: "must be text, because what the model writes is released" });
    else if (license.publish === "none")
      findings.push({ path, message: "must be text or derived, because the judge's figures are released" });
  }
  const logs = usedSources(manifest).filter(
    ({ kind, license }) => kind === LOG_KIND && license.publish === "text",
  );
  for (const [at, id] of WritingSettings.optional().parse(manifest.writing)?.edits_from.entries() ?? []) {
    if (logs.some((log) => log.id === id)) continue;
    const message = `must be the id of a ${LOG_KIND} source with \`publish: text\`, since its people's words are sent`;
    findings.push({ path: ["writing", "edits_from", at], message });
  }
  return findings;
}
