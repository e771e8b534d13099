// Runs the manual's recipes as they are printed, beside a store that holds the sample.
import { execFile } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { program } from "../support/aws/programs.ts";
import { sampleStore } from "../support/builds.ts";
import { MAIN } from "../support/cli.ts";
import { SWEEP } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

/** The one block of the page that has `words`. */
function recipe(page, words) {
  const blocks = [...readFileSync(`docs/${page}.md`, "utf8").matchAll(/^```\w+\n(.*?)^```$/gms)];
  const found = blocks.map(([, lines]) => lines).filter((lines) => lines.includes(words));
  expect(found, `${page}: ${words}`).toHaveLength(1);
  return found[0];
}

async function desk() {
  const [{ store, built }, folder] = [await sampleStore(), tempFolder()];
  cpSync(store, join(folder, "store"), { recursive: true });
  for (const name of ["bin", "node_modules"]) mkdirSync(join(folder, name));
  symlinkSync(resolve("."), join(folder, "node_modules/novel-feedback"));
  writeFileSync(join(folder, "bin/novel-feedback"), `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`);
  chmodSync(join(folder, "bin/novel-feedback"), 0o755);
  const PATH = [join(folder, "bin"), dirname(program("cosign")), process.env.PATH].join(":");
  const env = { ...process.env, PATH, HF_HOME: join(folder, "hub"), HF_HUB_OFFLINE: "1" };
  const runner =
    (...command) =>
    async (lines, within = "") =>
      (
        await promisify(execFile)(command[0], [...command.slice(1), lines], {
          cwd: join(folder, within),
          env,
        })
      ).stdout;
  return {
    built,
    sh: runner("bash", "-euo", "pipefail", "-c"),
    python: runner(program("python"), "-c"),
    node: runner(process.execPath, "--input-type=module", "-e"),
  };
}

test("an auditor's", async () => {
  const { built, sh, python } = await desk();
  expect(await sh(recipe("audit", "(cd copy"))).toContain("is whole and intact");
  const checked = (await sh(recipe("audit", "# content_digest"), "copy")).trimEnd().split("\n");
  expect(checked.filter((line) => !line.endsWith(": OK"))).toEqual([`${built.content_digest}  -`]);
  expect(await python(recipe("audit", "import hashlib"), "copy")).toBe(`${built.release_digest}\n`);
  expect(await sh(recipe("audit", "openssl genpkey"))).toMatch(/ok +signature/);
  expect(await sh(`exec 2>&1\n${recipe("audit", "cosign verify")}`)).toContain("Verified OK");
  expect(await sh(recipe("audit", "novel-feedback trace"))).toContain("moby-dick.txt (1204997 bytes)");
  if (!SWEEP) return;
  const rebuilt = await sh(`${recipe("audit", "build.yaml --mirror").trimEnd()} --json`);
  expect(rebuilt).toMatch(/"same_release": ?true/);
});

test("a researcher's", async () => {
  const { sh, python, node } = await desk();
  const pairs = await python(
    [
      recipe("release", "load_dataset"),
      recipe("model", 'predictions.jsonl", "w"'),
      'RELEASE = "store/releases/sample/1.0.0"',
      recipe("labels", "to_dpo"),
      "print(dpo.column_names, len(dpo) > 0)",
    ].join("\n"),
  );
  expect(pairs).toMatch(/^\[('(prompt|chosen|rejected)',? ?){3}\] True$/m);
  expect(await sh(recipe("model", "novel-feedback score"))).toMatch(/effect/i);
  const loop = await node(`import { closedLoop } from "novel-feedback";\n${recipe("commands", "loop.step")}`);
  expect(loop).toContain("dwell_time_sec");
  if (!SWEEP) return;
  expect(await sh(`${recipe("model", "novel-feedback train")}head -1 predictions.jsonl`)).toContain(
    "log_dwell",
  );
  expect(await node(recipe("commands", "openRelease").replace('"manifest.yaml"', ""))).toMatch(/^\d+$/m);
});
