// Turns a manifest's `path` entries, which may be globs, into files.

import { type Dirent, readdir } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, relative, resolve, sep } from "node:path";
import { glob } from "tinyglobby";
import { compareText } from "../digest.ts";
import { Failure, messageOf } from "../errors.ts";
import { fileNameOf } from "../io/download/urls.ts";
import { inputsOf } from "./folders.ts";
import { type OutlineSource, outlineOf } from "./outline.ts";
import { repeatedName } from "./rules.ts";
import type { Finding } from "./schema-findings.ts";
import { BACKSLASH_HINT } from "./syntax-findings.ts";
import { asInShell, withAnyCaseExtension } from "./typed-paths.ts";

/** `name` is the file's own name, or for a glob its path from where the wildcards begin. */
export type LocalFile = { path: string; name: string };

/** An extension matches in any case, except for a file that one of the manifest's `others` names as it is. */
export async function expandPath(
  pattern: string,
  folder: string,
  others: string[] = [],
): Promise<LocalFile[]> {
  const exact = await expandTyped(pattern, folder);
  const anyCase = withAnyCaseExtension(pattern);
  const all = anyCase === pattern ? exact : await expandTyped(anyCase, folder);
  if (all.length <= exact.length) return exact;
  const own = new Set(exact.map(({ path }) => path));
  const named = await Promise.all(others.map((other) => expandTyped(other, folder)));
  const taken = new Set(named.flat().map(({ path }) => path));
  return all.filter(({ path }) => own.has(path) || !taken.has(path));
}

/** Every `path` of a manifest, also of the sources that are only recorded. */
export function pathsOf(manifest: unknown): string[] {
  return outlineOf(manifest).flatMap(({ files }) => files.flatMap((file) => file?.path ?? []));
}

/** As written comes first: in a glob a backslash is an escape, and a folder may be called "~". */
async function expandTyped(pattern: string, folder: string): Promise<LocalFile[]> {
  const found = await expandAsWritten(pattern, folder);
  return found.length > 0 || asInShell(pattern) === pattern
    ? found
    : expandAsWritten(asInShell(pattern), folder);
}

async function expandAsWritten(pattern: string, folder: string): Promise<LocalFile[]> {
  // What exists is taken literally: a folder may well be called "Books (2020)", and a file "novel [draft].txt".
  const parts = pattern.split("/");
  let cwd = pattern.startsWith("/") ? "/" : folder;
  for (; parts.length > 0; parts.shift()) {
    const found = await stat(resolve(cwd, parts[0])).catch(() => undefined);
    if (!found) break;
    cwd = resolve(cwd, parts[0]);
    if (found.isFile()) return parts.length === 1 ? [{ path: cwd, name: basename(cwd).normalize() }] : [];
  }
  if (parts.length === 0) return [];
  // macOS may store a name decomposed, and ids must not depend on the machine.
  const nameOf = (path: string): string => relative(cwd, path).split(sep).join("/").normalize();
  return (await globAll(parts.join("/"), cwd))
    .sort(compareText)
    .map((path) => ({ path, name: nameOf(path) }));
}

/** tinyglobby passes over a folder that it cannot read, and the novels in it would be lost without a word. */
async function globAll(pattern: string, cwd: string): Promise<string[]> {
  let unread: unknown;
  const watched = (
    path: string,
    options: { withFileTypes: true },
    done: (error: unknown, entries: Dirent[]) => void,
  ): void =>
    readdir(path, options, (error, entries) => {
      if (error && error.code !== "ENOENT" && error.code !== "ENOTDIR") unread ??= error;
      done(error, entries);
    });
  const paths = await glob(pattern, {
    cwd,
    absolute: true,
    expandDirectories: false,
    fs: { readdir: watched as typeof readdir },
  });
  if (unread) throw new Failure("bad_input", `cannot list the files of ${pattern}: ${messageOf(unread)}`);
  return paths;
}

/** With `mirrored`, a pinned file need not be where its path says: the mirror may have it. */
export async function localFileFindings(
  manifest: unknown,
  folder: string,
  mirrored = false,
): Promise<Finding[]> {
  const sources = outlineOf(manifest).filter(({ used }) => used);
  const paths = pathsOf(manifest);
  return (await Promise.all(sources.map((source) => findingsOf(source, folder, mirrored, paths)))).flat();
}

async function findingsOf(
  source: OutlineSource,
  folder: string,
  mirrored: boolean,
  paths: string[],
): Promise<Finding[]> {
  const findings: Finding[] = [];
  const names = new Set(
    source.files.flatMap((file) => (file?.url ? (file.name ?? fileNameOf(file.url)) : [])),
  );
  for (const [i, file] of source.files.entries()) {
    if (!file?.path || file.url !== undefined) continue;
    const path = [...source.path, "files", i];
    const found = await inputsOf(file.path, { ...file, kind: source.kind }, (pattern) =>
      expandPath(pattern, folder, paths),
    );
    if (found.length === 0 && /\p{Cc}/u.test(file.path)) {
      const message = `has a control character in it: ${JSON.stringify(file.path)}`;
      findings.push({ path: [...path, "path"], message, hint: BACKSLASH_HINT });
    } else if (found.length === 0 && !(mirrored && file.sha256 !== undefined)) {
      const hint = `Paths are relative to the manifest's folder, ${folder}.`;
      findings.push({ path: [...path, "path"], message: `matches no file: ${file.path}`, hint });
    } else if (found.length > 1 && (file.name !== undefined || file.sha256 !== undefined)) {
      findings.push({ path, message: `matches ${found.length} files, so it cannot have one name or sha256` });
      continue;
    }
    for (const name of found.map((local) => file.name ?? local.name)) {
      if (names.has(name)) findings.push(repeatedName(path, name));
      names.add(name);
    }
  }
  return findings;
}
