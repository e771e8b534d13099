// Chooses the records of a JSON document that is not a flat list of them, such as {"data": [...]}.
import { Failure } from "../../errors.ts";
import { BARE_STRING, usualColumns } from "../../io/formats/fields.ts";
import { findLists, linesOfLists } from "../../io/formats/json-lists.ts";
import type { Chunks } from "../../io/store/store.ts";
import type { Shape } from "../kind.ts";

const LISTS_SHOWN = 12;
const NESTED =
  "The records were read from lists inside a JSON document, without the values around those lists. " +
  "Positions count in the lists written one record a line.";

/** A document's records as JSON lines. */
export type Unnested = { text: () => Chunks; notes: string[] };

/** Undefined if no list fits a shape. */
export async function unnest(
  text: () => Chunks,
  shapeWith: (columns: string[]) => Shape | undefined,
): Promise<Unnested | undefined> {
  const lists = [...(await findLists(text))].map(([path, { count, sample }]) => {
    const columns = usualColumns(sample);
    return { path, count, shape: shapeWith(columns), objects: columns.some((name) => name !== BARE_STRING) };
  });
  const records = lists.filter(({ shape, objects }) => shape && objects);
  // Tags are a list of strings too, and two such lists would be two novels.
  const strings = lists.filter(
    ({ path, count, shape }) =>
      count === 1 && shape && (lists.length === 1 || path.endsWith(`"${shape.name}"[]`)),
  );
  const fitting = records.length > 0 || strings.length > 1 ? records : strings;
  const all = new Set(fitting.map(({ path }) => path));
  // A list inside a record is one of its fields.
  const isField = (path: string): boolean => listsAround(path).some((outer) => all.has(outer));
  const chosen = fitting.filter(({ path }) => !isField(path));
  if (chosen.length === 0) return undefined;
  if (chosen.some(({ shape }) => shape !== chosen[0].shape)) {
    throw new Failure("bad_input", "the JSON holds lists of different shapes", {
      details: chosen.slice(0, LISTS_SHOWN).map(({ path, shape }) => `${path} has the shape ${shape?.name}`),
      hint: "Save the lists of each shape as a file of their own.",
    });
  }
  const paths = new Set(chosen.map(({ path }) => path));
  const used = new Set([...paths].flatMap((path) => [path, ...listsAround(path)]));
  const unread = lists.filter(({ path, objects }) => objects && !used.has(path) && !isField(path)).length;
  const notes =
    unread > 0 ? [NESTED, `Lists of objects that fit no shape were not read: ${unread}.`] : [NESTED];
  return { text: () => linesOfLists(text, paths), notes };
}

function listsAround(path: string): string[] {
  return [...path.matchAll(/\[\](?=.)/g)].map(({ index }) => path.slice(0, index + 2));
}
