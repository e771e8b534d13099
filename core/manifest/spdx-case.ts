import exceptions from "spdx-exceptions/index.json" with { type: "json" };
import deprecated from "spdx-license-ids/deprecated.json" with { type: "json" };
import licenses from "spdx-license-ids/index.json" with { type: "json" };

const WORDS = [...licenses, ...deprecated, ...exceptions, "NOASSERTION", "NONE"];
const LISTED = new Map(WORDS.map((word) => [word.toLowerCase(), word]));

/** SPDX ids match in any case, but the parser and the release know only the listed spelling. */
export function inListedCase(expression: string): string {
  return expression.replace(
    /[\w.-]+/g,
    (word) => LISTED.get(word.toLowerCase()) ?? word.replace(/^licenseref-/i, "LicenseRef-"),
  );
}
