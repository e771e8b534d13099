// Reads a public manifest that anyone may have written.

import type * as z from "zod";
import { PARTIAL_FILE, SIGNATURES_FOLDER } from "../../../schemas/copies.ts";
import {
  FORMAT_VERSION,
  MANIFEST_FILE,
  PublicManifest,
  type ReleaseFile,
  SUMS_FILE,
} from "../../../schemas/release.ts";
import { Failure, messageOf } from "../../errors.ts";
import { TABLES } from "../../tables/tables.ts";
import { PROVENANCE_FILE } from "../provenance.ts";

const ISSUES_SHOWN = 10;
const TABLE_PATH = /^data\/(\w+)\/([a-z]+)-\d+\.jsonl\.gz$/;

export function parseManifest(bytes: Buffer, address: string): PublicManifest {
  const damaged = (details: string[]): Failure =>
    new Failure("bad_release", `${address} is not a valid public manifest`, {
      details: details.slice(0, ISSUES_SHOWN),
      hint: "Get the release again from its publisher.",
    });
  let value: { format_version?: unknown } | null;
  try {
    value = JSON.parse(bytes.toString());
  } catch (error) {
    throw damaged([messageOf(error)]);
  }
  const format = value?.format_version;
  if (typeof format === "number" && format > FORMAT_VERSION) {
    const message = `${address} has format_version ${format}, and this novel-feedback reads up to ${FORMAT_VERSION}`;
    throw new Failure("bad_release", message, { hint: "Upgrade novel-feedback." });
  }
  const parsed = PublicManifest.safeParse(value, { reportInput: true });
  if (!parsed.success) throw damaged(parsed.error.issues.map(describeIssue));
  const faults = pathFaults(parsed.data);
  if (faults.length > 0) throw damaged(faults);
  return parsed.data;
}

export function describeIssue({ path, message, input }: z.core.$ZodIssue): string {
  const found = typeof input === "string" ? `, found ${JSON.stringify(input.slice(0, 80))}` : "";
  return `${path.length > 0 ? `${path.join(".")}: ` : ""}${message}${found}`;
}

/** The tables and the documents. */
export function listedFiles(manifest: PublicManifest): ReleaseFile[] {
  return [...manifest.files, ...manifest.documents];
}

/** No two files may land on one another, even where a file system ignores case. */
function pathFaults(manifest: PublicManifest): string[] {
  const faults: string[] = [];
  const reserved = [MANIFEST_FILE, SUMS_FILE, PROVENANCE_FILE, PARTIAL_FILE, SIGNATURES_FOLDER.slice(0, -1)];
  const paths = listedFiles(manifest).map(({ path }) => path);
  const taken = new Set(reserved.map((path) => path.toLowerCase()));
  for (const path of paths) {
    if (taken.has(path.toLowerCase())) faults.push(`${path} is listed twice, or is a reserved name`);
    taken.add(path.toLowerCase());
  }
  for (const path of paths) {
    const above = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
    const file = above.find((folder) => taken.has(folder.toLowerCase()));
    if (file) faults.push(`${path} lies under ${file}, which is a file or a reserved name`);
  }
  // The digests cover a table's path, so its `table` and `split` must follow from that.
  for (const { path, table, split } of manifest.files) {
    if (!TABLES.some(({ name }) => name === table))
      faults.push(`${path} is of ${JSON.stringify(table)}, a table that this novel-feedback does not know`);
    const match = TABLE_PATH.exec(path);
    if (match?.[1] !== table || match[2] !== split) faults.push(`${path} is listed as ${table}, ${split}`);
  }
  return faults;
}
