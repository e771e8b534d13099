// Reads a table's files in order, has their batches checked, and enters each row in the ledger.
import type { TableFile } from "../../schemas/release.ts";
import { IdTable } from "../id-table.ts";
import { tableNamed } from "../tables/tables.ts";
import type { CheckedLine, Checker } from "./batches.ts";
import { type Audit, CHECKS } from "./checks.ts";
import type { Findings } from "./findings.ts";
import { scanTable } from "./scan.ts";

type Tally = { rows: number; allValid: boolean };

const RULES = Object.entries(CHECKS).filter(([, { met }]) => met);

/** Reading runs ahead of the checks, but rows are entered in order, so the findings are the same on any number of threads. */
export async function checkTable(
  files: TableFile[],
  audit: Audit,
  findings: Findings,
  checker: Checker,
  onFile: () => void,
): Promise<void> {
  const { ledger, release, samples, scan } = audit;
  const check = checker.begin(ledger, samples);
  const steps: (() => Promise<void> | void)[] = [];
  const catchUp = async (ahead: number): Promise<void> => {
    while (steps.length > ahead) await steps.shift()?.();
  };
  const whole: string[] = [];
  for (const file of files) {
    const tally = { rows: 0, allValid: true };
    const scanned = await scanTable(release, file, (bytes) => {
      const checked = check({ table: file.table, split: file.split, bytes });
      steps.push(async () => enter(await checked, file, tally, audit, findings));
      return catchUp(checker.width - 1);
    });
    steps.push(() => {
      if (scanned.content) scanned.content.rows = tally.rows;
      if (scanned.content && tally.allValid) whole.push(file.path);
      scan.set(file.path, scanned);
      onFile();
    });
  }
  await catchUp(0);
  for (const path of whole) ledger.seen.add(path);
}

function enter(lines: CheckedLine[], file: TableFile, tally: Tally, audit: Audit, findings: Findings): void {
  const { ledger, samples } = audit;
  const [table, ids] = [tableNamed(file.table), ledger.ids.get(file.table) ?? new IdTable()];
  const place = { split: file.split, ledger };
  for (const { entry, faults = [] } of lines) {
    const at = `${file.path}:${++tally.rows}`;
    if (entry) {
      const met = { table, id: entry.id, links: entry.links, repeated: !ids.add(entry.id, {}) };
      if (entry.note !== undefined) table.remember?.(entry.note, place);
      for (const [name, rule] of RULES) findings.add(name, rule.met?.(met, place, samples) ?? [], at);
    } else tally.allValid = false;
    for (const [name, fault] of faults) findings.add(name, [fault], at);
  }
}
