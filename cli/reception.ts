// What `read` prints for a person: how many readers each chapter keeps, and why the rest leave.
import { sumOf } from "../core/math/numbers.ts";
import { counted } from "../core/report/numbers.ts";
import type { ChapterReception, LeavingReason, Reception } from "../schemas/read.ts";
import { columns } from "./output.ts";

const BAR = 24;
/** A longer novel has several chapters to a row. */
const MOST_ROWS = 40;
const LOSSES_SHOWN = 3;
/** Of the readers who come to a chapter. A smaller loss is given no reason in the picture. */
const NOTABLE_LOSS = 0.015;
const TITLE_LENGTH = 60;

const REASONS: Partial<Record<LeavingReason, string>> = {
  no_complaint: "no complaint",
  garbled: "not readable as language",
  padded: "repeats its own words",
  disjointed: "paragraphs do not belong together",
  disconnected: "does not follow the last chapter",
  confusing: "lost track of who is who",
  repetitive: "more of the same",
  thread_dropped: "a cliffhanger went unanswered",
  pacing_slow: "too slow",
  pacing_rushed: "too rushed",
  lead_passive: "the lead is passive",
  lead_overbearing: "the lead is overbearing",
  women_sidelined: "women do too little",
  women_overplayed: "too much about the women",
  lore_thin: "too little lore",
  lore_heavy: "too much lore",
  cast_stale: "the same people again",
  cast_jumps: "too many new people",
  tension_flat: "too little tension",
  tension_stressful: "too tense",
  dialogue_scarce: "too little dialogue",
  dialogue_endless: "too much dialogue",
  mood_bleak: "too bleak",
  mood_saccharine: "too sweet",
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function describeReception(reception: Reception): string[] {
  const { title, readers, mean_rating, finished, chapters, skipped, prototypes } = reception;
  const kinds = Object.entries(prototypes).sort(([, a], [, b]) => b.mean_rating - a.mean_rating);
  return [
    `${title}: ${mean_rating.toFixed(2)} stars from ${counted(readers, "simulated reader")}, of whom ${percent(finished)} finish.`,
    ...skipped.map((chapter) => `Not read, as it is no part of the story: ${nameOf(chapter)}`),
    "",
    ...picture(chapters),
    "",
    "Where most leave",
    ...chapters
      .toSorted((a, b) => lossIn([b]) - lossIn([a]))
      .slice(0, LOSSES_SHOWN)
      .flatMap(describeLoss),
    "",
    ...columns([
      ["Kind of reader", "Readers", "Stars"],
      ...kinds.map(([name, kind]) => [name, kind.readers, kind.mean_rating.toFixed(2)]),
    ]),
  ];
}

/** In a bar, █ is those who go on and ░ those who leave there. */
function picture(chapters: ChapterReception[]): string[] {
  const size = Math.ceil(chapters.length / MOST_ROWS);
  const rows = Array.from({ length: Math.ceil(chapters.length / size) }, (_, row) => {
    const some = chapters.slice(row * size, (row + 1) * size);
    const [came, last] = [chapters[row * size - 1]?.still_reading ?? 1, some[some.length - 1]];
    const bar = "█".repeat(Math.round(BAR * last.still_reading)).padEnd(Math.round(BAR * came), "░");
    const isNotable = lossIn(some) > NOTABLE_LOSS * some.length * came;
    return [
      some.length > 1 ? `${some[0].index}-${last.index}` : last.index,
      (sumOf(some, ({ mean_rating }) => mean_rating) / some.length).toFixed(1),
      `${bar.padEnd(BAR)} ${percent(last.still_reading).padStart(4)}`,
      isNotable ? (reasonsIn(some)[0]?.words ?? "") : "",
    ];
  });
  return columns([["Chapter", "Stars", "Still reading", "Why they leave"], ...rows]);
}

function describeLoss(chapter: ChapterReception): string[] {
  const loss = lossIn([chapter]);
  if (loss === 0) return [];
  const reasons = reasonsIn([chapter])
    .slice(0, LOSSES_SHOWN)
    .filter(({ share }) => share >= loss / 20)
    .map(({ words, share }) => `${words} (${percent(share / loss)})`);
  return [
    `  ${(100 * loss).toFixed(1)}% after ${nameOf(chapter)}`,
    `    ${reasons.join("; ")}`,
    ...chapter.comments.slice(0, 2).map((comment) => `    "${comment}"`),
  ];
}

function lossIn(chapters: ChapterReception[]): number {
  return sumOf(reasonsIn(chapters), ({ share }) => share);
}

function reasonsIn(chapters: ChapterReception[]): { words: string; share: number }[] {
  return Object.entries(REASONS)
    .map(([reason, words]) => ({
      words,
      share: sumOf(chapters, ({ left }) => left[reason as LeavingReason] ?? 0),
    }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
}

function nameOf({ index, title }: { index: number; title: string }): string {
  return title ? `${index}, "${[...title].slice(0, TITLE_LENGTH).join("")}"` : `chapter ${index}`;
}
