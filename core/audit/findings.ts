import type { Faults } from "../tables/ledger.ts";
export type Check = {
  name: string;
  status: "pass" | "fail" | "skipped";
  /** What was checked, or why nothing was. */
  summary: string;
  finding_count: number;
  /** The first of them. */
  findings: string[];
};

/** What was checked, or why nothing was. */
export type Scope = string | { skipped: string };

const FINDINGS_KEPT = 20;
const FINDING_LENGTH = 400;

export class Findings {
  readonly #found: Map<string, { count: number; first: string[] }>;

  constructor(names: string[]) {
    this.#found = new Map(names.map((name) => [name, { count: 0, first: [] }]));
  }

  add(name: string, faults: Faults, place?: string): void {
    const found = this.#found.get(name);
    if (!found) throw new Error(`no check is named ${name}`);
    for (const fault of faults) {
      if (++found.count > FINDINGS_KEPT) continue;
      const text = place ? `${place}: ${fault}` : fault;
      found.first.push(text.length > FINDING_LENGTH ? `${text.slice(0, FINDING_LENGTH)}...` : text);
    }
  }

  checks(describe: (name: string) => Scope): Check[] {
    return [...this.#found].map(([name, { count, first }]) => {
      const scope = describe(name);
      const [summary, skipped] = typeof scope === "string" ? [scope, false] : [scope.skipped, true];
      const status = count > 0 ? "fail" : skipped ? "skipped" : "pass";
      return { name, status, summary, finding_count: count, findings: first };
    });
  }
}
