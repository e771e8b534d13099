import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

/** A folder may import those before it. */
const LAYERS = ["schemas", "core", "functions", "api", "cli", "stacks", "scripts"];

/** `[importer, imported]`, with imports of types and lazy imports too. */
const IMPORTS = execFileSync("git", ["ls-files", "--cached", "--others", "--exclude-standard", ...LAYERS])
  .toString()
  .split("\n")
  .filter((file) => /\.tsx?$/.test(file) && existsSync(file))
  .flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+\.tsx?)"/g)].map(([, path]) => [
      file,
      join(dirname(file), path),
    ]),
  );

/** The folders that lie on a cycle among the files and folders of any one folder. */
function foldersInCycles(imports) {
  const edges = new Map();
  for (const pair of imports) {
    const [from, to] = pair.map((path) => path.split("/"));
    const depth = from.findIndex((name, i) => name !== to[i]) + 1;
    const [a, b] = [from, to].map((parts) => parts.slice(0, depth).join("/"));
    edges.set(a, [...(edges.get(a) ?? []), b]);
  }
  return [...edges.keys()].filter((start) => {
    const reached = new Set(edges.get(start));
    for (const node of reached) for (const next of edges.get(node) ?? []) reached.add(next);
    return reached.has(start) && !/\.tsx?$/.test(start);
  });
}

test("imports run one way through the layers", () => {
  const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);
  expect(IMPORTS.length).toBeGreaterThan(1000);
  expect(IMPORTS.filter(([from, to]) => layerOf(from) < layerOf(to))).toEqual([]);
});

test("no folder is in a cycle, at any depth", () => {
  expect(foldersInCycles(IMPORTS)).toEqual([]);
  expect(foldersInCycles([...IMPORTS, ["core/io/mirror.ts", "core/runs/gc.ts"]])).toContain("core/io");
});
