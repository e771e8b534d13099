// One pass over every row, for all the checks that need rows.

import type { TableFile } from "../../schemas/release.ts";
import { ROW_SCHEMAS } from "../../schemas/rows.ts";
import { TABLES } from "../../schemas/tables.ts";
import type { Release } from "../release/read/open.ts";
import { tryRow } from "../release/read/rows.ts";
import { type Entry, type Ledger, newLedger, remember } from "../tables/ledger.ts";
import { wrongCounts, wrongCountsInRow } from "./counts.ts";
import type { Findings } from "./findings.ts";
import { pastTheGate } from "./licences.ts";
import { brokenReferences } from "./references.ts";
import { readSamples, type Samples, samplesInNoTable, unlikeItsSample } from "./samples.ts";
import { type Scan, type Scanned, scanTable } from "./scan.ts";
import { wrongSplit } from "./splits.ts";

type Pass = { release: Release; ledger: Ledger; samples: Samples; findings: Findings };

export type OnProgress = (done: number, total: number) => void;

export async function checkTables(
  release: Release,
  findings: Findings,
  onProgress?: OnProgress,
): Promise<Scan> {
  const ledger = newLedger(release.manifest);
  const samples = await readSamples(release, ledger, findings);
  const scan: Scan = new Map();
  for (const file of TABLES.flatMap((table) => release.held.filter((file) => file.table === table))) {
    scan.set(file.path, await checkFile(file, { release, ledger, samples, findings }));
    onProgress?.(scan.size, release.held.length);
  }
  findings.add("counts", wrongCounts(ledger, scan));
  findings.add("samples", samplesInNoTable(samples, ledger));
  return scan;
}

async function checkFile(file: TableFile, pass: Pass): Promise<Scanned> {
  const { path, table, split } = file;
  const schema = ROW_SCHEMAS[table];
  let allValid = true;
  const scanned = await scanTable(pass.release, file, ({ text, number }) => {
    const { row, fault } = tryRow(text, schema);
    if (fault) {
      allValid = false;
      pass.findings.add("schemas", [fault], `${path}:${number}`);
    } else checkRow({ table, split, row } as Entry, `${path}:${number}`, pass);
  });
  if (allValid && scanned.content) pass.ledger.seen.add(path);
  return scanned;
}

function checkRow(entry: Entry, place: string, { ledger, samples, findings }: Pass): void {
  findings.add("counts", wrongCountsInRow(entry), place);
  findings.add("references", brokenReferences(entry, ledger), place);
  findings.add("splits", wrongSplit(entry, ledger), place);
  findings.add("licences", pastTheGate(entry, ledger), place);
  findings.add("samples", unlikeItsSample(entry, samples), place);
  remember(entry, ledger);
}
