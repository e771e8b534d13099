// A record of small numbers for each of very many ids. A Map takes ten times the memory, and ends at 2^24 entries.
import { createHash, hash, randomBytes } from "node:crypto";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

/** Unknown to whoever wrote the ids, so that no two can be made to collide. Threads inherit it. */
const SALT = (getEnvironmentData("id salt") as string | undefined) ?? randomBytes(16).toString("hex");
setEnvironmentData("id salt", SALT);

/** Each grows by itself, so that the table is never held twice. */
const SHARDS = 256;
const KEY_WORDS = 2;
const FIRST_SLOTS = 8;
const MAX_LOAD = 0.8;
const GROWTH = 1.5;

/** Open addressing. A slot's first word is never 0 once it is taken. */
type Shard = { words: Uint32Array; taken: number };

/** An `IdTable` as it is sent to another thread, which reads the same memory. */
export type SharedIds<Field extends string> = { fields: Field[]; shards: Shard[] };

/** A row asks for the same id several times running. */
let last = { text: "", digest: hash("sha256", SALT, "buffer") };

function digestOf(text: string): Buffer {
  if (text !== last.text) last = { text, digest: hash("sha256", SALT + text, "buffer") };
  return last.digest;
}

/** Keeps 71 bits of each id's hash: among 100 million ids, two are confused in one run of 500,000. */
export class IdTable<Field extends string = never> {
  readonly #fields: Field[];
  readonly #width: number;
  readonly #shards: Shard[] = [];

  /** Each field holds a whole number below 2^32. */
  constructor(...fields: Field[]) {
    this.#fields = fields;
    this.#width = KEY_WORDS + fields.length;
  }

  static from<Field extends string>({ fields, shards }: SharedIds<Field>): IdTable<Field> {
    const table = new IdTable(...fields);
    Object.assign(table.#shards, shards);
    return table;
  }

  /** No thread may add to the table while another reads it. */
  share(): SharedIds<Field> {
    for (const shard of this.#shards) {
      if (!shard || shard.words.buffer instanceof SharedArrayBuffer) continue;
      const words = new Uint32Array(new SharedArrayBuffer(shard.words.byteLength));
      words.set(shard.words);
      shard.words = words;
    }
    return { fields: this.#fields, shards: this.#shards };
  }

  get(id: string): Record<Field, number> | undefined {
    const { shard, at } = this.#find(id);
    if (shard.words[at] === 0) return undefined;
    const record = {} as Record<Field, number>;
    for (const [i, field] of this.#fields.entries()) record[field] = shard.words[at + KEY_WORDS + i];
    return record;
  }

  /** False if the id came before. It then keeps its first record. */
  add(id: string, record: Record<Field, number>): boolean {
    const { shard, at, key } = this.#find(id);
    if (shard.words[at] !== 0) return false;
    shard.words.set([...key, ...this.#fields.map((field) => record[field])], at);
    if (++shard.taken * this.#width > shard.words.length * MAX_LOAD) this.#grow(shard);
    return true;
  }

  #find(id: string): { shard: Shard; at: number; key: number[] } {
    const digest = digestOf(id);
    const key = [(digest.readUInt32LE(0) | 1) >>> 0, digest.readUInt32LE(4)];
    const index = digest[8] % SHARDS;
    this.#shards[index] ??= { words: new Uint32Array(FIRST_SLOTS * this.#width), taken: 0 };
    const shard = this.#shards[index];
    return { shard, at: this.#slot(shard.words, key[0], key[1]), key };
  }

  /** Where the key is, or would go. */
  #slot(words: Uint32Array, first: number, second: number): number {
    let at = (second % (words.length / this.#width)) * this.#width;
    while (words[at] !== 0 && (words[at] !== first || words[at + 1] !== second))
      at = (at + this.#width) % words.length;
    return at;
  }

  #grow(shard: Shard): void {
    const [old, width] = [shard.words, this.#width];
    shard.words = new Uint32Array(Math.ceil((old.length / width) * GROWTH) * width);
    for (let from = 0; from < old.length; from += width) {
      if (old[from] === 0) continue;
      const to = this.#slot(shard.words, old[from], old[from + 1]);
      for (let i = 0; i < width; i++) shard.words[to + i] = old[from + i];
    }
  }
}

/** Stands for a text in a record, within this process. Two texts share one with a chance of 1 in 4 billion. */
export function fingerprint(text: string): number {
  return hash("sha256", SALT + text, "buffer").readUInt32LE(0);
}

/** The same for values of one strict schema, whose keys need no hashing. Writing them as JSON takes four times as long. */
export function fingerprintOfParsed(value: unknown): number {
  const numbers: number[] = [];
  let text = SALT;
  const add = (one: unknown): void => {
    if (typeof one === "number") numbers.push(one + 0);
    else if (typeof one === "string") {
      numbers.push(one.length);
      text += one;
    } else if (typeof one === "boolean") numbers.push(Number(one));
    else if (one === null || one === undefined) numbers.push(Number.NaN);
    else if (Array.isArray(one)) {
      numbers.push(one.length);
      for (const item of one) add(item);
    } else for (const key in one as object) add((one as Record<string, unknown>)[key]);
  };
  add(value);
  return createHash("sha256")
    .update(text, "utf16le")
    .update(new Float64Array(numbers))
    .digest()
    .readUInt32LE(0);
}
