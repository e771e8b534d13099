import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type * as z from "zod";
import { Manifest } from "../../schemas/manifest.ts";
import type { ModelSource } from "../../schemas/writing.ts";
import { Failure, messageOf } from "../errors.ts";
import { STAGES } from "../stages/stages.ts";
import { modelFindings, type WithModels } from "./models.ts";
import { ruleFindings } from "./rules.ts";
import { type Finding, schemaFindings } from "./schema-findings.ts";
import { inListedCase } from "./spdx-case.ts";
import { type SyntaxFinding, syntaxFindings } from "./syntax-findings.ts";

/** The library's default refuses a hundred sources that share one licence. */
const MAX_ALIASES = 100_000;

const SETTINGS = STAGES.flatMap(({ settings }) =>
  settings ? [[settings.key, settings.schema.optional()]] : [],
);
const WITH_SETTINGS: z.ZodType<WithModels> = Manifest.extend(Object.fromEntries(SETTINGS) as object);

export type LoadedManifest = {
  manifest: Manifest;
  /** The YAML as written, comments included. */
  document: Document;
  /** What the manifest's `path` entries are relative to. */
  folder: string;
  /** The error for these findings, each with its line. */
  refuse(findings: Finding[]): Failure;
};

export type LoadOptions = {
  /** Only `pin` accepts a URL without a sha256. */
  unpinned?: boolean;
  /** Further findings, such as missing files, to be reported along with the manifest's own. */
  check?(value: unknown, folder: string): Promise<Finding[]>;
};

/** Refuses a bad manifest with every problem that it has, not only the first. */
export async function loadManifest(path: string, options: LoadOptions = {}): Promise<LoadedManifest> {
  const lines = new LineCounter();
  const text = await readText(path);
  const document = parseDocument(text, {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
  });
  const failure = (found: SyntaxFinding[]): Failure =>
    new Failure(
      found
        .sort((a, b) => a.offset - b.offset)
        .map(({ offset, ...rest }) => ({
          code: "bad_manifest",
          file: path,
          line: lines.linePos(offset).line,
          ...rest,
        })),
    );
  const locate = ({ path, message, hint }: Finding) => ({
    offset: offsetOf(document, path),
    message: `${nameOf(path)} ${message}`,
    hint,
  });

  const syntax = syntaxFindings(document, text);
  // A repeated key leaves the rest readable. Any other syntax error would only breed false findings.
  if (document.errors.some(({ code }) => code !== "DUPLICATE_KEY")) throw failure(syntax);
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    throw failure(syntax.length > 0 ? syntax : [{ offset: 0, message: messageOf(error) }]);
  }

  const folder = dirname(resolve(path));
  const parsed = WITH_SETTINGS.safeParse(value);
  const findings = [
    ...(parsed.success ? modelFindings(parsed.data) : schemaFindings(parsed.error, value)),
    ...ruleFindings(value, Boolean(options.unpinned)),
    ...((await options.check?.(value, folder)) ?? []),
  ];
  if (!parsed.success || findings.length + syntax.length > 0)
    throw failure([...syntax, ...findings.map(locate)]);
  const { sources, writing, reader } = parsed.data;
  for (const { license } of [
    ...sources,
    writing?.model ?? {},
    writing?.judge ?? {},
    reader?.model ?? {},
  ] as Partial<ModelSource>[])
    if (license) license.spdx = inListedCase(license.spdx);
  return { manifest: parsed.data, document, folder, refuse: (more) => failure(more.map(locate)) };
}

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new Failure("bad_call", `cannot read the manifest: ${messageOf(error)}`, {
      file: path,
      hint: "`novel-feedback init` writes a starter manifest.",
    });
  });
  // Windows PowerShell and Notepad save UTF-16, with a byte order mark.
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const line = bytes.toString().split("\ufffd")[0].split("\n").length;
    throw new Failure("bad_manifest", "the manifest is not valid UTF-8", {
      file: path,
      line,
      hint: "Save it as UTF-8.",
    });
  }
}

/** Where the deepest part of `path` that exists is written: at its key, if it has one. */
function offsetOf(document: Document, path: Finding["path"]): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path[depth - 1])?.key
      : document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return document.contents?.range?.[0] ?? 0;
}

function nameOf(path: Finding["path"]): string {
  if (path.length === 0) return "the manifest";
  return path.map((part, i) => (typeof part === "number" ? `[${part}]` : i > 0 ? `.${part}` : part)).join("");
}
