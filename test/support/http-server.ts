import { createCipheriv } from "node:crypto";
import { createServer } from "node:http";
import { sha256 } from "../../core/digest.ts";

const running = [];

export function closeServers() {
  return Promise.all(running.splice(0).map((server) => server.close()));
}

/**
 * A loopback server that is closed when the test file ends. `handle(request, response, n)` gets the number
 * of earlier requests. `sent` counts the bytes that `sendFile` wrote.
 */
export async function startServer(handle) {
  const server = { requests: [], sent: 0 };
  server.http = createServer((request, response) => {
    const n = server.requests.push({ url: request.url, headers: request.headers }) - 1;
    response.on("sent", (bytes) => (server.sent += bytes));
    handle(request, response, n);
  });
  await new Promise((resolve) => server.http.listen(0, "127.0.0.1", resolve));
  server.origin = `http://127.0.0.1:${server.http.address().port}`;
  server.close = () => new Promise((resolve) => server.http.close(resolve).closeAllConnections());
  running.push(server);
  return server;
}

/** The first byte that a request asks for. */
export function rangeStart(request) {
  return Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? "")?.[1] ?? 0);
}

/**
 * Serves a file as a good server does, unless told otherwise: `cutAt` drops the connection at that byte of
 * the file, `stallAt` goes silent there, and `ranges: false` ignores Range.
 */
export function sendFile(request, response, file, { cutAt, stallAt, ranges = true, headers } = {}) {
  const start = ranges ? rangeStart(request) : 0;
  if (start > 0 && start >= file.length) {
    return response.writeHead(416, { "content-range": `bytes */${file.length}` }).end();
  }
  response.writeHead(start > 0 ? 206 : 200, {
    "content-length": file.length - start,
    ...(start > 0 && { "content-range": `bytes ${start}-${file.length - 1}/${file.length}` }),
    ...headers,
  });
  const end = Math.min(cutAt ?? stallAt ?? file.length, file.length);
  const body = file.subarray(start, end);
  response.emit("sent", body.length);
  if (end === file.length) response.end(body);
  else response.write(body, () => cutAt !== undefined && response.socket?.end());
}

/** Bytes without a pattern, the same for the same seed. */
export function noise(length, seed = "") {
  const key = Buffer.from(sha256(seed), "hex");
  return createCipheriv("aes-256-ctr", key, Buffer.alloc(16)).update(Buffer.alloc(length));
}
