// An EPUB's style sheets, and the values that the cascade gives to an element.
/// <reference path="./css-tree-parser.d.ts" />
import { compile } from "css-select";
import type { CssNode } from "css-tree";
import parseCss from "css-tree/parser";
import { parse as parseSelectors, type Selector } from "css-what";
import { DomUtils } from "htmlparser2";
import type { Document, Element } from "./dom.ts";
import { linkOf } from "./package.ts";

/** The properties that can hide text, or mark a title, a drop capital or a note's number. */
const WANTED =
  /^(?:display|visibility|opacity|font(?:-size|-weight)?|color|background(?:-color|-image)?|position|left|right|top|text-indent|margin-(?:left|top)|(?:max-)?(?:width|height)|overflow(?:-[xy])?|clip(?:-path)?|transform|float|vertical-align)$/;
const UNPARSED = { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };
/** Media queries are answered for a screen of this many pixels each way. */
const SCREEN = 800;
/** A Kindle book has its text once for each of two formats, and the newer one is read. */
const MEDIA = /^(?:all|screen|amzn-kf8)$/;
const IMPORT = /^(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s)]*))\s*\)?(.*)$/is;
const PIXELS: Record<string, number> = { "": 1, px: 1, pt: 4 / 3, em: 16, rem: 16, in: 96, cm: 38, vw: 8 };
/** Specificity as one number. An inline style outranks every selector, and `!important` outranks both. */
const RANK = { tag: 1, class: 1e3, id: 1e6, inline: 1e9, important: 1e10 };

export type Style = Record<string, string | undefined>;
export type StyleOf = (element: Element) => Style;

type Declaration = { property: string; value: string; important: boolean };
type Rule = { matches(element: Element): boolean; rank: number; order: number; declarations: Declaration[] };
/** Rules are filed under a class, id or tag that their element must have, since a sheet may hold thousands. */
type Sheet = { imports: string[]; rules: Map<string, Rule[]> };

export class StyleSheets {
  #files = new Map<string, Sheet>();

  /** `read` gives a style sheet's text, or "" if the book lacks it. */
  constructor(private readonly read: (path: string) => Promise<string>) {}

  /** The styles of the document at `path`. */
  async of(document: Document, path: string): Promise<StyleOf> {
    const sheets: Sheet[] = [];
    const seen = new Set<string>();
    const add = async (sheet: Sheet): Promise<void> => {
      for (const file of sheet.imports) await addFile(file);
      sheets.push(sheet);
    };
    const addFile = async (file: string): Promise<void> => {
      if (seen.has(file)) return;
      seen.add(file);
      const sheet = this.#files.get(file) ?? parseSheet(await this.read(file), file);
      this.#files.set(file, sheet);
      await add(sheet);
    };
    for (const element of DomUtils.findAll(({ name }) => /^(?:style|link)$/.test(name), document.children)) {
      const { media = "", rel = "", href = "" } = element.attribs;
      if (!isForScreen(media)) continue;
      if (element.name === "style") await add(parseSheet(DomUtils.textContent(element), path));
      else if (/^\s*stylesheet\s*$/i.test(rel)) await addFile(linkOf(path, href).path);
    }
    const styles = new Map<Element, Style>();
    return (element) => {
      const style = styles.get(element) ?? cascade(element, sheets);
      styles.set(element, style);
      return style;
    };
  }
}

/** A length in pixels, or NaN if it is none. */
export function pixels(length = ""): number {
  const [, number, unit] = /^(-?[\d.]+)([a-z]*|%)$/.exec(length) ?? [];
  return Number(number) === 0 ? 0 : Number(number) * PIXELS[unit];
}

function cascade(element: Element, sheets: Sheet[]): Style {
  const { class: classes, id, style: inline, hidden } = element.attribs;
  const keys = ["*", element.name, `#${id}`, ...(classes?.split(/\s+/).map((name) => `.${name}`) ?? [])];
  const matched: Pick<Rule, "rank" | "declarations">[] = sheets.flatMap(({ rules }) =>
    keys
      .flatMap((key) => rules.get(key) ?? [])
      .filter(({ matches }) => matches(element))
      .sort((a, b) => a.order - b.order),
  );
  if (inline) {
    const declarations = declarationsOf(parseCss(inline, { ...UNPARSED, context: "declarationList" }));
    matched.push({ rank: RANK.inline, declarations });
  }
  const style: Style = hidden === undefined ? {} : { display: "none" };
  const ranks: Record<string, number> = {};
  for (const { rank, declarations } of matched)
    for (const { property, value, important } of declarations) {
      const own = important ? rank + RANK.important : rank;
      if (own >= (ranks[property] ?? 0)) [style[property], ranks[property]] = [value, own];
    }
  return style;
}

function parseSheet(css: string, path: string): Sheet {
  const sheet: Sheet = { imports: [], rules: new Map() };
  let order = 0;
  function add(node: CssNode): void {
    if (node.type !== "Rule" && node.type !== "Atrule") return;
    const prelude = node.prelude?.type === "Raw" ? withoutComments(node.prelude.value) : "";
    if (node.type === "Rule") {
      const declarations = declarationsOf(node.block);
      for (const { key, ...selector } of declarations.length > 0 ? selectorsOf(prelude) : []) {
        const filed = sheet.rules.get(key) ?? [];
        sheet.rules.set(key, filed);
        filed.push({ ...selector, declarations, order: order++ });
      }
      return;
    }
    const name = node.name.toLowerCase();
    if (name === "import") {
      const [, double, single, bare, media = ""] = IMPORT.exec(prelude) ?? [];
      if (isForScreen(media)) sheet.imports.push(linkOf(path, double ?? single ?? bare ?? "").path);
    }
    const holds = name === "layer" || (name === "supports" && !/^not\b/i.test(prelude));
    if (holds || (name === "media" && isForScreen(prelude))) node.block?.children.forEach(add);
  }
  const tree = parseCss(css.replace(/^\ufeff|<!\[CDATA\[|\]\]>/g, ""), UNPARSED);
  if (tree.type === "StyleSheet") tree.children.forEach(add);
  return sheet;
}

function declarationsOf(block: CssNode): Declaration[] {
  if (block.type !== "Block" && block.type !== "DeclarationList") return [];
  return block.children.toArray().flatMap((node) => {
    if (node.type !== "Declaration" || node.value.type !== "Raw") return [];
    const [property, value] = [node.property.toLowerCase(), withoutComments(node.value.value).toLowerCase()];
    if (!WANTED.test(property)) return [];
    const important = Boolean(node.important);
    if (property !== "font")
      return [{ property: property.replace(/^(background)-color$/, "$1"), value, important }];
    const size = /(?<!\S)(?:0|[\d.]+(?:[a-z]+|%))(?=[\s/])/.exec(value)?.[0] ?? "medium";
    return [{ property: "font-size", value: size, important }];
  });
}

/** A selector that cannot be parsed, or that names a part of an element such as `::before`, matches nothing. */
function selectorsOf(list: string): (Pick<Rule, "matches" | "rank"> & { key: string })[] {
  return orNone(() => parseSelectors(list.replace(/\bepub\|(?!=)/g, "epub\\:"))).flatMap((tokens) =>
    orNone(() => [
      { key: keyOf(tokens), rank: specificity(tokens), matches: compile<unknown, Element>([tokens]) },
    ]),
  );
}

function orNone<T>(make: () => T[]): T[] {
  try {
    return make();
  } catch {
    return [];
  }
}

/** The `.` of a class, the `#` of an id, or "". */
function signOf(token: Selector): string {
  if (token.type !== "attribute" || token.ignoreCase !== "quirks") return "";
  return token.name === "id" ? "#" : ".";
}

function keyOf(tokens: Selector[]): string {
  const last = tokens[tokens.length - 1];
  if (last.type === "tag") return last.name.toLowerCase();
  return last.type === "attribute" && signOf(last) ? signOf(last) + last.value : "*";
}

function specificity(tokens: Selector[]): number {
  let sum = 0;
  for (const token of tokens) {
    if (token.type === "tag") sum += RANK.tag;
    else if (token.type === "attribute") sum += signOf(token) === "#" ? RANK.id : RANK.class;
    else if (token.type === "pseudo" && token.name !== "where")
      sum += Array.isArray(token.data) ? Math.max(...token.data.map(specificity)) : RANK.class;
  }
  return sum;
}

function isForScreen(queries: string): boolean {
  return queries.split(",").some((written) => {
    const query = written.trim().toLowerCase();
    const terms = query.replace(/^(?:only|not)\s+/, "").split(/\s+and\s+/);
    return query === "" || terms.every(isTrueOfScreen) !== query.startsWith("not ");
  });
}

function isTrueOfScreen(term: string): boolean {
  const [, bound, length] =
    /^\(\s*(min|max)-(?:device-)?(?:width|height)\s*:\s*(\S+?)\s*\)$/.exec(term) ?? [];
  if (!bound) return MEDIA.test(term);
  return bound === "min" ? SCREEN >= pixels(length) : SCREEN <= pixels(length);
}

function withoutComments(css: string): string {
  return css.replace(/\/\*.*?\*\//gs, "").trim();
}
