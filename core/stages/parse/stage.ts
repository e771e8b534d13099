// Reads each part as its kind of source says, and quarantines bad records.

import type { Problem } from "../../../schemas/problem.ts";
import { keys } from "../../io/store/layout.ts";
import type { ParsedSource } from "../../licensing/gate.ts";
import { usedSources } from "../../licensing/requirements.ts";
import { sumOf } from "../../math/numbers.ts";
import { loadKind } from "../../sources/kinds.ts";
import type { ParseInput, Totals } from "../../sources/parsed.ts";
import { isEmptied, ParseResult, totalsOf } from "../../sources/parsed.ts";
import { passedBy } from "../fetch/stage.ts";
import type { SplitFile } from "../split/stage.ts";
import { SPLIT, splitFiles } from "../split/stage.ts";
import type { RunView, SizedFile, Stage } from "../stage.ts";
import { filesBeyond } from "../stage.ts";
import { dealsOf } from "./deals.ts";

export const PARSE: Stage<ParseInput, ParseResult> = {
  name: "parse",
  phase: "ingest",
  reads: [SPLIT],
  personal: true,
  access: {
    read: [keys.raw("*"), `${keys.copies("*")}*`],
    write: [keys.quarantine("*", "*"), keys.home("*") + keys.quarantine("*", "*")],
  },
  result: ParseResult,
  async plan(view) {
    const files = await splitFiles(view);
    const deals = await dealsOf(view, files);
    return files.flatMap(({ about, raw, layout, parts, personal }) =>
      parts.map((part) => ({
        about,
        personal,
        input: { file: raw, layout, part, deal: deals.get(personal) },
      })),
    );
  },
  problems: async (view) =>
    (await parsedFiles(view)).flatMap((file) => quarantineProblem(view, file, totalsOf(file.results)) ?? []),
  async estimate({ view, files, pending }) {
    const unsplit = filesBeyond(files, await splitFiles(view));
    let seconds = sumOf(unsplit, ({ kind, textBytes }) => textBytes / kind.bytesASecond);
    for (const { input } of pending)
      seconds += (input.part.end - input.part.start) / (await loadKind(input.file.kind)).bytesASecond;
    return { unplanned: sumOf(unsplit, partsExpected), seconds };
  },
};

export function partsExpected({ kind, textBytes }: SizedFile): number {
  return "partBytes" in kind ? Math.max(1, Math.ceil(textBytes / kind.partBytes)) : 1;
}

export type ParsedFile = SplitFile & { results: ParseResult[] };

export async function parsedFiles(view: RunView): Promise<ParsedFile[]> {
  const passed = await passedBy(view, PARSE, await splitFiles(view));
  return passed.map(([file, records]) => ({
    ...file,
    results: records.map(({ result }) => ParseResult.parse(result)),
  }));
}

/** Each source's terms and novels, as the licence gate takes them. Nothing is merged yet. */
export async function parsedSources(view: RunView): Promise<ParsedSource[]> {
  const parsed = await parsedFiles(view);
  return usedSources(view.request.manifest).map(({ id, kind, license, personal, consent = {} }) => ({
    source_id: id,
    kind,
    publish: license.publish,
    license_class: license.class,
    consent: personal ? consent : undefined,
    merged: null,
    novels: parsed
      .filter(({ about }) => about.source === id)
      .flatMap(({ raw, results }) =>
        results.flatMap(({ novels }) =>
          novels ? [{ file: raw.name, sha256: raw.sha256, facts: novels.facts, text: novels.text }] : [],
        ),
      ),
  }));
}

export function quarantineProblem(
  { store, request }: RunView,
  file: ParsedFile,
  totals: Totals,
): Problem | undefined {
  const { records_in, records_kept, records_quarantined, quarantine_examples } = totals;
  const limit = request.manifest.max_quarantined;
  if (isEmptied(file.raw) || (records_kept > 0 && records_quarantined / records_in <= limit))
    return undefined;
  if (records_in === 0) {
    return {
      ...file.about,
      code: "bad_input",
      message: "no usable record: the file holds none",
      hint: "Check the file.",
    };
  }
  const counts = `${records_quarantined} of ${records_in} records were quarantined`;
  const place = store.address(keys.home(file.personal) + keys.quarantined(file.raw.sha256));
  return {
    ...file.about,
    code: "too_many_quarantined",
    message:
      records_kept === 0
        ? `no usable record: ${counts}`
        : `${counts}, more than max_quarantined (${limit}) allows`,
    details: quarantine_examples,
    hint: `They are all in ${place}. Correct the file${records_kept === 0 ? " or its settings" : ", or raise max_quarantined"}.`,
  };
}
