import { BadRecord } from "./faults.ts";
import { MIB } from "./limits.ts";
import { isMissing, textOf } from "./values.ts";

const ITEM = /\s*u?(?:'([^'\\]*(?:\\.[^'\\]*)*)'|"([^"\\]*(?:\\.[^"\\]*)*)")\s*(?:,|$)/sy;
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/gs;
const SIMPLE_ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "\\": "\\", "'": "'", '"': '"' };

/** The strings of a JSON array, or of a list as Python prints it: ['a', "b's"]. */
export function listOf(value: unknown, column: string): string[] {
  if (isMissing(value)) return [];
  const items = Array.isArray(value) ? value : parseList(textOf(value, column).trim());
  if (!items) throw new BadRecord(`${column} is not a list such as ['a', 'b']`);
  return items.map((item) => textOf(item, `an item of ${column}`));
}

const LITERAL = /u?(?:'([^'\\]*(?:\\.[^'\\]*)*)'?|"([^"\\]*(?:\\.[^"\\]*)*)"?)|\b(True|False|None|nan)\b/gs;
const CONSTANTS: Record<string, string> = { True: "true", False: "false", None: "null", nan: "null" };

/** A dict or a list as Python prints it, respelled as JSON. */
export function pythonAsJson(text: string): string {
  return text.replace(LITERAL, (_, single, double, constant) =>
    constant ? CONSTANTS[constant] : JSON.stringify((single ?? double).replace(ESCAPE, unescaped)),
  );
}

function parseList(text: string): string[] | undefined {
  if (text.length > MIB || !text.startsWith("[") || !text.endsWith("]")) return undefined;
  const inside = text.slice(1, -1).trim();
  const items: string[] = [];
  for (ITEM.lastIndex = 0; ITEM.lastIndex < inside.length; ) {
    const match = ITEM.exec(inside);
    if (!match) return undefined;
    items.push((match[1] ?? match[2]).replace(ESCAPE, unescaped));
  }
  return items;
}

function unescaped(written: string, code: string): string {
  if (code.length > 1) return String.fromCodePoint(Number.parseInt(code.slice(1), 16));
  return SIMPLE_ESCAPES[code] ?? written;
}
