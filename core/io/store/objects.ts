import pLimit from "p-limit";
import type * as z from "zod";
import { Failure, messageOf } from "../../errors.ts";
import { keys } from "./layout.ts";
import { type Chunks, type Entry, isNotFound, type Store } from "./store.ts";

/** Requests that one task keeps open at once. The SDK's socket pool holds 50. */
const PARALLEL_REQUESTS = 32;

type Readable = Pick<Store, "read" | "address">;

export async function collect(chunks: Chunks): Promise<Buffer> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

export async function readJson<T>(store: Readable, key: string, schema: z.ZodType<T>): Promise<T> {
  return parseStored(store, key, (await collect(store.read(key))).toString(), schema);
}

/** `text` is the object at `key`, or a line of it. */
export function parseStored<T>(store: Readable, key: string, text: string, schema: z.ZodType<T>): T {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const issue = (error as Partial<z.ZodError>).issues?.[0];
    const cause = issue ? [issue.path.join("."), issue.message].filter(Boolean).join(": ") : messageOf(error);
    throw new Failure("damaged", `${store.address(key)} is damaged (${cause})`, {
      hint: key.startsWith(keys.runs) ? "Delete that run's folder; no result is lost with it." : undefined,
    });
  }
}

export async function findJson<T>(
  store: Readable,
  key: string,
  schema: z.ZodType<T>,
): Promise<T | undefined> {
  try {
    return await readJson(store, key, schema);
  } catch (error) {
    if (isNotFound(error)) return undefined;
    throw error;
  }
}

/** For `.catch`: what a power cut left empty counts as missing. */
export function unlessDamaged(error: unknown): undefined {
  if (!(error instanceof Failure && error.code === "damaged")) throw error;
}

export function writeJson(
  store: Store,
  key: string,
  value: unknown,
  options?: { once?: boolean },
): Promise<boolean> {
  return store.write(key, `${JSON.stringify(value)}\n`, options);
}

export async function listAll(store: Store, prefix: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const entry of store.list(prefix)) entries.push(entry);
  return entries;
}

/** Maps items through calls to a store, a bounded number at once, and keeps their order. */
export async function inParallel<T, U>(
  items: readonly T[],
  work: (item: T, index: number) => Promise<U>,
  concurrency = PARALLEL_REQUESTS,
): Promise<U[]> {
  const limit = pLimit(concurrency);
  try {
    return await limit.map(items, work);
  } finally {
    limit.clearQueue();
  }
}

/** The lines, without their "\n", of UTF-8 that we wrote ourselves. Other people's files need ../formats. */
export async function* linesOf(chunks: Chunks): AsyncGenerator<string> {
  let held: Buffer[] = [];
  for await (const chunk of chunks) {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    let start = 0;
    for (let end = bytes.indexOf(10); end !== -1; end = bytes.indexOf(10, start)) {
      const tail = bytes.subarray(start, end);
      yield (held.length > 0 ? Buffer.concat([...held, tail]) : tail).toString();
      held = [];
      start = end + 1;
    }
    if (start < bytes.length) held.push(bytes.subarray(start));
  }
  if (held.length > 0) yield Buffer.concat(held).toString();
}

/** The values of JSON lines that we wrote ourselves, and so trust. */
export async function* valuesOf<T>(chunks: Chunks): AsyncGenerator<T> {
  for await (const line of linesOf(chunks)) yield JSON.parse(line) as T;
}

export async function* jsonLines(values: Iterable<unknown>): AsyncGenerator<Uint8Array> {
  for (const value of values) yield Buffer.from(`${JSON.stringify(value)}\n`);
}

/** Undefined for text that is not JSON of that schema. */
export function parsedAs<T>(schema: z.ZodType<T>, json: string): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** Removes every object under a prefix that `spare` does not accept. */
export async function removeAll(
  store: Store,
  prefix: string,
  spare?: (key: string) => boolean,
): Promise<void> {
  const doomed = (await listAll(store, prefix)).filter(({ key }) => !spare?.(key));
  await inParallel(doomed, ({ key }) => store.remove(key));
}
