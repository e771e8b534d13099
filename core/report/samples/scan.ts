// Bounded reads of a release's own tables: no document needs more than the heads of a few files.
import type { PublicManifest, TableFile } from "../../../schemas/release.ts";
import { linesOf } from "../../io/store/objects.ts";
import type { Chunks } from "../../io/store/store.ts";
import { gunzipped } from "../../io/table-reader.ts";

export type Tables = { manifest: PublicManifest; read(path: string): Chunks };

/** A search gives up after this many characters of one file. Most files are far smaller. */
const SEARCH_LIMIT = 64_000_000;

export function filesOf({ manifest }: Tables, table: string): TableFile[] {
  return manifest.files.filter((file) => file.table === table);
}

/** The file of another table that the same task wrote: it has the same split and number. */
export function siblingOf(tables: Tables, { path, table }: TableFile, other: string): TableFile | undefined {
  const sibling = path.replace(`/${table}/`, `/${other}/`);
  return tables.manifest.files.find((file) => file.path === sibling);
}

async function* firstLines(tables: Tables, file: TableFile, characters: number): AsyncGenerator<string> {
  let left = characters;
  for await (const line of linesOf(gunzipped(tables.read(file.path)))) {
    yield line;
    left -= line.length;
    if (left <= 0) return;
  }
}

export async function headOf<Row>(tables: Tables, file: TableFile, characters: number): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const line of firstLines(tables, file, characters)) rows.push(JSON.parse(line));
  return rows;
}

export type Search<Row> = {
  field: keyof Row & string;
  ids: string[];
  /** Of each id's rows, no more are taken once they hold this many characters. */
  characters: number;
};

/** The rows whose `field` is one of `ids`. Those of one id lie together, so it stops after the last id's. */
export async function findRows<Row>(tables: Tables, file: TableFile, search: Search<Row>): Promise<Row[]> {
  // Quotes within a JSON string are escaped, so a novel's text cannot imitate this.
  const marks = search.ids.map((id) => `"${search.field}":${JSON.stringify(id)}`);
  const taken = new Map<string, number>();
  const rows: Row[] = [];
  for await (const line of firstLines(tables, file, SEARCH_LIMIT)) {
    const mark = marks.find((mark) => line.includes(mark));
    if (mark === undefined) {
      if (taken.size === marks.length) break;
      continue;
    }
    const characters = taken.get(mark) ?? 0;
    if (characters < search.characters) rows.push(JSON.parse(line));
    taken.set(mark, characters + line.length);
  }
  return rows;
}
