// A study as spreadsheets. `user_id` joins them to each other and to the event log.
import Papa from "papaparse";
import { Permission } from "../../schemas/personal.ts";
import { hundredths, sumOf } from "../math/numbers.ts";
import type { Reader } from "./database.ts";
import { turnsIn } from "./design/agents.ts";
import { novelOf } from "./design/flow.ts";
import { minutesLeft } from "./design/minutes.ts";
import { novelIdOf } from "./design/passages.ts";
import { passedCheck } from "./design/results.ts";
import type { Shelf } from "./design/shelf.ts";
import type { Desk } from "./desk.ts";

/** A screen that was open for longer was left open. */
const LONGEST_STEP_MS = 600_000;
/** Nobody reads a study in under this share of its time. */
const RUSHED_SHARE = 0.25;

/** The library's own pattern misses a formula with a line break in it. */
export function csvOf(rows: object[]): string {
  return Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r＝＋－＠]/ });
}

const dateOf = (time?: number): string => (time === undefined ? "" : new Date(time).toISOString());

function minutesOf({ steps }: Reader): number {
  const spent = sumOf(steps, ({ shown_at, answered_at = shown_at }) =>
    Math.min(LONGEST_STEP_MS, answered_at - shown_at),
  );
  return hundredths(spent / 60_000);
}

/** One who has not finished is judged on the part that they did, once they have rated. Simulated readers take no time. */
export function rushedAmong({ shelf, closed }: Desk, readers: Reader[], simulated: boolean): Reader[] {
  if (closed || simulated) return [];
  const whole = minutesLeft(shelf);
  return readers.filter((reader) => {
    if (!turnsIn(reader.steps)[0]?.answer) return false;
    const expected = whole - (reader.finished ? 0 : minutesLeft(shelf, reader.steps));
    return minutesOf(reader) < RUSHED_SHARE * expected;
  });
}

export type Standing = ReturnType<typeof standingsOf>[number];

/** A row for each invitation, and then one for each who deleted their data and asked to be paid. */
export function standingsOf(desk: Desk, readers: Reader[], simulated: boolean) {
  const [{ db }, rushed] = [desk, rushedAmong(desk, readers, simulated)];
  const present = readers.map((reader) => {
    const { seat, label = "", participant = "", consent, paused, finished, steps } = reader;
    const [minutes, passed] = [minutesOf(reader), passedCheck(reader)];
    const ratings = turnsIn(steps).filter(({ answer }) => answer?.rating).length;
    const ended = rushed.includes(reader) ? "rushed" : ratings === 0 ? "rated nothing" : "finished";
    return {
      user_id: db.userIdOf(seat),
      label,
      participant,
      status: !consent ? "invited" : finished ? ended : paused ? "paused" : "reading",
      minutes: minutes as number | null,
      ratings: ratings as number | null,
      attention_check: passed === undefined ? "" : passed ? "passed" : "failed",
      began_at: dateOf(steps[0]?.shown_at),
      last_answer_at: dateOf(steps.findLast(({ answer }) => answer)?.answered_at),
    };
  });
  const deleted = db.payees().map(({ label = "", participant = "", finished }) => ({
    user_id: "",
    label,
    participant,
    status: finished ? "deleted after finishing" : "deleted before finishing",
    minutes: null,
    ratings: null,
    attention_check: "",
    began_at: "",
    last_answer_at: "",
  }));
  return [...present, ...deleted];
}

function titleOf({ world }: Shelf, id?: string): string {
  return world.novels.find(({ novel_id }) => id && novel_id === novelIdOf(id))?.title ?? "";
}

function answersOf({ steps, order, seat }: Reader, shelf: Shelf): object[] {
  return steps.flatMap((step) => {
    if (step.kind !== "turn" || !step.answer) return [];
    const { reading, chapter, written, novel_id } = step;
    const { original = "", skip = false, tags, ...answer } = step.answer;
    return {
      part: reading + 1,
      agent: order[reading],
      chapter_id: chapter.chapter_id,
      title: titleOf(
        shelf,
        written === undefined ? chapter.chapter_id : (novel_id ?? novelOf(shelf, seat)?.novel_id),
      ),
      ...answer,
      tags: tags.join(" "),
      original,
      skip,
      written: written ?? "",
      answered_at: dateOf(step.answered_at),
    };
  });
}

function pairsOf({ steps, order }: Reader, shelf: Shelf): object[] {
  return steps.flatMap((step) => {
    if (step.kind !== "pair" || !step.answer) return [];
    const { passages, by } = step;
    const sides = ["a", "b"].flatMap((side, at) => [
      [`passage_${side}`, passages[at] ?? ""],
      [`title_${side}`, titleOf(shelf, passages[at])],
      [`agent_${side}`, by ? order[by[at]] : ""],
    ]);
    const choice = { 0: "a", 1: "b", neither: "neither", skip: "skip" }[step.answer.choice];
    return { ...Object.fromEntries(sides), choice, answered_at: dateOf(step.answered_at) };
  });
}

function entriesOf({ library }: Reader): object[] {
  return library.map(({ rule, keys, mount, ...entry }) => ({
    ...entry,
    keys: keys.join(", "),
    mount: mount.join(" "),
    rule: rule && `${rule.direction} ${rule.axis}`,
  }));
}

function ofEachReader(rowsOf: (reader: Reader, shelf: Shelf) => object[]): (desk: Desk) => object[] {
  return ({ db, shelf }) =>
    db.readers().flatMap((reader) => {
      const user_id = db.userIdOf(reader.seat);
      const permissions = Object.fromEntries(
        Permission.options.map((name) => [name, reader.consent?.[name]]),
      );
      return rowsOf(reader, shelf).map((row) => ({ user_id, ...permissions, ...row }));
    });
}

/** By file name. Only `readers` has labels and participant ids. */
export const SHEETS: Record<string, (desk: Desk, simulated: boolean) => object[]> = {
  readers: (desk, simulated) => standingsOf(desk, desk.db.readers(), simulated),
  answers: ofEachReader(answersOf),
  pairs: ofEachReader(pairsOf),
  library: ofEachReader(entriesOf),
};
