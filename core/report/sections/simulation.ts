// What the simulator was given, and how its output held up.
import { Origin, type Parameter } from "../../../schemas/calibration.ts";
import type { Check, CheckPart, CheckStatus } from "../../../schemas/quality.ts";
import type { Contents } from "../contents.ts";
import { type Block, heading, paragraph, type Section, type Span, type Text, table } from "../model.ts";
import { count, counted, percent } from "../numbers.ts";

const ORIGINS: Record<Origin, string> = {
  fitted: "Fitted in this build",
  literature: "From the literature",
  assumed: "Assumed",
};

const STATUSES: Record<CheckStatus, Span> = {
  pass: { badge: "pass", tone: "good" },
  fail: { badge: "fail", tone: "bad" },
  too_few_rows: { badge: "too few rows", tone: "plain" },
};

export function originsSentence({ calibration: { parameters } }: Contents): string {
  const of = (origin: Origin): number => parameters.filter((entry) => entry.origin === origin).length;
  return (
    `Of the reader model's ${parameters.length} parameters, ${of("fitted")} were fitted in this build, ` +
    `${of("literature")} come from the literature and ${of("assumed")} are assumed.`
  );
}

export function checksSentence({ quality: { checks } }: Contents): Span[] {
  const having = (status: CheckStatus): Check[] => checks.filter((check) => check.status === status);
  const failed = having("fail").map(({ id, name }) => `${id} (${name})`);
  const sentence =
    `Of ${checks.length} quality checks, ${having("pass").length} passed, ${failed.length} failed and ` +
    `${having("too_few_rows").length} had too few rows to judge.`;
  return failed.length > 0 ? [sentence, " ", { strong: "Failed:" }, ` ${failed.join(", ")}.`] : [sentence];
}

export function calibrationSection(contents: Contents): Section {
  const { parameters, prototypes, pilot_readers } = contents.calibration;
  const kinds = prototypes.map(({ name, share, origin, tropes }) => [
    name,
    percent(share),
    origin,
    tropes.join(", "),
  ]);
  return {
    title: "Calibration",
    blocks: [
      paragraph(`${originsSentence(contents)} The pilot had ${counted(pilot_readers, "reader")}.`),
      table(["Kind of reader", ">Share", "Origin", "Tropes that lean its way"], kinds),
      ...Origin.options.flatMap((origin) => parametersFrom(origin, parameters)),
    ],
  };
}

function parametersFrom(origin: Origin, parameters: Parameter[]): Block[] {
  const rows = parameters
    .filter((parameter) => parameter.origin === origin)
    .map(({ name, value, meaning, source }) => [{ code: name }, String(value), meaning, source]);
  if (rows.length === 0) return [];
  const blocks = [table(["Parameter", ">Value", "Meaning", "Source"], rows)];
  return [{ kind: "folded", summary: `${ORIGINS[origin]} (${rows.length})`, blocks }];
}

export function qualitySection(contents: Contents): Section {
  const rows = contents.quality.checks.flatMap(({ id, name, parts }) =>
    parts.map((part, i): Text[] => [
      i === 0 ? String(id) : "",
      i === 0 ? name : "",
      part.name,
      part.value === null ? "n/a" : String(part.value),
      boundsOf(part),
      part.rows < part.rows_needed ? `${count(part.rows)} of ${count(part.rows_needed)}` : count(part.rows),
      STATUSES[part.status],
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

function boundsOf({ min, max }: CheckPart): string {
  if (min === null) return max === null ? "any" : `≤ ${max}`;
  if (max === null) return `≥ ${min}`;
  return min === max ? String(min) : `${min} to ${max}`;
}
