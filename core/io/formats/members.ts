import type { Chunks } from "../store/store.ts";

/** A file in a zip or a folder. `name` is its path from there, with "/" between the parts. */
export type Member = { name: string; bytes: number; read(): Chunks };

/** Every EPUB has this file, which says where the rest is. */
export const EPUB_CONTAINER = "META-INF/container.xml";

/** What systems leave in a folder, and pictures, styles, fonts and links. */
const CLUTTER =
  /(?:^|\/)(?:\.|~\$|__MACOSX\/|(?:thumbs\.db|desktop\.ini)$)|\.(?:jpe?g|png|gif|webp|svg|bmp|css|[ot]tf|woff2?|url|lnk)$/i;
/** What comes with data and describes it, as a manifest or a library's `metadata.opf` does. */
const PAPERS = /(?:^|\/)(?:read_?me|licen[cs]e|copying)(?:\.\w+)?$|\.(?:opf|ya?ml)$/i;

export function isClutter({ name }: Member): boolean {
  return CLUTTER.test(name);
}

export function holdsData(member: Member): boolean {
  return !isClutter(member) && !PAPERS.test(member.name);
}

export function isZip(head: Buffer): boolean {
  return /^504b(?:0304|0506)/.test(head.toString("hex", 0, 4));
}
