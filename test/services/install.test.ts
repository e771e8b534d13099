// The package as a user gets it: outside the checkout, with none of its development tools.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { program } from "../support/aws/programs.ts";
import { sharedBuild } from "../support/builds.ts";
import { installedFrom, ORIGINS, repository, run } from "../support/installs.ts";
import { shortOrLong } from "../support/sweeps.ts";

const TSC = [resolve("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022"];

const MISUSE = `import { openRelease } from "novel-feedback";
import { createStack } from "novel-feedback/stack";
const release = await openRelease(String(createStack));
for await (const row of release.table("observations")) row.hidden_reader_traits;
release.table("novles");`;

/** The Python package is installed from a git URL into a new environment, and finds the folder's command. */
async function expectTenLinesToRun(folder) {
  const [, language, lines] = /^```(\w+)\n(.*?)\n```/ms.exec(readFileSync("docs/python.md", "utf8"));
  expect([language, lines.split("\n").length <= 10]).toEqual(["python", true]);
  writeFileSync(join(folder, "ten.py"), lines);
  const url = `git+file://${await repository()}#subdirectory=python`;
  await run(folder, program("python"), "-m", "venv", "--without-pip", ".venv");
  await run(folder, program("python"), "-m", "pip", "--python", ".venv", "install", "--no-compile", url);
  const printed = await run(folder, ".venv/bin/python", "ten.py");
  expect(printed).toMatch(/^(-?\d+\.\d+ \{'rating'.*\n){5}$/);
}

// An install from git packs the same tarball, after it has installed every development tool.
it.each(shortOrLong(ORIGINS.slice(0, 1), ORIGINS))(
  "from %s, a TypeScript program type-checks and runs, and so do the command and the ten lines of Python",
  async (origin) => {
    const folder = await installedFrom(origin);
    cpSync(join(folder, "node_modules/novel-feedback/examples/library.ts"), join(folder, "library.ts"));
    await run(folder, ...TSC, "library.ts");
    const sample = await sharedBuild("sample", []);
    const { release_digest } = sample.built;
    // The short form starts with the checkout's cached results, and so runs only the stages that make the release.
    for (const zone of shortOrLong(["raw", "processed", "derived"], []))
      cpSync(join(sample.store, zone), join(folder, "store", zone), { recursive: true });
    expect(await run(folder, process.execPath, "library.js")).toMatch(
      new RegExp(
        `^sample@1.0.0 ${release_digest}\nintact: true\nnovels: .*Moby.*\nReturn: [\\d.]+ after \\d+ turns\n$`,
      ),
    );
    const again = JSON.parse(await run(folder, "node_modules/.bin/novel-feedback", "build", "--json"));
    expect(again).toMatchObject({ release_digest, unchanged: true });

    await expectTenLinesToRun(folder);

    writeFileSync(join(folder, "misuse.ts"), MISUSE);
    const { stdout } = await run(folder, ...TSC, "--noEmit", "misuse.ts").catch((error) => error);
    expect(stdout.match(/^misuse.ts\(\d+/gm)).toEqual(["misuse.ts(4", "misuse.ts(5"]);
  },
  400_000,
);
