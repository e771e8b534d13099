// What the language models of a manifest must satisfy beyond their schema.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Manifest } from "../../schemas/manifest.ts";
import { LOG_KIND } from "../../schemas/personal.ts";
import { modelsIn, type ReaderSettings, type WritingSettings } from "../../schemas/writing.ts";
import type { Mirror } from "../io/mirror.ts";
import { usedSources } from "../licensing/requirements.ts";
import { badSpdx } from "./rules.ts";
import type { Finding } from "./schema-findings.ts";
import { asInShell } from "./typed-paths.ts";

export type WithModels = Manifest & { writing?: WritingSettings; reader?: ReaderSettings };

/** Gives each model's file a path that holds in any folder. A file in the mirror is taken for its URL. */
export async function locateModelFiles(manifest: Manifest, folder: string, mirror?: Mirror): Promise<void> {
  const { writing, reader } = manifest as WithModels;
  for (const file of [writing?.model.file, writing?.judge?.file, reader?.model.file]) {
    if (!file) continue;
    const own = file.path && resolve(folder, asInShell(file.path));
    file.path = own && existsSync(own) ? own : ((await mirror?.(file)) ?? (file.url ? undefined : own));
  }
}

export function modelFindings(manifest: WithModels): Finding[] {
  const findings: Finding[] = [];
  for (const { role, license, path: at } of modelsIn(manifest)) {
    findings.push(...badSpdx({ license, path: at }));
    const path = [...at, "license", "publish"];
    if (role !== "judge" && manifest.writing && license.publish !== "text")
      findings.push({ path, message: "must be text, because what the model writes is released" });
    else if (license.publish === "none")
      findings.push({ path, message: `must be text or derived, because the ${role}'s figures are released` });
  }
  if (manifest.writing?.free_comments) {
    const hint = "Remove it. A model under `reader: { model: … }` words the comments.";
    findings.push({ path: ["writing", "free_comments"], message: "has been replaced", hint });
  }
  const logs = usedSources(manifest).filter(
    ({ kind, license }) => kind === LOG_KIND && license.publish === "text",
  );
  const sent = [
    { path: ["writing", "edits_from"], ids: manifest.writing?.edits_from },
    { path: ["reader", "comments_from"], ids: manifest.reader?.comments_from },
  ];
  const message = `must be the id of a ${LOG_KIND} source with \`publish: text\`, since its people's words are sent`;
  for (const { path, ids = [] } of sent) {
    for (const [at, id] of ids.entries())
      if (!logs.some((log) => log.id === id)) findings.push({ path: [...path, at], message });
  }
  return findings;
}
