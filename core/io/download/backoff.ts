import type { IncomingHttpHeaders } from "node:http";
import { setTimeout } from "node:timers/promises";
import { Failure } from "../../errors.ts";
import { publicUrl } from "./urls.ts";

/** How a download waits. Tests pass their own, to be quick. */
export type Timing = {
  /** A connection that is silent for this long is given up. */
  stallMs: number;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
};

export const TIMING: Timing = {
  stallMs: 20_000,
  sleep: (ms, signal) => setTimeout(ms, undefined, { signal }),
};

/** Tries in a row that bring no new byte, before a download fails. */
export const TRIES = {
  /** Each of these has taken a whole timeout. */
  silent: 2,
  /** The host is not there, or a signed link was refused although it is fresh. */
  unlikely: 3,
  usual: 6,
  /** The server has said when to come back, or much has arrived already. */
  patient: 12,
} as const;

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 15_000;

/** Hugging Face counts requests in windows of five minutes. */
export const MAX_ASKED_MS = 330_000;

/** A try that failed in a way that the next one may not. It never leaves this folder. */
export class Setback extends Error {
  constructor(
    message: string,
    readonly advice: { tries?: number; askedMs?: number; hint?: string; unreachable?: boolean } = {},
  ) {
    super(message);
  }
}

/** The one place that decides which statuses are worth another try. */
export function isTransient(status: number): boolean {
  return [408, 425, 429].includes(status) || status >= 500;
}

export function downloadFailed(url: string, cause: string, hint?: string): Failure {
  return new Failure("download_failed", `cannot download ${publicUrl(url)}: ${cause}`, { hint });
}

/** The wait after `failures` tries in a row have failed. The jitter keeps parallel tasks apart. */
export function delayAfter(url: string, failures: number, { message, advice }: Setback): number {
  const { askedMs = 0 } = advice;
  if (askedMs > MAX_ASKED_MS) {
    const cause = `${message}, and the server asks for a wait of ${Math.ceil(askedMs / 1000)} s`;
    throw downloadFailed(url, cause, "Run the command again after that.");
  }
  return askedMs + backoffAfter(failures);
}

export function backoffAfter(failures: number): number {
  const backoff = Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** Math.max(0, failures - 1));
  return (backoff * (1 + Math.random())) / 2;
}

/** The wait that a response asks for, by Retry-After or by `RateLimit: "api";r=0;t=55`. */
export function askedWait(headers: IncomingHttpHeaders): number | undefined {
  const spent = String(headers.ratelimit ?? "")
    .split(",")
    .filter((limit) => !/;\s*r=[1-9]/.test(limit));
  const resets = spent.map((limit) => Number(/;\s*t=(\d+)/.exec(limit)?.[1]) * 1000);
  const waits = [retryAfter(headers), ...resets].filter(Number.isFinite);
  return waits.length > 0 ? Math.max(0, ...waits) : undefined;
}

function retryAfter(headers: IncomingHttpHeaders): number {
  const value = String(headers["retry-after"] ?? "").trim();
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  // A date is on the server's clock, which need not agree with ours.
  return Date.parse(value) - (Date.parse(String(headers.date)) || Date.now());
}
