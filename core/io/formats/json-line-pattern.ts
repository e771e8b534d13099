// Patterns for lines of JSON that hold one flat object. They check all that JSON.parse does, and build nothing.

/** Any run of characters that a JSON string may hold as they are. */
const UNESCAPED = String.raw`[^"\\\x00-\x1f]*`;

/** What lies between the quotes of a string, if each backslash is followed by `escaped`. */
export function stringContent(escaped: string): string {
  return String.raw`${UNESCAPED}(?:\\(?:${escaped})${UNESCAPED})*`;
}

const STRING = `"${stringContent(String.raw`["\\/bfnrt]|u[\da-fA-F]{4}`)}"`;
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
