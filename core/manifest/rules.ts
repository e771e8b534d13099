// What a manifest must satisfy beyond its schema.

import { isPersonal, LOG_KIND, needsConsent } from "../../schemas/personal.ts";
import { fileNameOf, isForbidden, parseHttpUrl } from "../io/download/urls.ts";
import { isSpdx } from "../licensing/terms.ts";
import { KIND_NAMES } from "../sources/kinds.ts";
import { LOG_KEYS, type OutlineFile, type OutlineSource, outlineOf } from "./outline.ts";
import type { Finding } from "./schema-findings.ts";
import { oneOf } from "./schema-findings.ts";
import { inListedCase } from "./spdx-case.ts";

export function ruleFindings(manifest: unknown, unpinned: boolean): Finding[] {
  const sources = outlineOf(manifest);
  const forbidden = sources.flatMap(({ used, files }) =>
    used ? [] : files.flatMap((file) => file?.url ?? []),
  );
  return sources.flatMap((source) => [
    ...repeatedId(source, sources),
    ...unknownKind(source),
    ...badSpdx(source),
    ...(source.used ? idleTerms(source) : []),
    ...(source.used ? repeatedNames(source) : []),
    ...source.files.flatMap((file, i) =>
      (file && source.used ? fileFindings(file, source, forbidden, unpinned) : []).map((finding) => ({
        ...finding,
        path: [...source.path, "files", i, ...finding.path],
      })),
    ),
  ]);
}

function repeatedId(source: OutlineSource, sources: OutlineSource[]): Finding[] {
  const first = sources.find(({ id }) => id === source.id);
  if (source.id === undefined || first === source) return [];
  return [
    { path: [...source.path, "id"], message: `repeats "${source.id}"`, hint: "Give each source its own id." },
  ];
}

function unknownKind({ kind, path }: OutlineSource): Finding[] {
  if (kind === undefined || KIND_NAMES.includes(kind)) return [];
  return [{ path: [...path, "kind"], message: oneOf(KIND_NAMES, kind) }];
}

export function badSpdx({
  license,
  path,
}: Pick<OutlineSource, "license"> & Pick<Finding, "path">): Finding[] {
  if (!license?.spdx || isSpdx(inListedCase(license.spdx))) return [];
  const message = `is not an SPDX expression: ${JSON.stringify(license.spdx)}`;
  const hint =
    "Use an id such as CC-BY-4.0, LicenseRef-Some-Name for other terms, or NOASSERTION if none is stated.";
  return [{ path: [...path, "license", "spdx"], message, hint }];
}

/** A term that would silently do nothing is worse than none: someone relies on it. */
function idleTerms(source: OutlineSource): Finding[] {
  const at = (key: string, message: string): Finding => ({ path: [...source.path, key], message });
  const findings =
    source.kind === LOG_KIND
      ? []
      : LOG_KEYS.filter((key) => source[key] !== undefined).map((key) =>
          at(key, `is only for the kind ${LOG_KIND}`),
        );
  if (source.retain_days !== undefined && source.as_of === undefined)
    findings.push(at("retain_days", "needs `as_of`, the date that it is counted back from"));
  if (source.consent !== undefined && !needsConsent(source))
    findings.push(at("consent", "needs `personal: true`"));
  if (source.personal === false && isPersonal(source))
    findings.push(at("personal", "cannot be false for an event log or a granted source"));
  return findings;
}

/** Local files get their names when their globs are expanded, and are checked then. */
function repeatedNames(source: OutlineSource): Finding[] {
  const seen = new Set<string>();
  return source.files.flatMap((file, i) => {
    if (file?.url === undefined) return [];
    const name = file.name ?? fileNameOf(file.url);
    const repeated = seen.has(name);
    seen.add(name);
    return repeated ? [repeatedName([...source.path, "files", i], name)] : [];
  });
}

export function repeatedName(path: Finding["path"], name: string): Finding {
  return {
    path,
    message: `is a second file named ${JSON.stringify(name)} in this source`,
    hint: "Ids come from file names. Remove one entry, or give it another `name`.",
  };
}

function fileFindings(
  file: OutlineFile,
  source: OutlineSource,
  forbidden: string[],
  unpinned: boolean,
): Finding[] {
  if ((file.url === undefined) === (file.path === undefined)) {
    return [{ path: [], message: "must have either a url or a path" }];
  }
  if (file.url === undefined) return [];
  if (isPersonal(source)) {
    const which = source.access === "granted" ? "granted" : "personal";
    return [{ path: ["url"], message: `is not allowed: a ${which} source takes path files only` }];
  }
  const findings: Finding[] = [];
  const url = parseHttpUrl(file.url);
  if (!url) findings.push({ path: ["url"], message: "must be an http:// or https:// URL" });
  if (url?.username || url?.password) {
    findings.push({
      path: ["url"],
      message: "must not hold a user name or password",
      hint: "Download the file yourself and list it by `path`. For Hugging Face, set HF_TOKEN.",
    });
  }
  if (isForbidden(file.url, forbidden)) {
    findings.push({
      path: ["url"],
      message: "is also listed by a source that is not open, so it must never be requested",
      hint: "Remove it from the source that is wrong about it.",
    });
  }
  if (file.sha256 === undefined && !unpinned) {
    findings.push({
      path: [],
      message: "has no sha256, and a URL is never fetched unpinned",
      hint: "Run `novel-feedback pin` on this manifest.",
    });
  }
  return findings;
}
