import { access, constants, readFile } from "node:fs/promises";
import { extname, resolve } from "node:path";
import { MODULE_HOST } from "../../api/paths.ts";
import { sha256 } from "../../core/digest.ts";
import { Failure, messageOf } from "../../core/errors.ts";

export type Launch = { name: string; command: string[]; sha256: string };

const JAVASCRIPT = [".js", ".mjs", ".cjs"];

/** How to run an agent's file. JavaScript is a module unless it begins with "#!"; anything else is a program. */
export async function launchOf(file: string, builtIn: string[] = []): Promise<Launch> {
  const path = resolve(file);
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new Failure("bad_call", `cannot read the agent: ${messageOf(error)}`, {
      hint: `Name one file${builtIn.length > 0 ? `, or one of ${builtIn.join(", ")}` : ""}. To pass arguments, name a script that runs your program.`,
    });
  });
  return { name: file, command: await commandOf(path, bytes), sha256: sha256(bytes) };
}

async function commandOf(path: string, bytes: Buffer): Promise<string[]> {
  const shebang = /^#!(.*)/.exec(bytes.subarray(0, 512).toString())?.[1].trim();
  if (JAVASCRIPT.includes(extname(path))) return [process.execPath, ...(shebang ? [] : [MODULE_HOST]), path];
  if (shebang) return [...shebang.split(/\s+/), path];
  if (extname(path) === ".py") return [process.platform === "win32" ? "python" : "python3", path];
  await access(path, constants.X_OK).catch(() => {
    throw new Failure("bad_call", `${path} is neither JavaScript, Python nor an executable`, {
      hint: 'Begin it with a "#!" line that names its interpreter.',
    });
  });
  return [path];
}
