// Downloads as a user meets them: through the built CLI and the state machine.
import { expect, test } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import { keys } from "../../core/io/store/layout.ts";
import { cli, cliJson, startCli } from "../support/cli.ts";
import { sendFile, startServer } from "../support/http-server.ts";
import { tempFolder } from "../support/temp.ts";
import { keysIn, openSource, pinOf, stagedBytes, writeManifest } from "./support.ts";

/** A synthetic novel of 12 chapters and about 1 MB. */
const NOVEL = Buffer.from(
  Array.from({ length: 12 }, (_, chapter) => {
    const paragraph = (i) =>
      `On day ${chapter * 1000 + i} Anna walked to the harbour, and the ship had not come in.`;
    return [`CHAPTER ${chapter + 1}`, ...Array.from({ length: 1200 }, (_, i) => paragraph(i))].join("\n\n");
  }).join("\n\n\n"),
);

test("one build reports every failed source, stores no wrong byte and requests nothing closed", async () => {
  const closed = await startServer((_, response) => response.end("private"));
  const server = await startServer((request, response) => {
    if (request.url === "/moved") return response.writeHead(302, { location: `${closed.origin}/x` }).end();
    response.writeHead(request.url === "/gone" ? 404 : 200).end(request.url);
  });
  const source = (id, content) =>
    openSource(id, [{ url: `${server.origin}/${id}`, sha256: sha256(content) }]);
  const manifest = writeManifest([
    source("changed", "before"),
    source("gone", "lost"),
    source("moved", "private"),
    source("good", "/good"),
    { id: "closed", access: "restricted", reason: "Private.", files: [{ url: `${closed.origin}/x` }] },
  ]);
  const store = tempFolder();
  const { status, stderr } = await cli(["build", manifest, "--store", store]);
  expect(status).toBe(1);
  expect(stderr).toMatch(
    new RegExp(`source changed.*expected sha256 ${sha256("before")}, found ${sha256("/changed")}`),
  );
  expect(stderr).toMatch(/source gone.*HTTP 404/);
  expect(stderr).toMatch(/source moved.*not open/);
  expect(closed.requests).toEqual([]);
  expect(await keysIn(new FolderStore(store), "raw/")).toEqual([keys.raw(sha256("/good"))]);
});

test("a build that is killed at 90% of a download fetches only the rest", async () => {
  const stallAt = Math.round(NOVEL.length * 0.9);
  const server = await startServer((request, response, n) =>
    sendFile(request, response, NOVEL, { stallAt: [stallAt][n] }),
  );
  const manifest = writeManifest([openSource("a", [{ url: `${server.origin}/novel.txt`, ...pinOf(NOVEL) }])]);
  const folder = tempFolder();
  const store = new FolderStore(folder);
  const first = startCli(["build", manifest, "--store", folder]);
  try {
    await expect.poll(() => stagedBytes(store, NOVEL), { timeout: 60_000 }).toBeGreaterThan(stallAt * 0.98);
  } finally {
    first.child.kill("SIGKILL");
  }
  await first.done;
  expect(await keysIn(store, "raw/")).toEqual([]);

  await cliJson(["build", manifest, "--store", folder]);
  expect(server.sent - stallAt).toBeLessThan(NOVEL.length * 0.12);
  expect(await keysIn(store, "raw/")).toEqual([keys.raw(sha256(NOVEL))]);
  expect(await stagedBytes(store, NOVEL)).toBe(0);
});

test("what `pin --save` kept is enough for `build --mirror`", async () => {
  const server = await startServer((request, response) => sendFile(request, response, NOVEL));
  const manifest = writeManifest([openSource("a", [{ url: `${server.origin}/novel.txt` }])]);
  const [mirror, store] = [tempFolder(), tempFolder()];
  const env = { HF_ENDPOINT: server.origin, HF_TOKEN: "hf_dummy" };
  await cliJson(["pin", manifest, "--save", mirror], { env });
  await cliJson(["build", manifest, "--store", store, "--mirror", mirror], { env });
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer hf_dummy"]);
});
