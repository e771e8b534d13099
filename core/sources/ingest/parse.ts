import { Failure } from "../../errors.ts";
import type { Block } from "../../io/formats/blocks.ts";
import { ENCODING_HINT } from "../../io/formats/encodings.ts";
import { advance, describePosition } from "../../io/formats/positions.ts";
import { readRecords } from "../../io/formats/records.ts";
import { decodeUtf8, firstInvalidByte } from "../../io/formats/utf8.ts";
import { keys } from "../../io/store/layout.ts";
import type { Sink, Workspace } from "../../io/store/workspace.ts";
import { shapeOf, type Yield } from "../kind.ts";
import { loadKind } from "../kinds.ts";
import type { ParseInput, ParseResult } from "../parsed.ts";
import { blocksOfPart, readPart } from "./parts.ts";
import { Quarantine } from "./quarantine.ts";

/** Parses one part of a file. `taskKey` names its quarantine. */
export async function parsePart(
  input: ParseInput,
  workspace: Workspace,
  taskKey: string,
): Promise<ParseResult> {
  const { file, layout, part } = input;
  const kind = await loadKind(file.kind);
  const openQuarantine = (): Sink => workspace.openAt(keys.quarantine(file.sha256, taskKey));

  if ("parseText" in kind) {
    const text = decodeWhole(await readPart(workspace.store, part));
    const found = await kind.parseText(text, input, workspace);
    return resultOf(input, 1, found, new Quarantine(openQuarantine, true));
  }

  const shape = shapeOf(kind, layout);
  const parser = shape.open(input, workspace);
  const quarantine = new Quarantine(openQuarantine, !shape.confidential);
  let kept = 0;
  for await (const block of blocksOfPart(workspace.store, part, layout)) {
    for (const progress of readRecords(block, layout, parser)) {
      kept += progress.kept;
      await quarantine.add(progress.refused);
      await parser.flush?.();
    }
  }
  return resultOf(input, kept, await parser.finish(), quarantine);
}

function decodeWhole({ bytes, at }: Block): string {
  const invalid = firstInvalidByte(bytes);
  if (invalid < 0) return decodeUtf8(bytes);
  const where = advance(at, bytes.subarray(0, invalid));
  throw new Failure(
    "bad_input",
    `invalid UTF-8 at ${describePosition(where)} (0x${bytes[invalid].toString(16)})`,
    {
      line: where.line,
      hint: ENCODING_HINT,
    },
  );
}

async function resultOf(
  { layout, part }: ParseInput,
  kept: number,
  found: Yield,
  quarantine: Quarantine,
): Promise<ParseResult> {
  const refused = await quarantine.close();
  return {
    records_in: kept + refused.records_quarantined,
    records_kept: kept,
    ...refused,
    notes: [...(part.index === 0 ? layout.notes : []), ...(found.notes ?? [])],
    novels: found.novels ?? null,
    partial: found.partial ?? null,
  };
}
