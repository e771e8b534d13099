import { type Block, type Figure, type Grid, type Page, type Span, type Text, visible } from "./model.ts";

export function renderMarkdown({ title, lead, sections }: Page): string {
  const parts = [
    `# ${escaped(title)}`,
    ...lead.flatMap(renderBlock),
    ...sections.flatMap((section) => [
      `## ${escaped(section.title)}`,
      ...section.blocks.flatMap(renderBlock),
    ]),
  ];
  return `${parts.join("\n\n")}\n`;
}

function renderBlock(block: Block): string[] {
  switch (block.kind) {
    case "paragraph":
      return [renderLine(block.text)];
    case "notice":
      return [`> ${renderLine(block.text)}`];
    case "heading":
      return [`### ${escaped(block.text)}`];
    case "list":
      return [block.items.map((item) => `- ${renderLine(item)}`).join("\n")];
    case "code":
      return [`\`\`\`${block.language}\n${block.text}\n\`\`\``];
    case "table":
      return [renderTable(block)];
    case "counts":
      return [block.counts.map(([label, value]) => `- ${escaped(label)}: ${escaped(value)}`).join("\n")];
    case "figures":
      return block.figures.flatMap(renderFigure);
    case "problem":
      return [
        `### ${block.badge}: ${escaped(block.title)}`,
        block.facts.map(([label, value]) => `- **${label}:** ${renderText(value)}`).join("\n"),
      ];
    case "viewer":
      return block.outline.flatMap(renderBlock);
    case "folded":
      return [`### ${escaped(block.summary)}`, ...block.blocks.flatMap(renderBlock)];
  }
}

function renderFigure({ title, caption, table }: Figure): string[] {
  return table ? [`### ${escaped(title)}`, renderLine(caption), renderTable(table)] : [];
}

function renderTable({ columns, rows }: Grid): string {
  const lines = [
    columns.map((column) => escaped(column.replace(/^>/, ""))),
    columns.map((column) => (column.startsWith(">") ? "---:" : "---")),
    ...rows.map((row) => row.map(renderText)),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** At the start of a line, more characters have a meaning. */
function renderLine(text: Text): string {
  return renderText(text)
    .trimStart()
    .replace(/^[#+=-]/, "\\$&")
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

function renderText(text: Text): string {
  return [text].flat().map(renderSpan).join("");
}

function renderSpan(span: Span): string {
  if (typeof span === "string") return escaped(span);
  if ("strong" in span) return `**${escaped(span.strong)}**`;
  if ("badge" in span) return span.tone === "bad" ? `**${escaped(span.badge)}**` : escaped(span.badge);
  if ("link" in span)
    return `[${escaped(span.link)}](${span.href.replace(/[()<>[\]`|\\]/g, percentEncoded)})`;
  // A backtick would end the span, and a bar the table's cell.
  return /^[^`|]+$/.test(span.code) ? `\`${visible(span.code)}\`` : escaped(span.code);
}

function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
}

/** An underscore inside a word is no emphasis, and is left alone so that names can be searched for. */
function escaped(text: string): string {
  return visible(text)
    .replace(/[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replace(/&(?=#?\w+;)/g, "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}
