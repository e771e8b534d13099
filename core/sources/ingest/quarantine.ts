import { isUtf8 } from "node:buffer";
import { describePosition } from "../../io/formats/positions.ts";
import type { Refusal } from "../../io/formats/records.ts";
import type { Sink } from "../../io/store/workspace.ts";
import type { ParseResult } from "../parsed.ts";
import { MAX_EXAMPLES } from "../parsed.ts";

const EXAMPLE_LENGTH = 100;

type Summary = Pick<
  ParseResult,
  "records_quarantined" | "quarantine_reasons" | "quarantine_examples" | "quarantine"
>;

/** Keeps a part's bad records as JSON lines. Nothing is written for a part that has none. */
export class Quarantine {
  readonly #summary: Summary = {
    records_quarantined: 0,
    quarantine_reasons: {},
    quarantine_examples: [],
    quarantine: null,
  };
  #sink: Sink | undefined;

  constructor(
    private readonly open: () => Sink,
    private readonly keepsContent: boolean,
    /** The file within a zip that the records are of. */
    private readonly member?: string,
  ) {}

  async add(refused: Refusal[]): Promise<void> {
    if (refused.length === 0) return;
    const { quarantine_reasons: reasons, quarantine_examples: examples } = this.#summary;
    this.#summary.records_quarantined += refused.length;
    for (const refusal of refused) {
      reasons[refusal.reason] = (reasons[refusal.reason] ?? 0) + 1;
      if (examples.length < MAX_EXAMPLES) examples.push(this.#example(refusal));
    }
    this.#sink ??= this.open();
    await this.#sink.write(Buffer.from(refused.map((refusal) => this.#line(refusal)).join("")));
  }

  async close(): Promise<Summary> {
    return { ...this.#summary, quarantine: (await this.#sink?.close()) ?? null };
  }

  #example({ at, reason, bytes }: Refusal): string {
    const start = [...bytes.toString("utf8", 0, 4 * EXAMPLE_LENGTH).trim()];
    const shown = start.slice(0, EXAMPLE_LENGTH).join("") + (start.length > EXAMPLE_LENGTH ? "…" : "");
    return `${this.member ? `${this.member}, ` : ""}${describePosition(at)}: ${reason}${this.keepsContent ? `: ${shown}` : ""}`;
  }

  #line({ at, reason, bytes }: Refusal): string {
    const content = isUtf8(bytes)
      ? { record: bytes.toString() }
      : { record_base64: bytes.toString("base64") };
    return `${JSON.stringify({ member: this.member, ...at, reason, ...(this.keepsContent && content) })}\n`;
  }
}
