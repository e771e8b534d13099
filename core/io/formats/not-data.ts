import { Failure } from "../../errors.ts";
import { HEAD_BYTES, standInOf } from "../download/stand-in.ts";

const UNPACK = "Unpack it and list the file inside. Only gzip and zip are read as they are.";

/** Files that are not read as they are, by how it starts when read as Latin-1. */
const MISTAKES: [start: RegExp, what: string, hint: string][] = [
  [/^PK\p{Cc}{2}/u, "a zip archive, a workbook or an EPUB inside another archive", "Unpack the outer one."],
  [/^ÐÏ\p{Cc}à/u, "an Office document", "Save it as CSV or plain text."],
  [/^(ï»¿)?\s*(<[?!][^>]*>\s*)*<FictionBook/, "an FB2 book", "Convert it to EPUB or plain text."],
  [/^.{60}BOOKMOBI/s, "a Kindle book", "Convert it to EPUB or plain text."],
  [/^%PDF-/, "a PDF", "Save it as plain text."],
  [/^\{\\rtf/, "an RTF document", "Save it as plain text."],
  [/^(ÿþ\0\0|\0\0þÿ)/, "in UTF-32", "Save it as UTF-8."],
  [
    /^SQLite format 3\p{Cc}/u,
    "an SQLite database",
    "Export its table as CSV, as `sqlite3 -header -csv FILE 'SELECT …'` does.",
  ],
  [/^PAR1\p{Cc}/u, "a Parquet file", "Convert it to CSV or JSON lines."],
  [/^(BZh\d1AY|ý7zXZ|\(µ\/ý|7z¼¯|Rar!\p{Cc})/u, "a compressed archive", UNPACK],
  [/^\p{Cc}\x8b\p{Cc}/u, "a gzip inside a gzip", UNPACK],
  [/^.{257}ustar/s, "a tar archive", UNPACK],
];

const XML_START = /^(ï»¿)?\s*<\?xml\s/;
const XML = { what: "an XML document", hint: "Convert it to plain text, CSV or JSON." };

/** Text has no zero bytes, but a few may be damage that costs only the records that they are in. */
const MAX_ZERO_SHARE = 0.002;

export function assertNoKnownMistake(head: Buffer): void {
  const start = head.toString("latin1", 0, HEAD_BYTES);
  const [, what, hint] = MISTAKES.find(([pattern]) => pattern.test(start)) ?? [];
  const mistake = what ? { what, hint } : (standInOf(head) ?? (XML_START.test(start) ? XML : undefined));
  if (!mistake) return;
  throw new Failure("bad_input", `the file is ${mistake.what}, not data that can be read`, {
    hint: mistake.hint,
  });
}

/** `head` is the start of the file in UTF-8. */
export function assertText(head: Buffer): void {
  if (head.length === 0)
    throw new Failure("bad_input", "the file is empty", { hint: "Check how it was saved." });
  if (!head.includes(0)) return;
  const zeros = head.reduce((count, byte) => count + Number(byte === 0), 0);
  if (zeros > 1 + MAX_ZERO_SHARE * head.length) {
    throw new Failure(
      "bad_input",
      `the file is not text: byte ${head.indexOf(0)} is the first of many zeros`,
      {
        hint: "If it is UTF-16, set `encoding` to utf-16le or utf-16be.",
      },
    );
  }
}
