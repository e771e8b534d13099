// A file's bytes as text: inflated, in UTF-8, with line feeds.
import type { FileSettings } from "../../../schemas/file-settings.ts";
import { Failure } from "../../errors.ts";
import type { Block } from "../../io/formats/blocks.ts";
import { headOf, withoutPadding } from "../../io/formats/chunks.ts";
import { EncodingInDoubt, guessEncoding, whileUtf8 } from "../../io/formats/encoding-guess.ts";
import { NOVEL_ENCODING_HINT, statedEncoding, toUtf8, UTF8 } from "../../io/formats/encodings.ts";
import { inflate, isGzip } from "../../io/formats/gzip.ts";
import { MIB } from "../../io/formats/limits.ts";
import { assertNoKnownMistake, assertText } from "../../io/formats/not-data.ts";
import { advance, CR, describePosition, LF, withLineFeeds } from "../../io/formats/positions.ts";
import { decodeUtf8, firstInvalidByte } from "../../io/formats/utf8.ts";
import type { Chunks, Range } from "../../io/store/store.ts";

const HEAD_BYTES = MIB;

/** `prose` is a novel's text and not records: it may be padded, and the settings may let it be damaged. */
export type Encoded = { read(range?: Range): Chunks; bytes: number; settings: FileSettings; prose: boolean };

export type Decoded = {
  text(): Chunks;
  head: Buffer;
  /** Whether a position in the text is the same in the file. */
  unchanged: boolean;
  found: { gzip: boolean; encoding: string; notes: string[] };
};

/** `use` is called a second time if the file turns out not to be UTF-8 while it reads. */
export async function withText<T>(file: Encoded, use: (decoded: Decoded) => Promise<T>): Promise<T> {
  const rawHead = await headOf(file.read(), HEAD_BYTES);
  const gzip = isGzip(rawHead);
  const bytes = gzip ? (): Chunks => inflate(file.read, file.bytes) : (): Chunks => file.read();
  const head = gzip ? await headOf(bytes(), HEAD_BYTES) : rawHead;
  assertNoKnownMistake(head);
  const readAs = async (encoding: string, from: () => Chunks, notes: string[] = []): Promise<T> =>
    use(await decode(file, from, { gzip, encoding, notes }));

  const stated = statedEncoding(head, file.settings.encoding);
  if (stated) return readAs(stated, bytes);
  // The first byte beyond ASCII may be the file's last, so UTF-8 is tried rather than the file read twice.
  return readAs(UTF8, () => whileUtf8(bytes())).catch(async (error: unknown) => {
    if (!(error instanceof EncodingInDoubt)) throw error;
    const { encoding, notes } = await guessEncoding(bytes());
    return readAs(encoding, bytes, notes);
  });
}

async function decode(
  { settings, prose }: Encoded,
  bytes: () => Chunks,
  found: Decoded["found"],
): Promise<Decoded> {
  const { encoding, gzip } = found;
  const lenient = prose && settings.damaged_characters === "replace";
  const utf8 = encoding === UTF8 ? bytes : (): Chunks => toUtf8(bytes(), encoding, { lenient, prose });
  const decoded = prose ? (): Chunks => withoutPadding(utf8()) : utf8;
  const decodedHead = await headOf(decoded(), HEAD_BYTES);
  if (encoding !== UTF8) assertNoKnownMistake(decodedHead);
  assertText(decodedHead);
  const classicMac = decodedHead.includes(CR) && !decodedHead.includes(LF);
  const text = classicMac ? (): Chunks => withLineFeeds(decoded()) : decoded;
  const head = classicMac ? await headOf(text(), HEAD_BYTES) : decodedHead;
  return { text, head, found, unchanged: !gzip && encoding === UTF8 && !classicMac };
}

/** A novel's text as one string, with accents composed so that they count as letters. */
export function proseOf({ bytes, at }: Block, settings: FileSettings): string {
  const invalid = firstInvalidByte(bytes);
  if (invalid < 0) return decodeUtf8(bytes).normalize();
  if (settings.damaged_characters === "replace") return bytes.toString().normalize();
  const where = advance(at, bytes.subarray(0, invalid));
  throw new Failure(
    "bad_input",
    `invalid UTF-8 at ${describePosition(where)} (0x${bytes[invalid].toString(16)})`,
    {
      line: where.line,
      hint: NOVEL_ENCODING_HINT,
    },
  );
}
