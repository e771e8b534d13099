// What a section found, made from its figures: one plain sentence, and what fails beside what holds.
import type { Estimate } from "../../schemas/leaderboard.ts";
import { type Block, prose, type Span, type Tone } from "./model.ts";

const MARKS = {
  fails: { badge: "No", tone: "bad" },
  holds: { badge: "Yes", tone: "good" },
  unsettled: { badge: "Not settled", tone: "plain" },
  fitted: { badge: "Fitted to match", tone: "plain" },
} satisfies Record<string, { badge: string; tone: Tone }>;

export type Mark = keyof typeof MARKS;

/** The wording is a question, and then the figures that answer it. It is our own, with `backticks` around code. */
export type Finding = [Mark, string];

export function verdict(lead: string, findings: Finding[]): Block[] {
  const order = Object.keys(MARKS);
  const items = findings
    .toSorted(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .map(([mark, wording]): Span[] => {
      const answer = wording.indexOf("?") + 1;
      return [...prose(wording.slice(0, answer)), " ", MARKS[mark], ".", ...prose(wording.slice(answer))];
    });
  return [
    { kind: "paragraph", text: { strong: lead } },
    ...(items.length > 0 ? [{ kind: "list", items } as const] : []),
  ];
}

/** Of a claim that a figure is above zero. */
export function markOf({ interval }: Pick<Estimate, "interval">): Mark {
  if (!interval) return "unsettled";
  return interval[0] > 0 ? "holds" : interval[1] < 0 ? "fails" : "unsettled";
}

/** "a", "a and b", "a, b and c". */
export function listed(names: string[]): string {
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}
