// The kinds of source. Each loads only when a file of that kind is read.
import type { Kind } from "./kind.ts";

const KINDS: Record<string, () => Promise<{ default: Kind }>> = {
  novel_text: () => import("./novel-text/kind.ts"),
  webnovelbench: () => import("./webnovelbench/kind.ts"),
  goodreads: () => import("./goodreads/kind.ts"),
  novelupdates: () => import("./novelupdates/kind.ts"),
  ao3: () => import("./ao3/kind.ts"),
  qidian: () => import("./qidian/kind.ts"),
  reader_events: () => import("./reader-events/kind.ts"),
};

export const KIND_NAMES: string[] = Object.keys(KINDS);

/** Those with a shape that is `grantedOnly`, named here so that no other has to be loaded to find out. */
export const KINDS_UNDER_AGREEMENT: string[] = ["qidian"];

export async function loadKind(name: string): Promise<Kind> {
  return (await KINDS[name]()).default;
}
