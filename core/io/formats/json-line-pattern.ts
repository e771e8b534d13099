// Patterns for lines of JSON that hold one flat object. They check all that JSON.parse does, and build nothing.

/** Any run of characters that a JSON string may hold as they are. */
const UNESCAPED = String.raw`[^"\\\x00-\x1f]*`;

const ESCAPE = String.raw`\\(?:["\\/bfnrt]|u[\da-fA-F]{4})`;
const STRING = `"${UNESCAPED}(?:${ESCAPE}${UNESCAPED})*"`;
export const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const SCALAR = `(?:${STRING}|${NUMBER}|true|false|null)`;

/** A name that `columnName` leaves as it is, and that means itself in a pattern. */
const PLAIN_NAME = /^[a-z]+(_[a-z]+)*$/;

/** Matches a line with just these names in this order. `values` has the patterns of those that matter. */
export function linePattern(names: string[], values: Map<string, string>): RegExp | undefined {
  if (!names.every((name) => PLAIN_NAME.test(name))) return undefined;
  const members = names.map((name) => `"${name}": ?${values.get(name) ?? SCALAR}`);
  return new RegExp(String.raw`^\{${members.join(", ?")}\}\r?\n?$`);
}
