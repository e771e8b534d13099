import { Readable } from "node:stream";
import { parseDocument } from "htmlparser2";
import type { FileSettings } from "../../../../schemas/file-settings.ts";
import { Failure, within } from "../../../errors.ts";
import { isApparatus } from "../../../text/structure/apparatus.ts";
import type { Ebook } from "../../../text/structure/sections.ts";
import { collect } from "../../store/objects.ts";
import { statedEncoding, toUtf8, UTF8 } from "../encodings.ts";
import { MAX_NOVEL_BYTES, novelTooLarge } from "../limits.ts";
import type { Member } from "../members.ts";
import { StyleSheets } from "./css.ts";
import { Footnotes } from "./footnotes.ts";
import { brokenEpub, encryptedPaths, readPackage } from "./package.ts";
import { readPage } from "./xhtml.ts";

const ENCRYPTION = "META-INF/encryption.xml";
const DECLARED = /^<\?xml[^>]*encoding=["'](?!utf-?(?:8|16))([\w-]+)/i;

/** The text of an EPUB 2 or 3 in the order of reading, and where its contents point. */
export async function readEpub(members: Member[], settings: FileSettings): Promise<Ebook> {
  const files = new Map(members.map((member) => [member.name, member]));
  let bytes = 0;
  function counted(path: string): Member {
    const member = files.get(path);
    if (!member) throw brokenEpub(`it names ${path}, which it does not hold`);
    bytes += member.bytes;
    if (bytes > MAX_NOVEL_BYTES) throw novelTooLarge();
    return member;
  }
  function read(path: string): Promise<string> {
    const member = counted(path);
    return within(path, () => decode(member, settings));
  }

  const { spine, contents, ...about } = await readPackage(read, (path) => files.has(path));
  const locked = new Set(files.has(ENCRYPTION) ? encryptedPaths(await read(ENCRYPTION)) : []);
  if (spine.some(({ path = "" }) => locked.has(path)))
    throw new Failure("bad_input", "the EPUB's text is encrypted (DRM)", { hint: "Use a copy without DRM." });
  const links = new Map<string | undefined, typeof contents>(spine.map(({ path }) => [path, []]));
  for (const link of contents) links.get(link.path)?.push(link);
  // A comment in another encoding is no reason to refuse a book, so style sheets are decoded leniently.
  const sheets = new StyleSheets(async (path) =>
    files.has(path) ? (await collect(counted(path).read())).toString() : "",
  );
  const footnotes = new Footnotes();
  // Some tools mark every document as an aside.
  const allAside = spine.every(({ aside }) => aside);
  const book: Ebook = { ...about, pages: [], omitted: { apparatus: 0, hidden: 0 }, missing: [] };
  for (const [index, { id, path, aside, spare }] of spine.entries()) {
    const own = links.get(path) ?? [];
    const skipped = aside && !(allAside && own.length > 0);
    const needed = !(skipped || spare || (own.length > 0 && own.every(({ label }) => isApparatus(label))));
    if (!path && needed) throw brokenEpub(`its spine names ${id}, which its manifest lacks`);
    if (!path || !(needed || files.has(path))) {
      book.missing.push(index + 1);
      continue;
    }
    const html = /\.(?:jpe?g|png|gif|svg|webp)$/i.test(path) ? "" : await read(path);
    const document = parseDocument(html, { recognizeSelfClosing: true, recognizeCDATA: true });
    const styleOf = await sheets.of(document, path);
    const { blocks, anchors, omitted } = readPage(document, styleOf, footnotes.find(document, path, styleOf));
    book.omitted.hidden += omitted.hidden;
    book.omitted.apparatus +=
      omitted.apparatus + (skipped ? blocks.reduce((sum, { text }) => sum + text.length, 0) : 0);
    if (skipped) continue;
    const entries = own.map(({ id, label, depth }) => ({ label, depth, block: id ? anchors.get(id) : 0 }));
    book.pages.push({ number: index + 1, blocks, entries });
  }
  return book;
}

async function decode(member: Member, settings: FileSettings): Promise<string> {
  const bytes = await collect(member.read());
  const declared = DECLARED.exec(bytes.toString("latin1", 0, 200))?.[1];
  const encoding = statedEncoding(bytes, declared) ?? UTF8;
  const lenient = settings.damaged_characters === "replace";
  return (await collect(toUtf8(Readable.from([bytes]), encoding, { lenient, prose: true }))).toString();
}
