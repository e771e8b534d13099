import { access, constants, readFile, realpath } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { Failure, messageOf } from "../errors.ts";
import { type NewPin, withPins } from "./pin-text.ts";

const BYTE_ORDER_MARKS: Record<number, string> = { 255: "utf-16le", 254: "utf-16be" };

/** Hours of downloading should not end at a file that cannot be written. */
export async function assertWritable(path: string): Promise<void> {
  const real = await realpath(path);
  await Promise.all([real, dirname(real)].map((one) => access(one, constants.W_OK))).catch(
    (error: unknown) => {
      throw new Failure("bad_call", `cannot write the manifest: ${messageOf(error)}`, { file: path });
    },
  );
}

/** Reads the manifest afresh, as its owner may have edited it during a long download. */
export async function writePins(path: string, pins: NewPin[]): Promise<void> {
  try {
    const real = await realpath(path);
    const before = await readFile(real);
    const encoding = BYTE_ORDER_MARKS[before[0]] ?? "utf-8";
    const text = withPins(new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(before), pins);
    if (text === undefined) throw new Error("the entry has gone, or editing it would change another");
    const after = Buffer.from(text, encoding === "utf-8" ? "utf8" : "utf16le");
    if (encoding === "utf-16be") after.swap16();
    if (!after.equals(before)) await writeFileAtomic(real, after);
  } catch (error) {
    throw new Failure("bad_input", `cannot write the pins: ${messageOf(error)}`, {
      file: path,
      details: pins.map(({ source, set }) => `${source}: ${JSON.stringify(set)}`),
      hint: "Put them in the manifest yourself.",
    });
  }
}
