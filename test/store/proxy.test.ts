import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { findStack } from "../../api/engines/aws-stack.ts";
import { awsTransport } from "../../core/io/aws-transport.ts";
import { openStore, parseLocation } from "../../core/io/store/location.ts";
import { startServer } from "../support/http-server.ts";

afterEach(() => vi.unstubAllEnvs());

const CLIENTS = {
  S3: async () => (await openStore(parseLocation("s3://bucket"))).size("a"),
  "Step Functions": () => findStack("test"),
};

test.each(Object.keys(CLIENTS))(
  "%s is reached through HTTPS_PROXY, unless NO_PROXY names it",
  async (name) => {
    // It speaks no TLS, so each call fails at once.
    const [aws, proxy] = [await startServer(() => {}), await startServer(() => {})];
    const [tunnels, direct] = [[], []];
    proxy.http.on("connect", ({ url }, socket) => tunnels.push(url) && socket.end("HTTP/1.1 407 No\r\n\r\n"));
    aws.http.on("connection", (socket) => direct.push(socket));
    vi.stubEnv("AWS_ENDPOINT_URL", aws.origin.replace("http", "https"));
    vi.stubEnv("https_proxy", proxy.origin);
    for (const variable of ["no_proxy", "NO_PROXY"]) vi.stubEnv(variable, "");
    await expect(CLIENTS[name]()).rejects.toThrow();
    expect([tunnels, direct.length]).toEqual([[new URL(aws.origin).host], 0]);
    vi.stubEnv("NO_PROXY", "127.0.0.1");
    await expect(CLIENTS[name]()).rejects.toThrow();
    expect([tunnels.length, direct.length > 0]).toEqual([1, true]);
  },
);

test("more requests than there are sockets wait their turn, and all end", async () => {
  const server = await startServer((_, response) => response.end("ok"));
  const agent = awsTransport(1000).httpsAgent;
  const ask = async () => text((await once(get(server.origin, { agent }), "response"))[0]);
  expect(await Promise.all(Array.from({ length: 200 }, ask))).toEqual(Array(200).fill("ok"));
  agent.destroy();
});
