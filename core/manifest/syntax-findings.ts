// Says what is wrong with a manifest's YAML in the terms of the slip that caused it.

import { type Document, visit, type YAMLError } from "yaml";

export type SyntaxFinding = { offset: number; message: string; hint?: string };

export const BACKSLASH_HINT =
  "Between double quotes a backslash starts an escape. Write / instead, or use single quotes.";

/** A slip makes the parser stumble over the lines around it too, so where one is found, only slips are given. */
export function syntaxFindings(document: Document, text: string): SyntaxFinding[] {
  const slips = [...strayCharacters(document, text), ...strayStars(document)];
  return slips.length > 0 ? slips : [...document.errors, ...document.warnings].map(asFinding);
}

function asFinding({ pos, message, code }: YAMLError): SyntaxFinding {
  return { offset: pos[0], message, hint: code === "BAD_DQ_ESCAPE" ? BACKSLASH_HINT : undefined };
}

/** Each may stand in a sound manifest, as in a comment, so it is blamed only if the parser has failed. */
const STRAY_CHARACTERS: [pattern: RegExp, message: string, hint: string][] = [
  [/^ *\t[ \t]*[^\s#]/gm, "this line is indented with a tab", "YAML takes only spaces for indenting."],
  [
    /^[ -]*(\w+:)?[\u00a0\u3000]/gm,
    "this line has a no-break or full-width space",
    "Type a plain space there.",
  ],
  [/^```/gm, "this line is a Markdown fence", "Remove it."],
  [/^[^\n\r]*\r(?=[^\n]+$)/g, "lines end with a carriage return alone", "Save it with LF or CRLF line ends."],
];

function strayCharacters(document: Document, text: string): SyntaxFinding[] {
  // JSON may be indented with tabs.
  if (document.errors.every(({ code }) => code === "DUPLICATE_KEY") || /^\s*\{/.test(text)) return [];
  return STRAY_CHARACTERS.flatMap(([pattern, message, hint]) =>
    [...text.matchAll(pattern)].map(({ index }) => ({ offset: index, message, hint })),
  );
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
