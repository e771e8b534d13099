// The records of a stored copy, each with the person whom it is about.
import { randomUUID } from "node:crypto";
import { LOG_KIND } from "../../schemas/personal.ts";
import { Failure, problemsOf } from "../errors.ts";
import { BadRecord } from "../io/formats/faults.ts";
import type { Fields } from "../io/formats/fields.ts";
import { readRecords } from "../io/formats/records.ts";
import { idOf, personIdOf } from "../io/formats/values.ts";
import { ChangedBytes } from "../io/store/changed.ts";
import { CheckedStore } from "../io/store/checked.ts";
import { keys } from "../io/store/layout.ts";
import { removeAll } from "../io/store/objects.ts";
import type { Store } from "../io/store/store.ts";
import { inWorkspace } from "../sources/ingest/in-process.ts";
import { blocksOfPart } from "../sources/ingest/parts.ts";
import { splitFile } from "../sources/ingest/split.ts";
import { type PersonFinder, shapeOf } from "../sources/kind.ts";
import { loadKind } from "../sources/kinds.ts";
import type { RawFile } from "../sources/parsed.ts";

const PERSON = "user_id";

/** One that could not be read has its `text` and no `fields`. One without a `user` is that of nobody signed in. */
export type PersonRecord = { line: number; user?: string; fields?: Fields; text?: string };

export type Records = AsyncIterable<PersonRecord[]>;

/** Gives `use` the file's records. If they name no people, as in a novel or a list of books, it gives undefined. */
export async function withRecords<T>(
  store: Store,
  source: string,
  file: RawFile,
  use: (records: Records, oneShape: boolean) => Promise<T>,
): Promise<T | undefined> {
  const loaded = await loadKind(file.kind);
  if (!("shapes" in loaded)) return;
  const kind = loaded;
  // What has to be inflated or decoded stays in the source's folder, where the next erasure finds it.
  const folder = `${keys.home(source)}${keys.scratch}${randomUUID()}/`;
  const checked = new CheckedStore(store, folder).expect(file);
  try {
    const split = await checked.settleOnFailure(() =>
      inWorkspace(checked, folder, (workspace) => splitFile(file, workspace)),
    );
    await checked.settle();
    const all = split.parts.map((part) => ({ part, layout: part.member?.layout ?? split.layout }));
    const parts = all.filter(
      ({ layout }) => layout.columns.includes(PERSON) || shapeOf(kind, layout).needs.includes(PERSON),
    );
    if (parts.length === 0) return;
    checked.expect(split);

    async function* records(): Records {
      for (const { part, layout } of parts) {
        const personOf = shapeOf(kind, layout).mapped?.people(file.settings, layout) ?? byColumn;
        for await (const block of blocksOfPart(checked, part, layout)) {
          const found: PersonRecord[] = [];
          const add = (fields: Fields, where: () => { line: number }): void => {
            found.push({ line: where().line, ...personOf(fields) });
          };
          for (const { refused } of readRecords(block, layout, { add })) {
            const batch = [
              ...found.splice(0),
              ...refused.map(({ at, bytes }) => ({ line: at.line, text: bytes.toString() })),
            ];
            yield batch.sort((a, b) => a.line - b.line);
          }
        }
      }
    }
    return await use(
      records(),
      all.every(({ layout }) => layout.shape === parts[0].layout.shape),
    );
  } finally {
    await removeAll(store, folder);
  }
}

const byColumn: PersonFinder = (fields) => ({ user: idOf(fields[PERSON], PERSON), fields });

/** An id as it was typed, in the form that the records of these copies give. */
export function userNamed(typed: string, copies: { kind: string }[]): string {
  try {
    return (copies.every(({ kind }) => kind === LOG_KIND) ? personIdOf : idOf)(typed, "the user's id");
  } catch (error) {
    throw error instanceof BadRecord ? new Failure("bad_call", error.reason) : error;
  }
}

/** For `.catch`: why a copy cannot be read, if that is what went wrong. */
export function unfitness(error: unknown): string {
  if (error instanceof Failure && (error instanceof ChangedBytes || /^(bad|limit)_/.test(error.code)))
    return problemsOf(error)[0].message;
  throw error;
}
