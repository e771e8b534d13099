import { Failure } from "../../errors.ts";
import type { Chunks } from "../store/store.ts";
import { advance, START } from "./positions.ts";

export const UTF8 = "utf-8";

const ENCODING_HINT =
  "If the file is in another encoding, set `encoding` (such as windows-1252, gb18030 or big5). If not, mend it there.";

export const NOVEL_ENCODING_HINT = `${ENCODING_HINT} Or set \`damaged_characters: replace\`, which replaces and counts them.`;

/** Byte-order marks, in hex. */
const MARKS = { [UTF8]: "efbbbf", "utf-16le": "fffe", "utf-16be": "feff", gb18030: "84319533" };

/** Names that Python and Windows use and the Encoding Standard does not. GB18030 contains GBK. */
const ALIASES = new Map([
  ["utf-8-sig", UTF8],
  ["utf16", "utf-16le"],
  ["utf16le", "utf-16le"],
  ["utf-16-le", "utf-16le"],
  ["utf-16-be", "utf-16be"],
  ["latin-1", "windows-1252"],
  ["mac-roman", "macintosh"],
  ["cp932", "shift_jis"],
  ["cp936", "gb18030"],
  ["gbk", "gb18030"],
  ["cp949", "euc-kr"],
  ["cp950", "big5"],
]);

/** The encoding that the setting or the file's first bytes state, if either does. */
export function statedEncoding(head: Buffer, setting?: string): string | undefined {
  const asked = setting === undefined ? undefined : standardName(setting);
  const marked = Object.entries(MARKS).find(([, mark]) => head.toString("hex", 0, 4).startsWith(mark))?.[0];
  // "utf-16" leaves the byte order to the mark.
  if (asked && marked && asked.replace(/[lb]e$/, "") !== marked.replace(/[lb]e$/, "")) {
    const message = `\`encoding\` is ${setting}, but the file's byte-order mark says ${marked}`;
    throw new Failure("bad_input", message, { hint: "Remove the `encoding` setting." });
  }
  return marked ?? asked ?? unmarkedUtf16(head.subarray(0, 1 << 16));
}

/** Half of each line feed, space and ASCII letter is a zero byte, always on the same side. chardet needs a mark. */
function unmarkedUtf16(sample: Buffer): string | undefined {
  if (!sample.includes(0)) return undefined;
  const [little, big] = ["utf-16le", "utf-16be"].map((encoding) => {
    const text = new TextDecoder(encoding).decode(sample);
    return (text.match(/[\n -~，。]/g)?.length ?? 0) / text.length;
  });
  if (Math.max(little, big) < 0.05) return undefined;
  return little > big ? "utf-16le" : "utf-16be";
}

function standardName(label: string): string {
  try {
    const { encoding } = new TextDecoder(ALIASES.get(label.toLowerCase().replaceAll("_", "-")) ?? label);
    return ALIASES.get(encoding) ?? encoding;
  } catch {
    throw new Failure("bad_manifest", `\`encoding\` is "${label}", which is no known encoding`, {
      hint: "Use a name such as utf-8, utf-16le, windows-1252, gb18030 or big5.",
    });
  }
}

/** Fails at the first bytes that mean nothing in `encoding`, unless `lenient`. A novel's `prose` may be that. */
export async function* toUtf8(
  chunks: Chunks,
  encoding: string,
  { lenient = false, prose = false } = {},
): AsyncGenerator<Buffer> {
  // The strict decoder tells that something is wrong, and the other where.
  const [strict, replacing] = [true, false].map((fatal) => new TextDecoder(encoding, { fatal }));
  let position = START;
  function decode(chunk: Uint8Array, stream: boolean): Buffer {
    const text = replacing.decode(chunk, { stream });
    try {
      if (!lenient) strict.decode(chunk, { stream });
    } catch {
      const { line } = advance(position, Buffer.from(text.slice(0, Math.max(0, text.indexOf("\ufffd")))));
      throw new Failure("bad_input", `line ${line} is not valid ${encoding}`, {
        line,
        hint: prose ? NOVEL_ENCODING_HINT : ENCODING_HINT,
      });
    }
    const bytes = Buffer.from(text);
    position = advance(position, bytes);
    return bytes;
  }
  for await (const chunk of chunks) yield decode(chunk, true);
  yield decode(new Uint8Array(), false);
}
