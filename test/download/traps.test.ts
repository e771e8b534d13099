// Every way in which a server misbehaves, against both users of a transfer: a build and `pin`.
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { measureUrl } from "../../core/io/download/measure-url.ts";
import { noise, rangeStart, sendFile, startServer } from "../support/http-server.ts";
import { fetched, LFS_POINTER, PAGE, pinOf, quickTiming } from "./support.ts";

const FILE = noise(400_000);
const OLD = noise(400_000, "old");
const CUT = 360_000;

afterEach(() => vi.unstubAllEnvs());

/** Cuts the first response at 90%, and leaves the others to `then`. */
const afterCut = (then) => (request, response, n) =>
  n === 0 ? sendFile(request, response, FILE, { cutAt: CUT }) : then(request, response, n);
const good = (request, response) => sendFile(request, response, FILE);
const slice = (request) => FILE.subarray(rangeStart(request));
const redirect = (response, location, headers) =>
  response.writeHead(302, { location, ...headers }).end("Moved");

/** Traps after which hardly a byte is fetched twice. */
const RESUMED = {
  "a cut at 90%": afterCut(good),
  "a cut every 10,000 bytes": (request, response) =>
    sendFile(request, response, FILE, { cutAt: rangeStart(request) + 10_000 }),
  "a cut within the first bytes": (request, response, n) =>
    sendFile(request, response, FILE, { cutAt: [10, 200][n] }),
  "a cut on a connection that is to be closed": (request, response, n) =>
    sendFile(request, response, FILE, { cutAt: [CUT][n], headers: { connection: "close" } }),
  "200 with only the slice": afterCut((request, response) => response.end(slice(request))),
  "200 with a Content-Range": afterCut((request, response) => {
    const range = `bytes ${rangeStart(request)}-${FILE.length - 1}/${FILE.length}`;
    response.writeHead(200, { "content-range": range }).end(slice(request));
  }),
  "an error page with 200 on resuming": afterCut((request, response, n) =>
    n === 1 ? response.end(PAGE) : good(request, response),
  ),
  "503 on resuming": afterCut((request, response, n) =>
    n < 4 ? response.writeHead(503).end(PAGE) : good(request, response),
  ),
  "ranges of a limited size": (request, response) => {
    const body = slice(request).subarray(0, 50_000);
    const start = rangeStart(request);
    response.writeHead(206, { "content-range": `bytes ${start}-${start + body.length - 1}/${FILE.length}` });
    response.emit("sent", body.length);
    response.end(body);
  },
  "an early close with no length and no error": (request, response, n) => {
    if (n > 0) return good(request, response);
    response.emit("sent", CUT);
    request.socket.end(Buffer.concat([Buffer.from("HTTP/1.1 200 OK\r\n\r\n"), FILE.subarray(0, CUT)]));
  },
  "a chunked body that ends early": (request, response, n) => {
    if (n > 0) return good(request, response);
    response.emit("sent", CUT);
    response.writeHead(200, { "accept-ranges": "bytes" }).end(FILE.subarray(0, CUT));
  },
  "a hang-up before the headers": (request, response, n) =>
    n < 2 ? request.socket.destroy() : good(request, response),
  "a signed URL that is good for one request": (request, response, n) => {
    if (request.url === "/f") return redirect(response, `signed?n=${n + 1}`);
    if (request.url !== `/signed?n=${n}` || n === 3) return response.writeHead(403).end();
    sendFile(request, response, FILE, { cutAt: n === 1 ? CUT : undefined });
  },
};

/** Traps that cost a fresh start. */
const RESTARTED = {
  "Range is ignored": afterCut((request, response) => sendFile(request, response, FILE, { ranges: false })),
  "Range is ignored, with no length": afterCut((_, response) => response.writeHead(200).end(FILE)),
  "200 with only the slice and no length": afterCut((request, response) =>
    response.writeHead(200).end(slice(request)),
  ),
  "206 with the whole file under the asked range": afterCut((request, response) => {
    const range = `bytes ${rangeStart(request)}-${FILE.length - 1}/${FILE.length}`;
    response.writeHead(206, { "content-range": range }).end(FILE);
  }),
  "206 from another offset": afterCut((request, response) =>
    sendFile(request.headers.range ? { headers: { range: "bytes=1000-" } } : request, response, FILE),
  ),
  "416 to every range": afterCut((request, response) =>
    request.headers.range ? response.writeHead(416).end() : good(request, response),
  ),
  "the file changes, with no validator": (request, response, n) =>
    n === 0 ? sendFile(request, response, OLD, { cutAt: CUT }) : good(request, response),
  "the file changes its size": (request, response, n) =>
    n === 0
      ? sendFile(request, response, Buffer.concat([FILE, OLD]), { cutAt: CUT })
      : good(request, response),
  "the file changes far from the cut": (request, response, n) => {
    const old = Buffer.from(FILE).fill(0, 0, 9).fill(0, 399_000);
    const options = { cutAt: [CUT][n], headers: { etag: n === 0 ? '"old"' : '"new"' } };
    sendFile(request, response, n === 0 ? old : FILE, options);
  },
};

/** Traps with no way out: what the error says, and the most requests that finding out may take. */
const HOPELESS = {
  404: [(_, response) => response.writeHead(404).end(PAGE), /HTTP 404 \(Not Found\)/, 1],
  403: [(_, response) => response.writeHead(403).end(), /HTTP 403/, 1],
  "500 for ever": [(_, response) => response.writeHead(500).end(), /HTTP 500.*after 6 tries/, 6],
  "a gated repository": [
    (_, response) => response.writeHead(401, { "x-error-code": "GatedRepo" }).end(),
    /HTTP 401 \(GatedRepo\)/,
    1,
  ],
  "a wait of an hour": [
    (_, response) => response.writeHead(429, { "retry-after": 3600 }).end(),
    /asks for a wait of 3600 s/,
    1,
  ],
  "a redirect loop": [(_, response) => redirect(response, "/f"), /more than 10 redirects/, 11],
  "a redirect to nowhere": [(_, response) => response.writeHead(302).end(), /without an http/, 1],
  "a redirect to another scheme": [(_, response) => redirect(response, "data:,text"), /without an http/, 1],
  "a cut at the same byte for ever": [
    (request, response) => sendFile(request, response, FILE, { cutAt: CUT }),
    /connection broke.*at byte 360000 of 400000/,
    8,
  ],
  "ever later cuts without Range": [
    (request, response, n) => sendFile(request, response, FILE, { cutAt: 2000 + n, ranges: false }),
    /connection broke/,
    9,
  ],
  "an HTML page": [(_, response) => response.end(PAGE), /sent an HTML or XML page, not the file/, 2],
  "an LFS pointer": [(_, response) => response.end(LFS_POINTER), /sent a Git LFS pointer, not the file/, 2],
};

/** One response each, to be mixed: `at` is where in the file it goes wrong. */
const FAULTS = [
  (request, response, at) => sendFile(request, response, FILE, { cutAt: at }),
  (request, response, at) => sendFile(request, response, FILE, { cutAt: at, ranges: false }),
  (request, response, at) => sendFile(request, response, OLD, { cutAt: at }),
  (request, response) => response.end(slice(request)),
  (request, response) => response.writeHead(200).end(slice(request)),
  (request) => request.socket.destroy(),
  (_, response) => response.writeHead(503).end(PAGE),
];

describe.each([
  ["build", (url, options, file = FILE) => fetched(url, file, options)],
  [
    "pin",
    async (url, { forbidden = [], timing = quickTiming() } = {}) => {
      const { sha256, bytes } = await measureUrl({ url, forbidden }, { timing });
      return { sha256, bytes };
    },
  ],
])("%s", (_, download) => {
  test.each(Object.entries(RESUMED))("resumes after %s", async (_, handle) => {
    const server = await startServer(handle);
    expect(await download(`${server.origin}/f`)).toEqual(pinOf(FILE));
    expect(server.sent).toBeLessThan(FILE.length * 1.02);
  });

  test.each(Object.entries(RESTARTED))("gets the right bytes when %s", async (_, handle) => {
    const server = await startServer(handle);
    expect(await download(`${server.origin}/f`)).toEqual(pinOf(FILE));
  });

  test.each(Object.entries(HOPELESS))("fails clearly on %s", async (_, [handle, message, requests]) => {
    const server = await startServer(handle);
    await expect(download(`${server.origin}/f`)).rejects.toMatchObject({
      name: "Failure",
      message: expect.stringMatching(message),
    });
    expect(server.requests.length).toBeLessThanOrEqual(requests);
  });

  test("gets the right bytes after any two faults in a row", async () => {
    const fault = fc.tuple(fc.constantFrom(...FAULTS), fc.integer({ min: 1, max: FILE.length - 1 }));
    const property = fc.asyncProperty(fault, fault, async (...faults) => {
      const server = await startServer((request, response, n) => {
        const [handle, at] = faults[n] ?? [good];
        handle(request, response, at);
      });
      expect(await download(server.origin)).toEqual(pinOf(FILE));
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test("gives up a stalled connection and resumes", async () => {
    const server = await startServer((request, response, n) =>
      sendFile(request, response, FILE, { stallAt: [CUT][n] }),
    );
    expect(await download(`${server.origin}/f`, { timing: quickTiming(700) })).toEqual(pinOf(FILE));
    expect(rangeStart(server.requests.at(-1))).toBeGreaterThan(CUT * 0.99);
  });

  test("soon gives up a server that never answers", async () => {
    const server = await startServer(() => undefined);
    await expect(download(server.origin, { timing: quickTiming(30) })).rejects.toThrow(
      /sent nothing.*2 tries/,
    );
  });

  test("soon gives up a dead host, and tries its next file only once", async () => {
    const server = await startServer(good);
    await server.close();
    const timing = quickTiming();
    for (const name of ["a", "b"]) {
      await expect(download(`${server.origin}/${name}`, { timing })).rejects.toThrow(/ECONNREFUSED/);
    }
    expect(timing.waits).toHaveLength(2);
  });

  test("keeps the bytes of a body with a Content-Encoding", async () => {
    const zipped = gzipSync("user_id,book_id,rating\n".repeat(100));
    const server = await startServer((request, response) =>
      sendFile(request, response, zipped, { headers: { "content-encoding": "gzip" } }),
    );
    expect(await download(server.origin, {}, zipped)).toEqual(pinOf(zipped));
    expect(server.requests.map(({ headers }) => headers["accept-encoding"])).toEqual(["identity"]);
  });

  test("backs off further each time, and for as long as it is asked to", async () => {
    const refusals = [
      [500, {}],
      [502, {}],
      [503, { "retry-after": "7" }],
      [503, { date: "Mon, 01 Jan 2024 00:00:00 GMT", "retry-after": "Mon, 01 Jan 2024 00:01:30 GMT" }],
      [429, { ratelimit: '"api";r=0;t=55, "pages";r=40;t=200' }],
    ];
    const server = await startServer((request, response, n) =>
      refusals[n] ? response.writeHead(...refusals[n]).end() : good(request, response),
    );
    const timing = quickTiming();
    expect(await download(server.origin, { timing })).toEqual(pinOf(FILE));
    for (const [i, asked] of [0, 0, 7000, 90_000, 55_000].entries()) {
      expect(timing.waits[i] - asked).toBeGreaterThanOrEqual(125 * 2 ** i);
      expect(timing.waits[i] - asked).toBeLessThanOrEqual(250 * 2 ** i);
    }
  });

  test("follows a relative redirect to an unescaped Chinese name", async () => {
    const server = await startServer((request, response, n) => {
      if (n > 0) return good(request, response);
      request.socket.end("HTTP/1.1 307 Moved\r\nLocation: ../b/世界.json\r\nConnection: close\r\n\r\n");
    });
    expect(await download(`${server.origin}/a/f`)).toEqual(pinOf(FILE));
    expect(decodeURIComponent(server.requests[1].url)).toBe("/b/世界.json");
  });

  test("never requests a forbidden URL, first or redirected", async () => {
    const closed = await startServer(good);
    const open = await startServer((_, response) => redirect(response, `${closed.origin}//%73ecret?sig=1`));
    const forbidden = [`${closed.origin}/secret`];
    for (const url of [open.origin, forbidden[0]]) {
      await expect(download(url, { forbidden })).rejects.toThrow(/source that is not open/);
    }
    expect(closed.requests).toEqual([]);
  });

  test("sends HF_TOKEN to the Hub alone, until the origin changes", async () => {
    const hub = await startServer((request, response) => {
      const next = { "/f": "/cache", "/cache": `${other.origin}/cdn` }[request.url];
      return next ? redirect(response, next) : good(request, response);
    });
    const other = await startServer((_, response) => redirect(response, `${hub.origin}/back`));
    vi.stubEnv("HF_ENDPOINT", `${hub.origin}/`);
    vi.stubEnv("HF_TOKEN", "hf_dummy\n");
    await download(`${hub.origin}/f`);
    await download(`${other.origin}/f`);
    const tokens = (server) => server.requests.map(({ headers }) => headers.authorization);
    expect(tokens(hub)).toEqual(["Bearer hf_dummy", "Bearer hf_dummy", undefined, undefined]);
    expect(tokens(other)).toEqual([undefined, undefined]);
  });

  test("keeps tokens and signatures out of errors", async () => {
    const server = await startServer((request, response) =>
      request.url.startsWith("/f")
        ? redirect(response, "/SECRET/f?Signature=SECRET")
        : response.writeHead(403, { "x-error-message": request.headers.authorization }).end(request.url),
    );
    vi.stubEnv("HF_ENDPOINT", server.origin);
    vi.stubEnv("HF_TOKEN", "SECRET");
    const error = await download(`${server.origin}/f?key=SECRET`).catch((error) => error);
    expect(error.message).toContain("HTTP 403");
    expect(JSON.stringify([error.problems, error.stack])).not.toContain("SECRET");
  });

  test("goes through HTTP_PROXY with its password", async () => {
    const origin = await startServer(good);
    const proxy = await startServer(afterCut(good));
    vi.stubEnv("no_proxy", "");
    vi.stubEnv("http_proxy", proxy.origin.replace("//", "//me:pw@"));
    expect(await download(`${origin.origin}/f`)).toEqual(pinOf(FILE));
    expect(origin.requests).toEqual([]);
    expect(proxy.requests[1]).toMatchObject({
      url: `${origin.origin}/f`,
      headers: { "proxy-authorization": `Basic ${btoa("me:pw")}` },
    });
  });

  test("asks HTTPS_PROXY for a tunnel, and reports its refusal", async () => {
    const [origin, proxy] = [await startServer(good), await startServer(good)];
    proxy.http.on("connect", (_, socket) => socket.end("HTTP/1.1 407 No\r\n\r\n"));
    vi.stubEnv("no_proxy", "");
    vi.stubEnv("https_proxy", proxy.origin);
    await expect(download(origin.origin.replace("http", "https"))).rejects.toThrow(/Proxy.*407/);
  });
});
