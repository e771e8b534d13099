import { Readable } from "node:stream";
import type { FileSettings } from "../../../../schemas/file-settings.ts";
import { Failure, within } from "../../../errors.ts";
import type { Ebook } from "../../../text/structure/sections.ts";
import { collect } from "../../store/objects.ts";
import { statedEncoding, toUtf8, UTF8 } from "../encodings.ts";
import { MAX_NOVEL_BYTES, novelTooLarge } from "../limits.ts";
import type { Member } from "../members.ts";
import { brokenEpub, encryptedPaths, readPackage } from "./package.ts";
import { readPage } from "./xhtml.ts";

const ENCRYPTION = "META-INF/encryption.xml";
const DECLARED = /^<\?xml[^>]*encoding=["'](?!utf-?(?:8|16))([\w-]+)/i;

/** The text of an EPUB 2 or 3 in the order of reading, and where its contents point. */
export async function readEpub(members: Member[], settings: FileSettings): Promise<Ebook> {
  const files = new Map(members.map((member) => [member.name, member]));
  let bytes = 0;
  async function read(path: string): Promise<string> {
    const member = files.get(path);
    if (!member) throw brokenEpub(`it names ${path}, which it does not hold`);
    bytes += member.bytes;
    if (bytes > MAX_NOVEL_BYTES) throw novelTooLarge();
    return within(path, () => decode(member, settings));
  }

  const { spine, contents, ...about } = await readPackage(read);
  const locked = new Set(files.has(ENCRYPTION) ? encryptedPaths(await read(ENCRYPTION)) : []);
  if (spine.some(({ path }) => locked.has(path)))
    throw new Failure("bad_input", "the EPUB's text is encrypted (DRM)", { hint: "Use a copy without DRM." });
  const links = new Map<string, typeof contents>(spine.map(({ path }) => [path, []]));
  for (const link of contents) links.get(link.path)?.push(link);
  const book: Ebook = { ...about, pages: [], omitted: 0 };
  for (const [index, { path, aside }] of spine.entries()) {
    // Some tools mark every document as an aside.
    const skipped = aside && !(spine.every((item) => item.aside) && links.get(path)?.length);
    const { blocks, anchors, omitted } = readPage(
      /\.(?:jpe?g|png|gif|svg)$/i.test(path) ? "" : await read(path),
    );
    book.omitted += omitted + (skipped ? blocks.reduce((sum, { text }) => sum + text.length, 0) : 0);
    if (skipped) continue;
    const entries = (links.get(path) ?? []).map(({ id, label, depth }) => ({
      label,
      depth,
      block: anchors.get(id) ?? 0,
    }));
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
