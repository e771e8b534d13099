import { within } from "../../errors.ts";
import { readRecords } from "../../io/formats/records.ts";
import { keys, splitHome } from "../../io/store/layout.ts";
import type { Sink, Workspace } from "../../io/store/workspace.ts";
import { shapeOf, type Yield } from "../kind.ts";
import { loadKind } from "../kinds.ts";
import type { ParseInput, ParseResult } from "../parsed.ts";
import { proseOf } from "./decoded.ts";
import { blocksOfPart, readPart } from "./parts.ts";
import { Quarantine } from "./quarantine.ts";

/** Parses one part of a file. `taskKey` names its quarantine. */
export async function parsePart(
  input: ParseInput,
  workspace: Workspace,
  taskKey: string,
): Promise<ParseResult> {
  const { file, layout, part } = input;
  const [home] = splitHome(file.key ?? "");
  const openQuarantine = (): Sink => workspace.openAt(home + keys.quarantine(file.sha256, taskKey));
  const above = part.index === 0 ? layout.notes : [];
  if (!part.member) {
    const result = await parseAs(input, workspace, openQuarantine);
    return { ...result, notes: [...above, ...result.notes] };
  }
  const { name, sha256, layout: own } = part.member;
  const inner = { ...input, file: { ...file, name, sha256 }, layout: own };
  const result = await within(name, () => parseAs(inner, workspace, openQuarantine));
  const notes = [...own.notes, ...result.notes].map((note) => `${note} (${name})`);
  return { ...result, notes: [...above, ...notes] };
}

async function parseAs(
  input: ParseInput,
  workspace: Workspace,
  openQuarantine: () => Sink,
): Promise<ParseResult> {
  const { file, layout, part } = input;
  const kind = await loadKind(file.kind);
  if ("parseText" in kind) {
    const text = proseOf(await readPart(workspace.store, part), file.settings);
    const found = await kind.parseText(text, input, workspace);
    return resultOf(1, found, new Quarantine(openQuarantine, true));
  }

  const shape = shapeOf(kind, layout);
  const parser = shape.open(input, workspace);
  // Examples of bad records are kept with the run, outside personal/.
  const keepsContent = !shape.confidential && file.key === undefined;
  const quarantine = new Quarantine(openQuarantine, keepsContent, part.member?.name);
  let kept = 0;
  for await (const block of blocksOfPart(workspace.store, part, layout)) {
    for (const progress of readRecords(block, layout, parser)) {
      kept += progress.kept;
      parser.review?.(progress.refused);
      await quarantine.add(progress.refused);
      await parser.flush?.();
    }
  }
  return resultOf(kept, await parser.finish(), quarantine);
}

async function resultOf(kept: number, found: Yield, quarantine: Quarantine): Promise<ParseResult> {
  const refused = await quarantine.close();
  return {
    records_in: kept + refused.records_quarantined,
    records_kept: kept,
    ...refused,
    notes: found.notes ?? [],
    novels: found.novels ?? null,
    partial: found.partial ?? null,
  };
}
