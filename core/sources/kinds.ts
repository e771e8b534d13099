// The kinds of source. Each loads only when a file of that kind is read.
import type { Kind } from "./kind.ts";

const KINDS: Record<string, () => Promise<{ default: Kind }>> = {
  novel_text: () => import("./novel-text/kind.ts"),
  webnovelbench: () => import("./webnovelbench/kind.ts"),
  goodreads: () => import("./goodreads/kind.ts"),
  novelupdates: () => import("./novelupdates/kind.ts"),
  reader_events: () => import("./reader-events/kind.ts"),
};

export const KIND_NAMES: string[] = Object.keys(KINDS);

export async function loadKind(name: string): Promise<Kind> {
  return (await KINDS[name]()).default;
}
