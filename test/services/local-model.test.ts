// A GGUF file run by node-llama-cpp. Its install is too large for CI, so only a sweep has the library.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { INSTALL } from "../../core/io/models/llama.ts";
import { readTable, writeProject } from "../support/builds.ts";
import { cli } from "../support/cli.ts";
import { SWEEP } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

const SIZES = { stories: 1, readers: 2, chapters: 1, candidates: 2, chapter_tokens: 32 };
const license = { spdx: "Apache-2.0", publish: "text" };

const build = async ({ manifest }, store, cwd) =>
  JSON.parse((await cli(["build", manifest, "--store", store, "--workers", "1", "--json"], { cwd })).stdout);

test.skipIf(existsSync("node_modules/node-llama-cpp"))(
  "without the library, the build says how to install it",
  async () => {
    const model = { name: "m", license, file: { path: "m.gguf", sha256: sha256("") } };
    const project = writeProject({ writing: { model, ...SIZES } });
    expect((await build(project, project.store)).errors).toMatchObject([
      { hint: expect.stringContaining(INSTALL) },
    ]);
  },
);

test.runIf(SWEEP)(
  "it plans, writes under a bias and judges, and a rebuild needs neither it nor the file",
  async () => {
    const library = resolve(".tools/node-llama");
    if (!existsSync(join(library, "node_modules/node-llama-cpp"))) {
      mkdirSync(library, { recursive: true });
      writeFileSync(join(library, "package.json"), "{}");
      execFileSync("npm", INSTALL.split(" ").slice(1), { cwd: library });
    }
    const path = resolve(".tools/models/writer.gguf");
    const file = { path, sha256: sha256(readFileSync(path)), bytes: statSync(path).size };
    const model = { name: "small", license, file, threads: 1 };
    const writing = { model, judge: { ...model, name: "judge" }, ...SIZES, levels: ["candidate", "token"] };
    const project = writeProject(
      { writing },
      { "novels/a.txt": readFileSync("manifests/sample/moby-dick.txt") },
    );
    const { release, release_digest } = await build(project, project.store, library);
    const chapters = readTable(release, "written_chapters");
    expect(chapters).toHaveLength(3 * 2);
    for (const { text } of chapters) expect(text).toMatch(/\b(the|a|and|of|to|I)\b/i);
    const { contrasts, models } = JSON.parse(readFileSync(join(release, "writing.json"), "utf8"));
    expect(contrasts[0].control).toBe("likeliest");
    expect(contrasts[0].measures.coherence.treated).toBeGreaterThan(0);
    expect(contrasts[0].measures.coherence.treated).toBeLessThan(1);
    expect(models[1].served_by).toEqual([`sha256:${file.sha256}`]);

    const store = tempFolder();
    cpSync(join(project.store, "raw"), join(store, "raw"), { recursive: true });
    const gone = { ...model, file: { ...file, path: "gone.gguf" } };
    project.write({ writing: { ...writing, model: gone, judge: { ...gone, name: "judge" } } });
    expect(await build(project, store)).toMatchObject({ release_digest });
  },
);
