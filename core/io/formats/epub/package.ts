// What an EPUB says about itself: its title, the order of its documents, and its contents.
import { posix } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { DomUtils, parseDocument } from "htmlparser2";
import { Failure } from "../../../errors.ts";
import { EPUB_CONTAINER } from "../members.ts";
import type { Element, Node } from "./dom.ts";

/** The id or file name of a page that holds no story, without its digits and punctuation. */
const NO_STORY =
  /^(?:x|id|item)?(?:(?:front|back|book)?cover(?:page|image|img)?|(?:half)?titlepage|title|cv[ir]|toc|nav|contents|copyright)(?:x?html?)?$/;

export type Link = { path: string; id: string };

export type Package = {
  title: string;
  author: string;
  language: string;
  /**
   * `aside` documents are outside the order of reading, or are no text. A `spare` one is such as a cover: the
   * story is whole without it. `path` is undefined if the manifest lacks the `id`.
   */
  spine: { id: string; path: string | undefined; aside: boolean; spare: boolean }[];
  contents: (Link & { label: string; depth: number })[];
};

/** `read` gives the text of a file of the EPUB, and `holds` says whether there is one. */
export async function readPackage(
  read: (path: string) => Promise<string>,
  holds: (path: string) => boolean,
): Promise<Package> {
  const load = async (path: string, xmlMode = true): Promise<Node[]> =>
    parseDocument(await read(path), { xmlMode, recognizeSelfClosing: true }).children;
  const opfPath = all(await load(EPUB_CONTAINER), "rootfile")[0]?.attribs["full-path"];
  if (!opfPath) throw brokenEpub(`${EPUB_CONTAINER} names no package`);
  const opf = await load(opfPath);
  const items = new Map(all(opf, "item").map(({ attribs }) => [attribs.id, attribs]));
  const pathOf = ({ href = "" }: Record<string, string>): string => linkOf(opfPath, href).path;
  const nav = [...items.values()].find(({ properties = "" }) => /\bnav\b/.test(properties));
  const ncx = [...items.values()].find((item) => item["media-type"] === "application/x-dtbncx+xml");
  const covers = all(opf, "reference")
    .filter(({ attribs }) => /^(?:cover|title-page|toc)$/.test(attribs.type))
    .map(({ attribs }) => pathOf(attribs));
  const spine = all(opf, "itemref").map(({ attribs: { idref: id = "", linear } }) => {
    const item = items.get(id);
    const path = item && pathOf(item);
    const isText = !item || !(item === nav || /^image/.test(item["media-type"]));
    const names = [id, posix.parse(path ?? "").name].map((name) => name.toLowerCase().replace(/[^a-z]/g, ""));
    const spare = !isText || covers.includes(path ?? "") || names.some((name) => NO_STORY.test(name));
    return { id, path, aside: linear === "no" || !isText, spare };
  });
  const listed = nav && holds(pathOf(nav)) ? navEntries(await load(pathOf(nav), false), pathOf(nav)) : [];
  const authors = all(opf, "creator").filter((creator) => (roleOf(creator, opf) ?? "aut") === "aut");
  return {
    title: textOf(all(opf, "title")[0]),
    author: authors.map(textOf).join(", "),
    language: textOf(all(opf, "language")[0]),
    spine,
    contents:
      listed.length === 0 && ncx && holds(pathOf(ncx))
        ? ncxEntries(await load(pathOf(ncx)), pathOf(ncx))
        : listed,
  };
}

/** The files that `META-INF/encryption.xml` lists. */
export function encryptedPaths(xml: string): string[] {
  const references = all(parseDocument(xml, { xmlMode: true }).children, "CipherReference");
  return references.map(({ attribs }) => linkOf("", attribs.URI ?? "").path);
}

export function brokenEpub(how: string): Failure {
  return new Failure("bad_input", `the EPUB is damaged: ${how}`, {
    hint: "Get a whole copy, or save the book as plain text.",
  });
}

/** EPUB 3. */
function navEntries(page: Node[], from: string): Package["contents"] {
  const navs = all(page, "nav");
  const toc = navs.find(({ attribs }) => /\btoc\b/.test(attribs["epub:type"] ?? "")) ?? navs[0];
  return all(toc ? [toc] : [], "a").map((link) => ({
    ...linkOf(from, link.attribs.href ?? ""),
    label: textOf(link),
    depth: depthOf(link),
  }));
}

/** EPUB 2. */
function ncxEntries(ncx: Node[], from: string): Package["contents"] {
  return all(ncx, "navPoint").map((point) => ({
    ...linkOf(from, all([point], "content")[0]?.attribs.src ?? ""),
    label: textOf(all([point], "text")[0]),
    depth: depthOf(point),
  }));
}

function roleOf({ attribs }: Element, opf: Node[]): string | undefined {
  const roles = all(opf, "meta")
    .filter((meta) => meta.attribs.refines === `#${attribs.id}` && meta.attribs.property === "role")
    .map(textOf);
  return attribs["opf:role"] ?? (roles.includes("aut") ? "aut" : roles[0]);
}

/** Elements by name, whatever their namespace's prefix. */
function all(nodes: Node[], name: string): Element[] {
  return DomUtils.findAll((element) => element.name === name || element.name.endsWith(`:${name}`), nodes);
}

function textOf(element: Element | undefined): string {
  return element
    ? DomUtils.textContent(element)
        .replaceAll("\u2060", "")
        .replace(/[^\S\u3000]+/g, " ")
        .trim()
    : "";
}

/** How many entries of the contents an element stands in. */
function depthOf(element: Element): number {
  let depth = 0;
  for (let node = element.parent; node; node = node.parent)
    if ("name" in node && /(?:^li|navPoint)$/.test(node.name)) depth++;
  return depth;
}

export function linkOf(from: string, href: string): Link {
  const [path, id = ""] = href.split("#").map((part) => percentDecoded(part));
  return { path: path ? posix.join(posix.dirname(from), path).normalize() : from, id };
}
