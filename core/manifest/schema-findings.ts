import type * as z from "zod";
import { Access, Source } from "../../schemas/manifest.ts";

/** Something wrong at one place of a manifest. `message` follows the place's name. */
export type Finding = { path: (string | number)[]; message: string; hint?: string };

const TYPES: Record<string, string> = {
  object: "a mapping of keys to values",
  array: "a list",
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
};

/** Says in the manifest's terms what zod found. */
export function schemaFindings(error: z.ZodError, manifest: unknown, base: Finding["path"] = []): Finding[] {
  return error.issues.flatMap((issue) => {
    const path = [...base, ...(issue.path as Finding["path"])];
    if (issue.code === "unrecognized_keys") {
      return issue.keys.map((key) => ({ path: [...path, key], message: "is not a known key here" }));
    }
    const value = valueAt(manifest, path);
    if (issue.code === "invalid_union" && path.at(-1) === "access") {
      const own = { path, message: value === undefined ? "is missing" : oneOf(Access.options, value) };
      return [own, ...findingsBehindBadAccess(manifest, path.slice(0, -1))];
    }
    return [
      { path, message: value === undefined && path.length > 0 ? "is missing" : describe(issue, value) },
    ];
  });
}

/** zod stops at a union's bad discriminator, so the source is checked again as what it looks like. */
function findingsBehindBadAccess(manifest: unknown, path: Finding["path"]): Finding[] {
  const source = valueAt(manifest, path) as object;
  const access = "reason" in source ? "restricted" : "agreement" in source ? "granted" : "open";
  const { error } = Source.safeParse({ ...source, access });
  return error ? schemaFindings(error, manifest, path) : [];
}

function describe(issue: z.core.$ZodIssue, value: unknown): string {
  if (issue.message.startsWith("must ")) return issue.message;
  switch (issue.code) {
    case "invalid_type":
      if (issue.expected === "string" && typeof value !== "object")
        return `must be text: put ${value} in quotes`;
      return `must be ${TYPES[issue.expected] ?? issue.expected}, not ${shown(value)}`;
    case "invalid_value":
      return oneOf(issue.values, value);
    case "too_small":
      return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}, not ${shown(value)}`;
    case "too_big":
      return `must be at most ${issue.maximum}${issue.origin === "string" ? " characters long" : `, not ${shown(value)}`}`;
    default:
      return `is not valid: ${issue.message}`;
  }
}

export function oneOf(options: readonly unknown[], value: unknown): string {
  return `must be one of ${options.join(", ")}, not ${shown(value)}`;
}

function shown(value: unknown): string {
  if (value === null || value === undefined) return "empty";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a mapping";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}

function valueAt(value: unknown, path: Finding["path"]): unknown {
  return path.reduce((at, part) => (at as Record<string | number, unknown> | undefined)?.[part], value);
}
