// Brings each pinned file into raw/.

import * as z from "zod";
import { Count } from "../../../schemas/common.ts";
import type { Request, RequestedFile } from "../../../schemas/request.ts";
import type { About, TaskRecord } from "../../../schemas/run.ts";
import { compareText } from "../../digest.ts";
import { parseHttpUrl } from "../../io/download/urls.ts";
import { keys } from "../../io/store/layout.ts";
import { forbiddenUrls, usedSources } from "../../licensing/requirements.ts";
import { sumOf } from "../../math/numbers.ts";
import { storedFile } from "../../personal/copies.ts";
import type { RawFile } from "../../sources/parsed.ts";
import type { RunView, Stage } from "../stage.ts";
import type { FetchInput } from "./run.ts";

const CONNECTIONS_A_HOST = 4;
const BYTES_A_SECOND = 20e6;
const STAGED = `${keys.staged("*")}*`;

export const FETCH: Stage<FetchInput, { bytes: number }> = {
  name: "fetch",
  phase: "ingest",
  reads: [],
  batches: 16,
  waits: true,
  access: { write: [keys.raw("*"), STAGED], remove: [STAGED] },
  secrets: ["HF_TOKEN"],
  staging: keys.staging,
  result: z.object({ bytes: Count }),
  async plan({ request }) {
    const forbidden = forbiddenUrls(request.manifest);
    const seen = new Map<string | undefined, number>();
    return distinctFiles(request).map(({ source_id, name, sha256, bytes, url }) => {
      const host = parseHttpUrl(url ?? "")?.hostname;
      const earlier = seen.get(host) ?? 0;
      seen.set(host, earlier + 1);
      return {
        about: { source: source_id, file: name },
        input: { sha256, bytes, url, forbidden },
        identity: { sha256, bytes },
        lane: host && `${host} ${earlier % CONNECTIONS_A_HOST}`,
      };
    });
  },
  estimate: ({ files }) => ({
    seconds: sumOf(files, (file) => (file.download ? file.bytes : 0)) / BYTES_A_SECOND,
  }),
  assumes: `Downloads run at ${BYTES_A_SECOND / 1e6} MB/s.`,
  async foresee(file, store) {
    const bytes = file.bytes ?? (await store.size(keys.raw(file.sha256)));
    return bytes === undefined ? undefined : { bytes };
  },
};

/** `personal` is its source, if that is a personal one. */
export type FetchedFile = { about: Required<About>; raw: RawFile; personal?: string };

/** One for each fetch task: equal bytes are fetched once, whoever lists them. An entry that states a size leads. */
function distinctFiles(request: Request): RequestedFile[] {
  const files = new Map<string, RequestedFile>();
  for (const file of request.files)
    if (!file.personal && files.get(file.sha256)?.bytes === undefined) files.set(file.sha256, file);
  return [...files.values()];
}

/** By source and then by name, so that the manifest's order changes no table. */
export async function fetchedFiles(view: RunView): Promise<FetchedFile[]> {
  const records = await view.records(FETCH);
  const byHash = new Map(distinctFiles(view.request).map(({ sha256 }, i) => [sha256, records[i]]));
  return usedSources(view.request.manifest).flatMap(({ id, kind }) =>
    view.request.files
      .filter(({ source_id }) => source_id === id)
      .sort((a, b) => compareText(a.name, b.name))
      .flatMap(({ name, sha256, settings, personal }): FetchedFile[] => {
        const about = { source: id, file: name };
        if (personal)
          return [{ about, raw: storedFile({ kind, name, sha256, settings }, personal.copy), personal: id }];
        const record = byHash.get(sha256);
        if (!record || record.status === "failed") return [];
        const { bytes } = FETCH.result.parse(record.result);
        return [{ about, raw: { kind, name, sha256, bytes, settings } }];
      }),
  );
}

/** The files that a stage did not fail, each with its records there. */
export async function passedBy<T extends FetchedFile>(
  view: RunView,
  stage: Stage,
  files: T[],
): Promise<[T, TaskRecord[]][]> {
  const keyOf = ({ source, file }: About): string => `${source}/${file}`;
  const pairs = new Map(files.map((file): [string, [T, TaskRecord[]]] => [keyOf(file.about), [file, []]]));
  for (const record of await view.records(stage)) pairs.get(keyOf(record.about))?.[1].push(record);
  return [...pairs.values()].filter(([, records]) => records.every(({ status }) => status !== "failed"));
}
