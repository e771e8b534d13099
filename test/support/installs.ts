// The package as a user gets it: outside the checkout, with none of its development tools.
import { execFile } from "node:child_process";
import { cpSync, existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { once } from "./builds.ts";
import { tempFolder } from "./temp.ts";

// `npm run` hands its own settings down, and they name this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
);
export const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;

/** Today's source, committed or not, as a repository of its own. */
export const repository = () => once("repository", commitInto);

async function commitInto(folder) {
  const listed = await run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const path of listed.split("\0").filter(existsSync)) cpSync(path, join(folder, path));
  await run(folder, "git", "init", "--quiet");
  await run(folder, "git", "add", "--all");
  await run(
    folder,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "--quiet",
    "-m",
    "test",
  );
  return folder;
}

/** npm pack runs `prepare` in any case, so it gets a copy: other tests are using this checkout's dist/. */
async function tarball() {
  const folder = tempFolder();
  cpSync(await repository(), folder, { recursive: true });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  const [{ filename }] = JSON.parse(await run(folder, "npm", "pack", "--json", "--silent"));
  return join(folder, filename);
}

const SPECIFIERS = { "a tarball": tarball, "a git URL": async () => `git+file://${await repository()}` };

export const ORIGINS = Object.keys(SPECIFIERS);

/** A folder that was empty, with the package installed and `init --aws` run. It is made once in a test run. */
export function installedFrom(origin) {
  return once(origin, async (folder) => {
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    // With no lockfile, versions are chosen from lists. Cached lists of different ages can contradict each other.
    await run(
      folder,
      "npm",
      "install",
      "--prefer-online",
      "--no-audit",
      "--no-fund",
      await SPECIFIERS[origin](),
    );
    await run(folder, "node_modules/.bin/novel-feedback", "init", "--aws");
    return folder;
  });
}
