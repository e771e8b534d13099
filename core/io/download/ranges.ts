// Servers get Range wrong in many ways, so an answer is judged by its bytes as well as by its headers.
import type { Answer } from "./request.ts";

/** A resumed request starts this much early, so that its first bytes can be compared with our last. */
export const OVERLAP_BYTES = 64;

/** A request for the file from byte `from`, where we already hold `overlap`. */
export type Asked = { from: number; overlap: Buffer; total?: number };

function contentRange({ headers }: Answer): { start: number; total?: number } | undefined {
  const match = /^bytes[ =](\d+)-\d+\/(?:(\d+)|\*)$/i.exec(String(headers["content-range"] ?? ""));
  return match ? { start: Number(match[1]), total: match[2] ? Number(match[2]) : undefined } : undefined;
}

function contentLength({ headers }: Answer): number | undefined {
  return headers["content-length"] === undefined ? undefined : Number(headers["content-length"]);
}

/** Whether the body starts at the file's first byte, as it does when a server ignores Range. */
export function startsOver(answer: Answer, { from, total }: Asked): boolean {
  const range = contentRange(answer);
  if (range) return range.start === 0;
  return from === 0 || (answer.status === 200 && total !== undefined && contentLength(answer) === total);
}

/** Whether the body is the part that was asked for. Some servers send it with 200 and no Content-Range. */
export function goesOn(answer: Answer, { from, overlap, total }: Asked): boolean {
  const range = contentRange(answer);
  const inPlace = range
    ? range.start === from
    : total !== undefined && contentLength(answer) === total - from;
  const shared = Math.min(overlap.length, answer.head.length);
  return answer.status !== 416 && inPlace && overlap.compare(answer.head, 0, shared, 0, shared) === 0;
}

/** The size of the whole file, if the server states it. */
export function statedTotal(answer: Answer, fromStart: boolean): number | undefined {
  const range = contentRange(answer);
  if (range) return range.total ?? answer.hub.bytes;
  return (fromStart ? contentLength(answer) : undefined) ?? answer.hub.bytes;
}
