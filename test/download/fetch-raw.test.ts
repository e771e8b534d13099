import { rmSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { TIMING } from "../../core/io/download/backoff.ts";
import { keys } from "../../core/io/store/layout.ts";
import { putRaw } from "../../core/io/store/raw.ts";
import { noise, rangeStart, sendFile, startServer } from "../support/http-server.ts";
import { tempStore } from "../support/temp.ts";
import { fetched, fetchOnce, keysIn, PAGE, pinOf, stagedBytes } from "./support.ts";

const FILE = noise(2_000_000);
const PIN = pinOf(FILE);
const RAW = keys.raw(PIN.sha256);

/** Serves `step` bytes a request and then stalls; each call's time runs out once those are staged. */
async function slowDownload(file, step, { pin = PIN, ranges = true } = {}) {
  const store = tempStore();
  let stallAt = 0;
  const server = await startServer((request, response) => {
    stallAt = (ranges ? rangeStart(request) : 0) + step;
    sendFile(request, response, file, { stallAt, ranges });
  });
  async function call() {
    let left = 900_000;
    const write = store.write.bind(store);
    const spy = vi.spyOn(store, "write").mockImplementation((key, ...rest) => {
      if (key.includes(`-${stallAt}.`) && stallAt < file.length) left = 0;
      return write(key, ...rest);
    });
    return fetchOnce(store, { url: server.origin, ...pin }, { timeLeft: () => left }).finally(() =>
      spy.mockRestore(),
    );
  }
  return { store, server, call };
}

async function callsUntilDone(call) {
  for (let calls = 1; calls < 20; calls++) if ((await call()) !== undefined) return calls;
  throw new Error("the download never ends");
}

test("a file in raw/ costs no request, but its size is checked", async () => {
  const store = tempStore();
  const server = await startServer((request, response) => sendFile(request, response, FILE));
  await putRaw(store, PIN, [FILE]);
  expect(await fetchOnce(store, { url: server.origin, sha256: PIN.sha256 })).toBe(FILE.length);
  expect(await fetchOnce(store, PIN)).toBe(FILE.length);
  await expect(fetchOnce(store, { ...PIN, bytes: 5 })).rejects.toThrow(/expected 5 bytes, found 2000000/);
  expect(server.requests).toEqual([]);
});

test.each([0, 1, 200_000])("a file of %i bytes is not staged, even when cut", async (length) => {
  const file = noise(length);
  const store = tempStore();
  const write = vi.spyOn(store, "write");
  const server = await startServer((request, response, n) =>
    sendFile(request, response, file, { cutAt: [900][n] }),
  );
  expect(await fetchOnce(store, { url: server.origin, ...pinOf(file) })).toBe(length);
  expect(write.mock.calls.map(([key]) => key)).toEqual([keys.raw(sha256(file))]);
});

test("a large file is staged in bounded pieces, which are then removed", async () => {
  const file = noise(20 << 20);
  const store = tempStore();
  const write = vi.spyOn(store, "write");
  const server = await startServer((request, response) => sendFile(request, response, file));
  expect(await fetchOnce(store, { url: server.origin, sha256: sha256(file) })).toBe(file.length);
  const pieces = write.mock.calls.filter(([key]) => key.startsWith(keys.staged(sha256(file))));
  expect(pieces.length).toBeGreaterThan(0);
  for (const [, body] of pieces) expect(body.length).toBeLessThan(17 << 20);
  expect(await keysIn(store, "processed/")).toEqual([]);
});

test.each([
  ["the same size", noise(FILE.length, "other")],
  ["a little more", noise(FILE.length + 5000, "other")],
  ["less", FILE.subarray(0, 1_000_000)],
])("another file of %s gives both hashes, in one request, and leaves nothing", async (_, other) => {
  const store = tempStore();
  const server = await startServer((request, response) => sendFile(request, response, other));
  await expect(fetchOnce(store, { url: server.origin, ...PIN })).rejects.toMatchObject({
    code: "checksum_mismatch",
    message: expect.stringContaining(`expected sha256 ${PIN.sha256}, found ${sha256(other)}`),
  });
  expect(server.requests).toHaveLength(1);
  expect(await keysIn(store, "")).toEqual([]);
});

test("a shorter file of unstated size gives its own hash", async () => {
  const other = noise(5000);
  const server = await startServer((_, response) => response.writeHead(200).end(other));
  await expect(fetched(server.origin, FILE)).rejects.toThrow(`found ${sha256(other)}`);
});

test("an endless body is stopped soon after the pinned size", async () => {
  const store = tempStore();
  const server = await startServer((_, response) => {
    response.on("drain", () => response.write(FILE)).write(FILE);
  });
  await expect(fetchOnce(store, { url: server.origin, ...PIN })).rejects.toThrow(
    /sends 3\d{6} bytes or more/,
  );
  expect(await keysIn(store, "")).toEqual([]);
});

test("one error page with status 200 does not fail a build", async () => {
  const server = await startServer((request, response, n) =>
    n === 0 ? response.end(PAGE) : sendFile(request, response, FILE),
  );
  expect(await fetched(server.origin, FILE)).toEqual(PIN);
});

test("a failed download keeps its pieces for the next build", async () => {
  const store = tempStore();
  const server = await startServer((request, response, n) =>
    n === 1 ? response.writeHead(404).end() : sendFile(request, response, FILE, { cutAt: [1_800_000][n] }),
  );
  await expect(fetchOnce(store, { url: server.origin, ...PIN })).rejects.toThrow(/404/);
  expect(await keysIn(store, "raw/")).toEqual([]);
  expect(await fetchOnce(store, { url: server.origin, ...PIN })).toBe(FILE.length);
  expect(server.sent).toBeLessThan(FILE.length * 1.01);
});

test.each([PIN, { sha256: PIN.sha256 }])("goes on across deadlines, pinned by %o", async (pin) => {
  const { store, server, call } = await slowDownload(FILE, 700_000, { pin });
  expect(await callsUntilDone(call)).toBe(3);
  expect(server.sent).toBeLessThan(FILE.length * 1.01);
  expect(await keysIn(store, "")).toEqual([RAW]);
});

test("a wrong file that takes several calls is started again only once", async () => {
  const other = noise(FILE.length, "other");
  const { store, server, call } = await slowDownload(other, 1_200_000);
  await expect(callsUntilDone(call)).rejects.toThrow(`found ${sha256(other)}`);
  expect(server.sent).toBeLessThan(FILE.length * 2.01);
  expect(await keysIn(store, "")).toEqual([]);
});

test("a call that gets no further fails, so that the loop ends", async () => {
  const { call } = await slowDownload(FILE, 700_000, { ranges: false });
  await expect(callsUntilDone(call)).rejects.toMatchObject({
    code: "download_failed",
    message: expect.stringContaining("without getting beyond byte 700000"),
  });
});

test("the deadline also ends a wait that a server asked for", async () => {
  let left = 900_000;
  const server = await startServer((_, response) => {
    response.writeHead(429, { "retry-after": 300 }).end(() => setTimeout(() => (left = 0), 50));
  });
  const input = { url: server.origin, ...PIN };
  await expect(fetchOnce(tempStore(), input, { timeLeft: () => left, timing: TIMING })).rejects.toThrow(
    /whole call's time/,
  );
});

test.each([
  ["corrupt", (path, bytes) => writeFileSync(path, noise(bytes, "rot"))],
  ["short", (path) => truncateSync(path, 10)],
  ["missing", (path) => rmSync(path)],
])("a %s piece is fetched again", async (_, damage) => {
  const { store, call } = await slowDownload(FILE, 700_000);
  await call();
  await call();
  const [first] = (await keysIn(store, "processed/")).sort();
  damage(store.address(first), await store.size(first));
  const server = await startServer((request, response) => sendFile(request, response, FILE));
  expect(await fetchOnce(store, { url: server.origin, ...PIN })).toBe(FILE.length);
  expect(await keysIn(store, "")).toEqual([RAW]);
});

test.each([
  ["finishes it", FILE],
  ["gets a wrong file and clears the pieces", noise(FILE.length, "other")],
])("a download survives another build that %s", async (_, theirs) => {
  const store = tempStore();
  let finish = null;
  const slow = await startServer((request, response, n) => {
    sendFile(request, response, FILE, { stallAt: [1_000_000][n] });
    finish ??= () => response.end(FILE.subarray(1_000_000));
  });
  const ours = fetchOnce(store, { url: slow.origin, ...PIN });
  await expect.poll(() => stagedBytes(store, FILE), { timeout: 60_000 }).toBe(1_000_000);
  const fast = await startServer((request, response) => sendFile(request, response, theirs));
  await Promise.allSettled([fetchOnce(store, { url: fast.origin, ...PIN })]);
  expect(await stagedBytes(store, FILE)).toBe(0);
  finish();
  expect(await ours).toBe(FILE.length);
  expect(await keysIn(store, "")).toEqual([RAW]);
});

test("four builds fetch one file from a flaky server at once", async () => {
  const store = tempStore();
  const server = await startServer((request, response, n) =>
    sendFile(request, response, FILE, { cutAt: rangeStart(request) + 300_000 + n * 7001 }),
  );
  const builds = [1, 2, 3, 4].map(() => fetchOnce(store, { url: server.origin, ...PIN }));
  expect(await Promise.all(builds)).toEqual(Array(4).fill(FILE.length));
  expect(await keysIn(store, "")).toEqual([RAW]);
});
