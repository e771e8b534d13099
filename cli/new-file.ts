import { writeFile } from "node:fs/promises";
import { codeOf, Failure, messageOf } from "../core/errors.ts";

export async function writeNewFile(path: string, text: string): Promise<void> {
  await writeFile(path, text, { flag: "wx" }).catch((error: unknown) => {
    throw codeOf(error) === "EEXIST"
      ? new Failure("bad_call", `${path} already exists`, { hint: "Remove it, or name another file." })
      : new Failure("bad_call", `cannot write ${path}: ${messageOf(error)}`);
  });
}
