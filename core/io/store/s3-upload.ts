import { createHash } from "node:crypto";
import {
  AbortMultipartUploadCommand,
  type CompletedPart,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  PutObjectCommand,
  type S3Client,
  UploadPartCommand,
} from "@aws-sdk/client-s3";
import { Failure } from "../../errors.ts";
import { type Body, chunksOf } from "./store.ts";

/** S3 takes 10,000 parts, so an object may have 156 GiB. */
const PART_BYTES = 16 << 20;
const MAX_PARTS = 10_000;
const PARTS_IN_FLIGHT = 3;

const CONTENT_TYPES: Record<string, string> = {
  json: "application/json",
  jsonl: "application/jsonl",
  gz: "application/gzip",
  html: "text/html; charset=utf-8",
  md: "text/markdown; charset=utf-8",
  yaml: "application/yaml",
};

export type Target = { Bucket: string; Key: string };
type Send = <T>(request: (client: S3Client) => Promise<T>) => Promise<T>;

/** The object appears only after `body` has ended without an error. */
export async function upload(send: Send, target: Target, body: Body, once: boolean): Promise<void> {
  const condition = once ? { IfNoneMatch: "*" } : {};
  const ContentType = CONTENT_TYPES[target.Key.slice(target.Key.lastIndexOf(".") + 1)];
  let UploadId: string | undefined;
  const parts: Promise<CompletedPart>[] = [];
  try {
    for await (const { bytes, last } of partsOf(body)) {
      const content = { Body: bytes, ChecksumSHA256: createHash("sha256").update(bytes).digest("base64") };
      if (last && UploadId === undefined) {
        await send((s3) =>
          s3.send(new PutObjectCommand({ ...target, ...content, ...condition, ContentType })),
        );
        return;
      }
      const create = new CreateMultipartUploadCommand({
        ...target,
        ContentType,
        ChecksumAlgorithm: "SHA256",
      });
      UploadId ??= (await send((s3) => s3.send(create))).UploadId;
      const PartNumber = parts.length + 1;
      if (PartNumber > MAX_PARTS) throw new Failure("limit_exceeded", `${target.Key} is over 156 GiB`);
      const command = new UploadPartCommand({ ...target, ...content, UploadId, PartNumber });
      const { ChecksumSHA256 } = content;
      const part = send((s3) => s3.send(command)).then(({ ETag }) => ({ ETag, PartNumber, ChecksumSHA256 }));
      part.catch(() => undefined); // Awaited below; until then a rejection must not count as unhandled.
      parts.push(part);
      await parts.at(-PARTS_IN_FLIGHT);
    }
    const MultipartUpload = { Parts: await Promise.all(parts) };
    await send((s3) =>
      s3.send(new CompleteMultipartUploadCommand({ ...target, ...condition, UploadId, MultipartUpload })),
    );
  } catch (error) {
    if (UploadId !== undefined) {
      await Promise.allSettled(parts);
      // If this fails too, the bucket's lifecycle rule removes the parts.
      await send((s3) => s3.send(new AbortMultipartUploadCommand({ ...target, UploadId }))).catch(
        () => undefined,
      );
    }
    throw error;
  }
}

async function* partsOf(body: Body): AsyncGenerator<{ bytes: Buffer; last: boolean }> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(body)) {
    held.push(chunk);
    size += chunk.length;
    if (size <= PART_BYTES) continue;
    let rest = Buffer.concat(held);
    for (; rest.length > PART_BYTES; rest = rest.subarray(PART_BYTES)) {
      yield { bytes: rest.subarray(0, PART_BYTES), last: false };
    }
    held = [rest];
    size = rest.length;
  }
  yield { bytes: Buffer.concat(held), last: true };
}
