// The tasks from fetch to merge. A failed file stops no other, so that one run reports every bad source.
import type { FetchInput } from "../../../schemas/fetch.ts";
import type { Problem } from "../../../schemas/problem.ts";
import { parseHttpUrl } from "../../io/download/urls.ts";
import { keys } from "../../io/store/layout.ts";
import { forbiddenUrls } from "../../licensing/requirements.ts";
import { type MergeInput, MergeResult, type ParseInput, type SplitInput } from "../../sources/parsed.ts";
import {
  distinctFiles,
  fetchedFiles,
  type ParsedFile,
  parsedFiles,
  splitFiles,
  tally,
  usedSources,
} from "./files.ts";
import type { RunView, Task } from "./run-view.ts";

const CONNECTIONS_A_HOST = 4;
const EXAMPLES_SHOWN = 5;

export async function planFetch({ request }: Pick<RunView, "request">): Promise<Task<FetchInput>[]> {
  const forbidden = forbiddenUrls(request.manifest);
  const seen = new Map<string | undefined, number>();
  return distinctFiles(request).map(({ source_id, name, sha256, bytes, url }) => {
    const host = parseHttpUrl(url ?? "")?.hostname;
    const earlier = seen.get(host) ?? 0;
    seen.set(host, earlier + 1);
    return {
      about: { source: source_id, file: name },
      input: { sha256, bytes, url, forbidden },
      lane: host && `${host} ${earlier % CONNECTIONS_A_HOST}`,
    };
  });
}

export async function planSplit(view: RunView): Promise<Task<SplitInput>[]> {
  return (await fetchedFiles(view)).map(({ about, raw }) => ({ about, input: { file: raw } }));
}

export async function planParse(view: RunView): Promise<Task<ParseInput>[]> {
  return (await splitFiles(view)).flatMap(({ about, raw, layout, parts }) =>
    parts.map((part) => ({ about, input: { file: raw, layout, part } })),
  );
}

export async function planMerge(view: RunView): Promise<Task<MergeInput>[]> {
  const parsed = await parsedFiles(view);
  return usedSources(view.request.manifest).flatMap(({ id, kind }) => {
    const own = parsed.filter(({ about }) => about.source === id);
    const whole = own.length === view.request.files.filter(({ source_id }) => source_id === id).length;
    const files = own
      .map(({ raw: { name, sha256 }, layout, results }) => ({
        name,
        sha256,
        layout,
        partials: results.flatMap(({ partial }) => partial ?? []),
      }))
      .filter(({ partials }) => partials.length > 0);
    return whole && files.length > 0 ? [{ about: { source: id }, input: { kind, files } }] : [];
  });
}

export async function mergedSources(view: RunView): Promise<Map<string | undefined, MergeResult>> {
  return new Map(
    (await view.records("merge")).map(({ about, result }) => [about.source, MergeResult.parse(result)]),
  );
}

/** Everything that went wrong from the request to the last merge. */
export async function ingestProblems(view: RunView): Promise<Problem[]> {
  const records = await Promise.all((["fetch", "split", "parse", "merge"] as const).map(view.records));
  return [
    ...view.request.problems,
    ...records.flat().flatMap(({ problems }) => problems ?? []),
    ...(await parsedFiles(view)).flatMap((file) => quarantineProblem(view, file) ?? []),
  ];
}

function quarantineProblem({ store, request }: RunView, file: ParsedFile): Problem | undefined {
  const { records_in, records_kept, records_quarantined } = tally(file);
  const limit = request.manifest.max_quarantined;
  if (records_kept > 0 && records_quarantined / records_in <= limit) return undefined;
  if (records_in === 0) {
    return {
      ...file.about,
      code: "bad_input",
      message: "no usable record: the file holds none",
      hint: "Check the file.",
    };
  }
  const counts = `${records_quarantined} of ${records_in} records were quarantined`;
  const place = store.address(keys.quarantined(file.raw.sha256));
  return {
    ...file.about,
    code: "too_many_quarantined",
    message:
      records_kept === 0
        ? `no usable record: ${counts}`
        : `${counts}, more than max_quarantined (${limit}) allows`,
    details: file.results.flatMap(({ quarantine_examples }) => quarantine_examples).slice(0, EXAMPLES_SHOWN),
    hint: `They are all in ${place}. Correct the file${records_kept === 0 ? " or its settings" : ", or raise max_quarantined"}.`,
  };
}
