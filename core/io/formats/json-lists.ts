// Reads the lists inside a JSON document of any size. Import it lazily: flat files never need stream-json.
import { getManyValues, none } from "stream-chain/core";
import { jsonParser, type Token } from "stream-json/core/parser.js";
import { stringer } from "stream-json/core/stringer.js";
import { jsonVerifier, type VerifierError } from "stream-json/core/utils/verifier.js";
import { Failure } from "../../errors.ts";
import type { Chunks } from "../store/store.ts";
import { evenChunks } from "./chunks.ts";
import { toUtf8, UTF8 } from "./encodings.ts";
import { BARE_STRING, columnName } from "./fields.ts";
import { MAX_NESTING, MAX_RECORD_BYTES, SAMPLE_RECORDS } from "./limits.ts";

const SYNTAX = { jsonStreaming: true, maxDepth: MAX_NESTING };
const CHUNK_BYTES = 1 << 16;

/** Bounds the memory that a document takes whose keys are ids, and whose every path is therefore new. */
const MAX_SAMPLED_NAMES = 500_000;

/** How many lists lie at one path, such as `$."shelves"[]."books"[]`, and the columns of their first records. */
export type Lists = { count: number; sample: string[][] };

export async function findLists(text: () => Chunks): Promise<Map<string, Lists>> {
  const found = new Map<string, Lists>();
  let names = 0;
  const walker = walk(text, (token, within, own) => {
    if (token.name === "startArray") {
      const lists = found.get(own) ?? { count: 0, sample: [] };
      if (lists.count++ === 0) found.set(own, lists);
    }
    const isKey = token.name === "keyValue";
    if (!isKey && token.name !== "startObject" && token.name !== "stringValue") return;
    const sample = found.get(isKey ? within.slice(0, -1) : within)?.sample;
    if (!sample || sample.length >= SAMPLE_RECORDS) return;
    if (isKey) sample.at(-1)?.push(columnName(token.value));
    else sample.push(token.name === "stringValue" ? [BARE_STRING] : []);
    names++;
  });
  for await (const _ of walker) {
    if (names + found.size <= MAX_SAMPLED_NAMES) continue;
    throw new Failure("limit_exceeded", "the JSON has too many different keys to search for its records", {
      hint: "Save the records as one array, or as JSON lines.",
    });
  }
  return found;
}

/** The elements of the lists at `paths`, one on each line. Numbers stay as written, so no id is rounded. */
export async function* linesOfLists(text: () => Chunks, paths: Set<string>): AsyncGenerator<Buffer> {
  const write = stringer({ useValues: true }) as (token: Token) => string;
  let [lines, inElement] = ["", false];
  const walker = walk(text, (token, within) => {
    const atEdge = paths.has(within);
    if (atEdge) inElement = token.name.startsWith("start");
    if (atEdge || inElement) lines += inElement ? write(token) : `${write(token)}\n`;
  });
  for await (const _ of walker) {
    yield Buffer.from(lines);
    lines = "";
  }
}

/** Shows `visit` each token, the path that it lies within, and the path that it opens. Pauses after each chunk. */
async function* walk(
  text: () => Chunks,
  visit: (token: Token, within: string, own: string) => void,
): AsyncGenerator<void> {
  const parse = jsonParser({ ...SYNTAX, streamValues: false, maxPackedLength: MAX_RECORD_BYTES });
  const open = ["$"];
  let key = "";
  for await (const piece of piecesOf(text())) {
    let tokens: ReturnType<typeof parse>;
    try {
      tokens = parse(piece);
    } catch (error) {
      throw await located(error as Error, text());
    }
    for (const token of tokens === none ? [] : getManyValues(tokens)) {
      if (token.name === "endObject" || token.name === "endArray") open.pop();
      const within = open[open.length - 1];
      if (token.name === "keyValue") key = token.value;
      if (token.name === "startObject" || token.name === "startArray") {
        const name = within.endsWith(".") ? JSON.stringify(key) : "";
        open.push(within + name + (token.name === "startArray" ? "[]" : "."));
      }
      visit(token, within, open[open.length - 1]);
    }
    yield;
  }
}

async function* piecesOf(text: Chunks): AsyncGenerator<string> {
  for await (const bytes of toUtf8(evenChunks(text, CHUNK_BYTES), UTF8)) yield bytes.toString();
  // This ends the input, though the types of stream-json allow only strings.
  yield none as never;
}

/** The parser does not count lines, and the verifier does. */
async function located(error: Error, text: Chunks): Promise<Failure> {
  const verify = jsonVerifier(SYNTAX);
  try {
    for await (const piece of piecesOf(text)) verify(piece);
  } catch (again) {
    const { line, pos } = again as VerifierError;
    if (line === undefined) throw again;
    const deep = again instanceof RangeError;
    const what = deep ? `nested over ${MAX_NESTING} deep` : "broken or cut short";
    return new Failure(
      deep ? "limit_exceeded" : "bad_input",
      `the JSON is ${what} at line ${line}, column ${pos}`,
      {
        line,
        hint: "Mend the file there, or get a whole copy. A nested document must be strict JSON, without NaN.",
      },
    );
  }
  return new Failure("limit_exceeded", `the JSON has a value that is too long (${error.message})`);
}
