import { sha256 } from "../../digest.ts";
import { BadRecord } from "../../io/formats/faults.ts";
import type { Fields } from "../../io/formats/fields.ts";
import { MIB } from "../../io/formats/limits.ts";
import { listOf } from "../../io/formats/python-list.ts";
import { isMissing, smallNumberOf, textOf } from "../../io/formats/values.ts";
import { valuesOf } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import type { Workspace } from "../../io/store/workspace.ts";
import { sumOf } from "../../math/numbers.ts";
import type { MergedSource, MergeFile, RecordKind, Shape, TableRow } from "../kind.ts";
import { joinPartials } from "../kind.ts";
import type { MergeResult, ParseInput } from "../parsed.ts";
import { type Entry, joinName, type Listing, RATING_UNITS, type TropeKind, tidyName } from "./entries.ts";
import { Tropes } from "./tropes.ts";

/** Pairs of tropes are counted, so their number must be bounded. Real novels have under 200. */
const MAX_TROPES = 1000;
const MAX_NAME_LENGTH = 200;

/** Makes a shape's `open` from the entry that each record gives. */
function entries(entryOf: (fields: Fields, input: ParseInput) => Entry): Shape["open"] {
  return (input, workspace) => {
    const lines: string[] = [];
    return {
      add: (fields) => void lines.push(`${JSON.stringify(entryOf(fields, input))}\n`),
      finish: async () => ({ partial: await workspace.save("entries.jsonl", lines.join("")) }),
    };
  };
}

/** The two vocabularies differ only in what they call the definition. */
function vocabulary(name: string, kind: TropeKind, column: string): Shape {
  return {
    name,
    needs: ["name"],
    fits: (columns) => columns.includes(column),
    open: entries((fields) => {
      const term = checkedName(tidyName(textOf(fields.name, "name")), "name");
      if (term === "") throw new BadRecord("name is missing");
      const definition = fields[column] ?? fields.definition ?? fields.description ?? fields.title;
      return { kind, name: term, definition: textOf(definition, column).trim() };
    }),
  };
}

const novelList: Shape = { name: "novel_list", needs: ["genres", "tags"], open: entries(listingOf) };

function listingOf(fields: Fields, { file }: ParseInput): Listing {
  const identity = ["id", "name"].map((column) => joinName(textOf(fields[column], column)));
  if ("name" in fields && !identity.some(Boolean)) throw new BadRecord("the novel has no name or id");
  return {
    list: file.sha256,
    novel: identity.some(Boolean) ? sha256(identity.join("\n")).slice(0, 24) : "",
    rating: ratingOf(fields.rating),
    tag: tropesOf(fields.tags, "tags"),
    genre: tropesOf(fields.genres, "genres"),
  };
}

function ratingOf(value: unknown): number {
  const rating = isMissing(value) ? 0 : smallNumberOf(value);
  if (rating >= 0 && rating <= 5) return Math.round(rating * RATING_UNITS);
  throw new BadRecord("rating is not a number from 0 to 5");
}

function tropesOf(value: unknown, column: string): string[] {
  const names = new Set(
    listOf(value, column).map((name) => checkedName(joinName(name), `an item of ${column}`)),
  );
  names.delete("");
  if (names.size > MAX_TROPES) throw new BadRecord(`${column} has over ${MAX_TROPES} items`);
  return [...names];
}

function checkedName(name: string, what: string): string {
  if (name.length > MAX_NAME_LENGTH) throw new BadRecord(`${what} has over ${MAX_NAME_LENGTH} characters`);
  return name;
}

/** Vocabularies and lists join across sources, after the licence gate, so here they are only put in order. */
function merge(files: MergeFile[], workspace: Workspace): Promise<MergeResult> {
  const size = ({ partials }: MergeFile): number => sumOf(partials, ({ bytes }) => bytes);
  // The first list that has a novel speaks for it, and a later release of a list is the longer one.
  const longestFirst = files.toSorted((a, b) => size(b) - size(a));
  return joinPartials(longestFirst, workspace);
}

async function* rows(sources: MergedSource[], store: Store): AsyncGenerator<TableRow> {
  const tropes = new Tropes();
  for (const source of sources) {
    for await (const entry of valuesOf<Entry>(store.read(source.merged.key))) tropes.add(entry, source);
  }
  for (const row of tropes.priors()) yield { table: "trope_priors", split: "train", row };
}

export default {
  yields: ["trope_priors"],
  defines: true,
  bytesASecond: 5e6,
  shapes: [novelList, vocabulary("tags", "tag", "title"), vocabulary("genres", "genre", "description")],
  partBytes: 16 * MIB,
  partials: { merge, rows },
} satisfies RecordKind;
