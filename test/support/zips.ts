import {
  TextReader,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";

/** A zip of `{ name: content }`, in that order. */
export async function zipOf(files, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, content] of Object.entries(files))
    await writer.add(
      name,
      typeof content === "string" ? new TextReader(content) : new Uint8ArrayReader(new Uint8Array(content)),
    );
  return Buffer.from(await writer.close());
}

/** The files of an EPUB. `pages` are `{ name: body }`, and `contents` are `[label, href, children]`. */
export function epubFiles({ version = 3, pages, contents, language = "en" }) {
  const names = Object.keys(pages);
  const list = (entries) =>
    `<ol>${entries.map(([label, href, below]) => `<li><a href="${href}">${label}</a>${below ? list(below) : ""}</li>`).join("")}</ol>`;
  const points = (entries) =>
    entries
      .map(
        ([label, href, below = []]) =>
          `<navPoint><navLabel><text>${label}</text></navLabel><content src="${href}"/>${points(below)}</navPoint>`,
      )
      .join("");
  const page = (body) =>
    `<?xml version="1.0"?><html><head><title>Unread</title></head><body>${body}</body></html>`;
  const [toc, tocItem] =
    version === 3
      ? [page(`<nav epub:type="toc">${list(contents)}</nav>`), 'properties="nav"']
      : [`<ncx><navMap>${points(contents)}</navMap></ncx>`, 'media-type="application/x-dtbncx+xml"'];
  return {
    mimetype: "application/epub+zip",
    "META-INF/container.xml":
      '<container><rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>',
    "book/content.opf": `<package><metadata><dc:title>Salt &amp; Iron</dc:title><dc:creator>A. Carter</dc:creator>
      <dc:creator opf:role="ill">B. Painter</dc:creator><dc:language>${language}</dc:language></metadata>
      <manifest><item id="toc" href="toc" ${tocItem}/>${names.map((name, i) => `<item id="p${i}" href="${encodeURI(name)}"/>`).join("")}</manifest>
      <spine>${names.map((_, i) => `<itemref idref="p${i}"/>`).join("")}</spine></package>`,
    "book/toc": toc,
    ...Object.fromEntries(names.toReversed().map((name) => [`book/${name}`, page(pages[name])])),
  };
}
