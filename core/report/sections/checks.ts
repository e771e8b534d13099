// How the simulator's output held up.
import type { Check, CheckPart, CheckStatus } from "../../../schemas/quality.ts";
import { LONG_NOVEL } from "../../loop/choosing.ts";
import type { Contents } from "../contents.ts";
import {
  type Block,
  heading,
  paragraph,
  prose,
  type Section,
  type Span,
  type Text,
  table,
} from "../model.ts";
import { count, percent } from "../numbers.ts";

const STATUSES: Record<CheckStatus, Span> = {
  pass: { badge: "pass", tone: "good" },
  fail: { badge: "fail", tone: "bad" },
  too_few_rows: { badge: "too few rows", tone: "plain" },
};

const CLOSED_LOOP_CHECKS = [14, 15, 16];

/** quality.json has no status for this, and says `too_few_rows`. */
function wasNotRun({ id, parts }: Check): boolean {
  return CLOSED_LOOP_CHECKS.includes(id) && parts.every(({ rows }) => rows === 0);
}

export function checksSentence({ quality: { checks }, leaderboard }: Contents): Span[] {
  const run = checks.filter((check) => !wasNotRun(check));
  const having = (status: CheckStatus): Check[] => run.filter((check) => check.status === status);
  const failed = having("fail").map(({ id, name }) => `${id} (${name})`);
  const why = leaderboard
    ? `they play the closed loop on novels of ${LONG_NOVEL} chapters or more, and there is none`
    : "they need the closed loop, which `evaluation` in the manifest turns on";
  return [
    `Of ${checks.length} quality checks, ${having("pass").length} passed, ${failed.length} failed and ` +
      `${having("too_few_rows").length} had too few rows to judge.`,
    ...(run.length < checks.length ? prose(` Checks 14 to 16 were not run: ${why}.`) : []),
    ...(failed.length > 0 ? [" ", { strong: "Failed:" }, ` ${failed.join(", ")}.`] : []),
  ];
}

export function qualitySection(contents: Contents): Section {
  const rows = contents.quality.checks.flatMap((check) =>
    check.parts.map((part, i): Text[] => [
      i === 0 ? String(check.id) : "",
      i === 0 ? check.name : "",
      part.name,
      part.value === null ? "n/a" : String(part.value),
      boundsOf(part),
      ...(wasNotRun(check) ? ["", { badge: "not run", tone: "plain" } as const] : resultOf(part)),
    ]),
  );
  return {
    title: "Quality checks",
    blocks: [
      { kind: "paragraph", text: checksSentence(contents) },
      paragraph("Checks 1 to 3 run on every row and stop a build. The others are only reported."),
      table([">#", "Guards against", "Measure", ">Value", ">Passes at", ">Rows", "Result"], rows),
      heading("How often gold is borne out"),
      ...borneOutBlocks(contents),
    ],
  };
}

function resultOf({ rows, rows_needed, status }: CheckPart): Text[] {
  return [rows < rows_needed ? `${count(rows)} of ${count(rows_needed)}` : count(rows), STATUSES[status]];
}

export function borneOutBlocks({ quality }: Contents): Block[] {
  const rows = quality.summary.borne_out.map(({ operation, target, updates, share }) => [
    { code: operation },
    { code: target },
    count(updates),
    percent(share),
  ]);
  return [
    paragraph(
      "Gold is what the feedback supports. This is how often the reader's hidden state agreed with it.",
    ),
    table(["Operation", "Target", ">Updates", ">Borne out"], rows),
  ];
}

export function boundsOf({ min, max }: CheckPart): string {
  if (min === null) return max === null ? "any" : `≤ ${max}`;
  if (max === null) return `≥ ${min}`;
  return min === max ? String(min) : `${min} to ${max}`;
}
