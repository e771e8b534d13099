// Which few novels and trajectories stand for a release in its sample files and its viewer.
import type { NovelRow } from "../../../schemas/novels.ts";
import type { TableFile } from "../../../schemas/release.ts";
import type { Trajectory } from "../../../schemas/trajectories.ts";

/** A row, and the file that it is in. */
export type Found<Row> = { row: Row; file: TableFile };
export type ChosenReading = { novel: Found<NovelRow>; trajectory: Found<Trajectory> };

const MIN_NOVELS = 3;
const READINGS_A_NOVEL = 4;
/** Words or Chinese characters. A novel within this keeps the sample file small. */
const SHORT_NOVEL = 150_000;

/** The samples show each kind of novel that a release has. */
export function kindOf({ language, has_text }: NovelRow): string {
  return `${has_text ? "text" : "withheld"} ${language}`;
}

/** The best readings of the best novel of each kind, and of further novels if that makes too few. */
export function chooseReadings(readings: ChosenReading[]): ChosenReading[] {
  const ranked = readings.toSorted(compareReadings);
  const novels = [...new Set(ranked.map(({ novel }) => novel.row))];
  const firstOfKind = [...new Set(novels.map(kindOf))]
    .sort()
    .flatMap((kind) => novels.find((novel) => kindOf(novel) === kind) ?? []);
  return [...new Set([...firstOfKind, ...novels])]
    .slice(0, Math.max(MIN_NOVELS, firstOfKind.length))
    .flatMap((row) => ranked.filter(({ novel }) => novel.row === row).slice(0, READINGS_A_NOVEL));
}

function compareReadings(a: ChosenReading, b: ChosenReading): number {
  return (
    Number(b.novel.row.complete) - Number(a.novel.row.complete) ||
    Number(isShort(b)) - Number(isShort(a)) ||
    varietyOf(b) - varietyOf(a)
  );
}

/** A novel's row does not give its length, so it is estimated from the chapters that were read. */
function isShort({ novel, trajectory }: ChosenReading): boolean {
  const { events } = trajectory.row;
  const read = events.reduce((sum, { length }) => sum + length, 0);
  return read * novel.row.chapter_count <= SHORT_NOVEL * events.length;
}

function varietyOf({ trajectory }: ChosenReading): number {
  const updates = trajectory.row.events.flatMap((event) => event.gold_agent_state_update);
  return new Set(updates.map(({ target, operation }) => `${target} ${operation}`)).size;
}
