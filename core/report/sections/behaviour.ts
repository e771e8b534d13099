// The figures of quality.json's summary.
import type { Calibration } from "../../../schemas/calibration.ts";
import type { QualitySummary } from "../../../schemas/quality.ts";
import type { Contents } from "../contents.ts";
import { type Figure, paragraph, prose, type Section, table } from "../model.ts";
import { count, counted, percent } from "../numbers.ts";
import { verdict } from "../verdict.ts";

/** The table beside the retention curve gives about this many of its turns. */
const RETENTION_ROWS = 10;

export function behaviourSection({ quality: { summary }, calibration }: Contents): Section {
  return {
    title: "Readers",
    blocks: [
      ...verdict(
        "These charts show what the simulator was set to do, and are no evidence that people read so.",
        [],
      ),
      paragraph(
        `They are of ${counted(summary.readers, "simulated reader")} and ${counted(summary.turns, "turn")}.`,
      ),
      {
        kind: "figures",
        figures: [ratings(summary, calibration), retention(summary), dwell(summary), labels(summary)],
      },
    ],
  };
}

function ratings({ ratings }: QualitySummary, { parameters }: Calibration): Figure {
  const source = parameters.find(({ name }) => name.startsWith("rating_share"))?.source;
  const origin = source
    ? `The target is the histogram of the ratings in ${source}.`
    : "No source gave enough ratings, so the target is an assumed histogram.";
  return {
    title: "Ratings",
    caption: `${origin} The simulator is fitted to it, so a match does not validate the readers.`,
    chart: { kind: "ratings", bars: ratings },
    table: table(
      [">Stars", ">Ratings", ">Simulated", ">Target"],
      ratings.map((bar) => [
        String(bar.stars),
        count(bar.count),
        percent(bar.simulated),
        percent(bar.target),
      ]),
    ),
  };
}

function retention({ retention }: QualitySummary): Figure {
  const step = Math.ceil(retention.length / RETENTION_ROWS);
  const shown = retention.filter(({ turn }) => turn <= 2 || turn % step === 0 || turn === retention.length);
  return {
    title: "Retention",
    caption: "The chance that a reader has not left before a turn. Finishing a novel is not leaving.",
    chart: { kind: "retention", points: retention },
    table: table(
      [">Turn", ">Readers", ">Retained"],
      shown.map(({ turn, readers, retained }) => [String(turn), count(readers), percent(retained)]),
    ),
  };
}

function dwell({ dwell, turns }: QualitySummary): Figure {
  const bars = dwell.map(({ from_sec, to_sec, count }) => ({
    label: to_sec === null ? `${duration(from_sec)} or more` : `${duration(from_sec)} to ${duration(to_sec)}`,
    count,
    share: count / Math.max(turns, 1),
  }));
  return {
    title: "Dwell time",
    caption: "Time with a chapter open, as a share of turns. It includes skims and idle readers.",
    chart: { kind: "shares", bars },
    table: table(
      ["Dwell", ">Turns", ">Share"],
      bars.map((bar) => [bar.label, count(bar.count), percent(bar.share)]),
    ),
  };
}

function duration(seconds: number): string {
  return seconds > 0 && seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

function labels({ labels }: QualitySummary): Figure {
  return {
    title: "Labels",
    caption: prose(
      "Examples by the component of their first gold update. They are a stratified sample of turns: " +
        "use `weight` to recover the natural mix.",
    ),
    chart: { kind: "shares", bars: labels.map(({ name, share }) => ({ label: name, share })) },
    table: table(
      ["Label", ">Examples", ">Share"],
      labels.map((label) => [label.name, count(label.count), percent(label.share)]),
    ),
  };
}
