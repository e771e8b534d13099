import type { SourceKind } from "../../schemas/manifest.ts";
import { goodreads } from "./goodreads/kind.ts";
import type { Kind } from "./kind.ts";
import { novelText } from "./novel-text/kind.ts";
import { novelupdates } from "./novelupdates/kind.ts";
import { webnovelbench } from "./webnovelbench/kind.ts";

export const KINDS: Record<SourceKind, Kind> = {
  novel_text: novelText,
  webnovelbench,
  goodreads,
  novelupdates,
};
