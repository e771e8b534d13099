// Says what is wrong with a manifest's YAML in the terms of the slip that caused it.

import { type Document, visit, type YAMLError } from "yaml";

export type SyntaxFinding = { offset: number; message: string; hint?: string };

export const BACKSLASH_HINT =
  "Between double quotes a backslash starts an escape. Write / instead, or use single quotes.";

/** A slip makes the parser stumble over the lines around it too, so where one is found, only slips are given. */
export function syntaxFindings(document: Document, text: string): SyntaxFinding[] {
  const slips = [...tabs(document, text), ...strayStars(document)];
  return slips.length > 0 ? slips : [...document.errors, ...document.warnings].map(asFinding);
}

function asFinding({ pos, message, code }: YAMLError): SyntaxFinding {
  return { offset: pos[0], message, hint: code === "BAD_DQ_ESCAPE" ? BACKSLASH_HINT : undefined };
}

/** JSON, and so YAML that is all in braces, may be indented with tabs. */
function tabs(document: Document, text: string): SyntaxFinding[] {
  if (document.errors.every(({ code }) => code === "DUPLICATE_KEY") || /^\s*\{/.test(text)) return [];
  return [...text.matchAll(/^ *\t[ \t]*[^\s#]/gm)].map(({ index }) => ({
    offset: index,
    message: "this line is indented with a tab",
    hint: "YAML takes only spaces for indenting.",
  }));
}

function strayStars(document: Document): SyntaxFinding[] {
  const anchors = new Set<string | undefined>();
  const found: SyntaxFinding[] = [];
  visit(document, {
    Value: (_, { anchor }) => void anchors.add(anchor),
    Alias(_, { source, range }) {
      if (anchors.has(source)) return;
      found.push({
        offset: range?.[0] ?? 0,
        message: `*${source} is read as a YAML alias, because it starts with *, and no anchor above has that name`,
        hint: 'If it is a pattern of files, put it in quotes, as in "*.txt".',
      });
    },
  });
  return found;
}
