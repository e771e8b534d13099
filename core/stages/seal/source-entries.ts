// The sources as the public manifest shows them: nothing secret, and nothing about the builder's machine.

import { isUsed, type License, type ManifestFile } from "../../../schemas/manifest.ts";
import {
  LEAST_PEOPLE,
  type LogCounts,
  needsConsent,
  PersonalTerms,
  releasedName,
} from "../../../schemas/personal.ts";
import type { SourceEntry, SourceFile } from "../../../schemas/release.ts";
import { compareText } from "../../digest.ts";
import { fileNameOf, publicUrl } from "../../io/download/urls.ts";
import { logCounts, withLabelling } from "../label/stage.ts";
import { mergedSources } from "../merge/stage.ts";
import { parsedFiles } from "../parse/stage.ts";
import type { RunView } from "../stage.ts";

const UNSTATED: License = { spdx: "NOASSERTION", class: "not_fetched", publish: "none" };

export async function sourceEntries(view: RunView): Promise<SourceEntry[]> {
  const [parsed, merged] = [await parsedFiles(view), await mergedSources(view)];
  const requested = new Map(view.request.files.map((file) => [`${file.source_id}/${file.name}`, file]));
  const [totalsFor, logs] = [await withLabelling(view), await logCounts(view)];
  return view.request.manifest.sources.map((source): SourceEntry => {
    const { id, kind, access } = source;
    const license = publicLicense(source.license ?? UNSTATED);
    if (!isUsed(source)) {
      const { reason, how_to_obtain, files = [] } = source;
      return {
        id,
        kind,
        access,
        fetched: false,
        license,
        reason: publicText(reason),
        how_to_obtain: publicText(how_to_obtain),
        notes: [],
        files: needsConsent(source) ? withoutNames(files.map(recorded)) : files.map(recorded),
      };
    }
    const listed = parsed
      .filter(({ about }) => about.source === id)
      .map((file): SourceFile => {
        const { name } = file.raw;
        const { url, sha256, bytes = file.raw.bytes, settings } = requested.get(`${id}/${name}`) ?? {};
        const { quarantine_examples, ...totals } = totalsFor(file);
        return {
          name,
          url: url && publicUrl(url),
          sha256,
          bytes,
          stored_sha256: file.raw.sha256 === sha256 ? undefined : file.raw.sha256,
          settings,
          shape: file.layout.shape,
          ...totals,
        };
      });
    const files = needsConsent(source) ? withoutNames(listed) : listed;
    const agreement = source.access === "granted" ? publicText(source.agreement) : undefined;
    return {
      id,
      kind,
      access,
      fetched: true,
      license,
      agreement,
      ...PersonalTerms.parse(source),
      notes: [
        ...(merged.get(id)?.notes ?? []),
        ...sharedPinNotes(files),
        ...logs.filter((log) => log.source === id).flatMap(logNotes),
      ],
      files,
    };
  });
}

/** A name may tell of a person: a file's own, or that of a file in a zip, which ends a note about it. */
function withoutNames(files: SourceFile[]): SourceFile[] {
  const seen = new Map<string, number>();
  return files
    .toSorted((a, b) => compareText(a.sha256 ?? "", b.sha256 ?? ""))
    .map((file) => {
      const name = releasedName(file.sha256 ?? "unpinned");
      const count = (seen.get(name) ?? 0) + 1;
      seen.set(name, count);
      const notes = file.notes && [
        ...new Set(file.notes.map((note) => note.replace(/(?<=\.) \(.*\)$/s, ""))),
      ];
      return { ...file, name: count > 1 ? `${name}-${count}` : name, url: undefined, notes };
    });
}

function logNotes(log: LogCounts): string[] {
  if (log.people < LEAST_PEOPLE)
    return [`The log has fewer than ${LEAST_PEOPLE} people, so no totals over them are given.`];
  return [
    `${log.people} people made ${log.readings} readings, and consent allows ${log.readings_released} to be released.`,
    `Events not used: ${log.events_repeated} repeated, ${log.events_expired} too old, ${log.events_paused} in a pause, ` +
      `${log.events_without_column} that no column holds, ${log.events_excluded} on novels left out, ${log.events_deleted} deleted.`,
    `Turns whose dwell cannot be known, and is null: ${log.turns_without_dwell} of ${log.turns}.`,
  ];
}

function recorded({ name, url, path = "", sha256, bytes }: ManifestFile): SourceFile {
  return {
    name: name ?? (url ? fileNameOf(url) : baseName(path)),
    url: url && publicUrl(url),
    sha256,
    bytes,
  };
}

function publicLicense(license: License): License {
  const { url, attribution, reviewed_by } = license;
  return {
    ...license,
    url: publicText(url),
    attribution: publicText(attribution),
    reviewed_by: publicText(reviewed_by),
  };
}

const SECRET_URL =
  /https?:\/\/([^/\s]*@\S*|\S*[?&][^=&\s]*(sig|token|key|secret|auth|credential|passw)[^=&\s]*=\S*)/gi;
const LOCAL_PATH = /(?<=^|[\s("'])(file:\/\/|~?\/|[a-z]:[\\/]|\\\\)[^\s\\/]*[\\/]\S+/gi;

/** Terms are often kept as a file on the builder's machine, or behind a signed link. */
function publicText(text: string | undefined): string | undefined {
  return text?.replace(SECRET_URL, (url) => publicUrl(url)).replace(LOCAL_PATH, (path) => baseName(path));
}

/** One pin under two URLs may be a slip of the clipboard, and only one of them is ever requested. */
function sharedPinNotes(files: SourceFile[]): string[] {
  const first = new Map<string | undefined, SourceFile>();
  return files.flatMap((file) => {
    const other = first.get(file.sha256) ?? file;
    first.set(file.sha256, other);
    return other.url === file.url
      ? []
      : [`${file.name} has the same sha256 as ${other.name}, so the two were fetched as one.`];
  });
}

function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
