// What the builder should act on, with which the report opens.
import { sumOf } from "../../math/numbers.ts";
import type { Contents } from "../contents.ts";
import { anchorOf, type Block, joined, type Problem, type Section, type Span } from "../model.ts";
import { counted } from "../numbers.ts";
import { leftOut, MAX_ROWS } from "../sections/sources.ts";
import { failedChecks } from "./checks.ts";
import { doubtfulSplits } from "./doubts.ts";
import { licenceConflicts, unknownLicences } from "./licences.ts";
import { quarantines } from "./quarantines.ts";

/** Further problems of a kind are folded away, so that they do not bury the other kinds. */
const OPEN_PROBLEMS = 3;

const TITLE = "Needs attention";

type Kind = { noun: string; tone: "bad" | "warning"; find(contents: Contents): Problem[] };

/** The gravest first. */
const KINDS: Kind[] = [
  { noun: "unknown licence", tone: "bad", find: unknownLicences },
  { noun: "licence conflict", tone: "bad", find: licenceConflicts },
  { noun: "failed check", tone: "bad", find: failedChecks },
  { noun: "quarantine", tone: "warning", find: quarantines },
  { noun: "doubtful chapter split", tone: "warning", find: doubtfulSplits },
];

/** A line for the header, and a section if there is anything to put in it. */
export function attention(contents: Contents): { summary: Block; sections: Section[] } {
  const found = KINDS.map((kind) => ({ ...kind, problems: kind.find(contents) })).filter(
    ({ problems }) => problems.length > 0,
  );
  if (found.length === 0) {
    const clear =
      " No check failed, no record was quarantined, no split is doubtful and every licence is known.";
    return {
      summary: { kind: "paragraph", text: [{ strong: "Nothing needs attention." }, clear] },
      sections: [],
    };
  }
  const tallies = found.map(
    ({ noun, tone, problems, find }): Span => ({
      badge: find === quarantines ? quarantined(contents) : counted(problems.length, noun),
      tone,
    }),
  );
  return {
    summary: {
      kind: "paragraph",
      text: [{ link: TITLE, href: `#${anchorOf(TITLE)}` }, ": ", ...joined(tallies, " · ")],
    },
    sections: [{ title: TITLE, blocks: found.flatMap(blocksOf) }],
  };
}

function quarantined({ manifest }: Contents): string {
  const files = manifest.sources.flatMap(({ files }) => files);
  return counted(
    sumOf(files, (file) => file.records_quarantined ?? 0),
    "quarantined record",
  );
}

function blocksOf({ noun, tone, problems }: Kind & { problems: Problem[] }): Block[] {
  const badge = noun[0].toUpperCase() + noun.slice(1);
  const blocks = problems
    .slice(0, MAX_ROWS)
    .map((problem): Block => ({ kind: "problem", badge, tone, ...problem }));
  if (problems.length <= OPEN_PROBLEMS) return blocks;
  return [
    ...blocks.slice(0, OPEN_PROBLEMS),
    {
      kind: "folded",
      summary: counted(problems.length - OPEN_PROBLEMS, `more ${noun}`),
      blocks: [...blocks.slice(OPEN_PROBLEMS), ...leftOut(problems.length)],
    },
  ];
}
