// What the simulator was given.
import { Origin, type Parameter } from "../../../schemas/calibration.ts";
import type { Contents } from "../contents.ts";
import { type Block, paragraph, type Section, table } from "../model.ts";
import { counted, percent } from "../numbers.ts";

const ORIGINS: Record<Origin, string> = {
  fitted: "Fitted in this build",
  literature: "From the literature",
  assumed: "Assumed",
};

export function originsSentence({ calibration: { parameters } }: Contents): string {
  const of = (origin: Origin): number => parameters.filter((entry) => entry.origin === origin).length;
  return (
    `Of the reader model's ${parameters.length} parameters, ${of("fitted")} were fitted in this build, ` +
    `${of("literature")} come from the literature and ${of("assumed")} are assumed.`
  );
}

export function calibrationSection(contents: Contents): Section {
  const { parameters, prototypes, sample_readers, pilot_readers } = contents.calibration;
  const kinds = prototypes.map(({ name, share, origin, tropes }) => [
    name,
    percent(share),
    origin,
    tropes.join(", "),
  ]);
  return {
    title: "Calibration",
    blocks: [
      paragraph(
        `${originsSentence(contents)} The calibration sample had ${counted(sample_readers ?? pilot_readers ?? 0, "reader")}.`,
      ),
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
