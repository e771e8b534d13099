import { codeOf, Failure, messageOf, Transient } from "../../errors.ts";

const NETWORK_CODES = new Set([
  "ECONNRESET",
  "ECONNREFUSED",
  "ECONNABORTED",
  "EPIPE",
  "ETIMEDOUT",
  "EAI_AGAIN",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "ERR_STREAM_PREMATURE_CLOSE",
]);

/** Servers agree on statuses, but not on the names of errors. */
export function statusOf(error: unknown): number | undefined {
  return (error as { $metadata?: { httpStatusCode?: number } } | undefined)?.$metadata?.httpStatusCode;
}

export function nameOf(error: unknown): string {
  return error instanceof Error ? error.name : "";
}

export function isMissingKey(error: unknown): boolean {
  return statusOf(error) === 404 && nameOf(error) !== "NoSuchBucket";
}

/** The one place that decides which S3 errors are worth another try. */
export function explainS3(error: unknown, address: string): Error {
  if (error instanceof Failure || error instanceof Transient) return error;
  const status = statusOf(error) ?? 0;
  const message = `${address}: ${messageOf(error)}${status >= 300 ? ` (HTTP ${status})` : ""}`;
  const transient =
    // 409 is a conditional write that met another one; S3 asks for it to be sent again.
    [408, 409, 429].includes(status) ||
    status >= 500 ||
    ["TimeoutError", "RequestTimeout", "NoSuchUpload"].includes(nameOf(error)) ||
    NETWORK_CODES.has(codeOf(error) ?? "");
  if (transient) return new Transient(message, { cause: error });
  return new Failure("store_failed", message, {
    hint: "Check that the bucket exists, and that your AWS credentials and region give access to it.",
  });
}
