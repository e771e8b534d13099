import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import { EnvHttpProxyAgent, request } from "undici";
import { codeOf, Failure, messageOf } from "../../errors.ts";
import { Setback, TRIES } from "./backoff.ts";

const CONNECT_MS = 7000;

/** The host was there and hung up. Any other error before the headers means that it was not reached. */
const HUNG_UP = new Set(["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"]);

export type Response = { status: number; headers: IncomingHttpHeaders; body: Readable };

/**
 * The sockets of one try. Every wait on them has our own time limit: undici's do not cover a proxy's
 * handshake, nor a body under backpressure. Every fault of the network comes out as a `Setback`.
 */
export class Connection {
  readonly #dispatcher = proxyAwareAgent();

  constructor(
    private readonly stallMs: number,
    private readonly signal?: AbortSignal,
  ) {}

  /** `request`, because `fetch` decompresses a body even when asked not to, which changes its hash. */
  async get(url: URL, headers: Record<string, string | undefined>): Promise<Response> {
    try {
      const response = await this.#inTime(request(url, { dispatcher: this.#dispatcher, headers }));
      response.body.on("error", () => undefined); // `read` meets it again, and an unread body's is of no use.
      return { status: response.statusCode, headers: response.headers, body: response.body };
    } catch (error) {
      throw error instanceof Setback ? error : noAnswer(url, error);
    }
  }

  async *read(body: Readable): AsyncGenerator<Buffer> {
    const chunks: AsyncIterator<Buffer> = body[Symbol.asyncIterator]();
    try {
      for (
        let next = await this.#inTime(chunks.next());
        !next.done;
        next = await this.#inTime(chunks.next())
      ) {
        yield next.value;
      }
    } catch (error) {
      if (error instanceof Setback) throw error;
      // A stream's iterator drops what had arrived, unread, before the error.
      for (let rest = body.read(); rest !== null; rest = body.read()) yield rest;
      throw new Setback(`the connection broke (${messageOf(error)})`);
    }
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  #inTime<T>(work: Promise<T>): Promise<T> {
    const { stallMs, signal } = this;
    return new Promise((resolve, reject) => {
      const stop = (): void => {
        done();
        reject(new Setback(`the server sent nothing for ${stallMs / 1000} s`, { tries: TRIES.silent }));
      };
      const timer = setTimeout(stop, stallMs);
      const done = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", stop);
      };
      work.then(resolve, reject).finally(done);
      if (signal?.aborted) stop();
      else signal?.addEventListener("abort", stop);
    });
  }
}

export function proxyAwareAgent(): EnvHttpProxyAgent {
  try {
    // Most proxies refuse a tunnel to port 80, so only https is tunnelled.
    return new EnvHttpProxyAgent({ proxyTunnel: false, connect: { timeout: CONNECT_MS } });
  } catch {
    // The value is not shown, as it may hold a password.
    throw new Failure("download_failed", "HTTP_PROXY or HTTPS_PROXY is not a proxy's URL", {
      hint: "Write it as http://HOST:PORT.",
    });
  }
}

function noAnswer(url: URL, error: unknown): Setback {
  const code = codeOf(error) ?? "";
  if (HUNG_UP.has(code)) return new Setback(`${url.host} hung up without an answer`);
  return new Setback(`no answer from ${url.host} (${messageOf(error).trim()})`, {
    unreachable: true,
    tries: code === "UND_ERR_CONNECT_TIMEOUT" ? TRIES.silent : TRIES.unlikely,
    hint: /CERT|SIGNATURE/.test(code)
      ? "If your network has its own certificate authority, name its file in NODE_EXTRA_CA_CERTS."
      : "Check the URL, the network and HTTPS_PROXY. Without a network, use `build --mirror DIR`.",
  });
}
