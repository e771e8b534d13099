import { Readable } from "node:stream";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  type ListObjectsV2CommandOutput,
  paginateListObjectsV2,
  S3Client,
} from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { Transient } from "../../errors.ts";
import { awsTransport } from "../aws-transport.ts";
import { assertKey, assertRemovable, isWriteOnce, zoneOf } from "./layout.ts";
import type { S3Location } from "./location.ts";
import { explainS3, isMissingKey, statusOf } from "./s3-errors.ts";
import { type Body, chunksOf, type Entry, notFound, type Range, type Store } from "./store.ts";

const ATTEMPTS = 6;

/** S3 takes 10,000 parts, so an object may have 156 GiB. It appears only after its body has ended well. */
const PARTS = { partSize: 16 << 20, queueSize: 3 };

const CONTENT_TYPES: Record<string, string> = {
  json: "application/json",
  jsonl: "application/jsonl",
  gz: "application/gzip",
  html: "text/html; charset=utf-8",
  md: "text/markdown; charset=utf-8",
  yaml: "application/yaml",
};

export class S3Store implements Store {
  readonly #location: S3Location;
  readonly #client: S3Client;

  constructor(location: S3Location) {
    this.#location = location;
    const customEndpoint = Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL);
    this.#client = new S3Client({
      // Servers such as MinIO have no host name for each bucket, and need no particular region.
      forcePathStyle: customEndpoint,
      region: customEndpoint ? process.env.AWS_REGION || "us-east-1" : undefined,
      followRegionRedirects: true,
      maxAttempts: ATTEMPTS,
      requestChecksumCalculation: "WHEN_REQUIRED",
      responseChecksumValidation: "WHEN_REQUIRED",
      requestHandler: awsTransport(120_000),
    });
  }

  address(key: string): string {
    const { Bucket, Key } = this.#target(key);
    return `s3://${Bucket}/${Key}`.replace(/\/$/, "");
  }

  async size(key: string): Promise<number | undefined> {
    try {
      return (await this.#client.send(new HeadObjectCommand(this.#target(key)))).ContentLength;
    } catch (error) {
      if (isMissingKey(error)) return undefined;
      throw explainS3(error, this.address(key));
    }
  }

  /** A body that breaks off is asked for again from where it stopped. */
  async *read(key: string, range?: Range): AsyncGenerator<Uint8Array> {
    let at = range?.start ?? 0;
    let IfMatch: string | undefined;
    for (let attempt = 1; !range || at < range.end; attempt++) {
      let body: Readable | undefined;
      try {
        const Range = range || at > 0 ? `bytes=${at}-${range ? range.end - 1 : ""}` : undefined;
        const response = await this.#client.send(
          new GetObjectCommand({ ...this.#target(key), Range, IfMatch }),
        );
        IfMatch = response.ETag;
        body = response.Body as Readable;
        for await (const chunk of body as AsyncIterable<Buffer>) {
          at += chunk.length;
          yield chunk;
        }
        return;
      } catch (error) {
        if (statusOf(error) === 416) return;
        if (isMissingKey(error)) throw notFound(this.address(key));
        if (statusOf(error) === 412) throw new Transient(`${this.address(key)} changed while it was read`);
        const explained = explainS3(error, this.address(key));
        if (!body || !(explained instanceof Transient) || attempt === ATTEMPTS) throw explained;
      } finally {
        // An unread body would hold its socket for ever.
        body?.destroy();
      }
    }
  }

  async write(key: string, body: Body, options: { once?: boolean } = {}): Promise<boolean> {
    const once = isWriteOnce(key) || Boolean(options.once);
    const params = {
      ...this.#target(key),
      Body: Readable.from(chunksOf(body), { highWaterMark: 1 }),
      ContentType: CONTENT_TYPES[key.slice(key.lastIndexOf(".") + 1)],
      ChecksumAlgorithm: "SHA256" as const,
      IfNoneMatch: once ? "*" : undefined,
    };
    try {
      await new Upload({ client: this.#client, params, ...PARTS }).done();
      return true;
    } catch (error) {
      if (error === params.Body.errored) throw error;
      if (statusOf(error) === 412) return false;
      const explained = explainS3(error, this.address(key));
      // MinIO hangs up on a refused write before its 412 can be read.
      if (once && explained instanceof Transient && (await this.size(key)) !== undefined) return false;
      throw explained;
    }
  }

  async *list(prefix: string): AsyncGenerator<Entry> {
    for await (const page of this.#pages(prefix)) {
      for (const { Key = "", Size = 0, LastModified = new Date(0) } of page.Contents ?? []) {
        yield { key: Key.slice(this.#location.prefix.length), bytes: Size, modified: LastModified };
      }
    }
  }

  async folders(prefix: string): Promise<string[]> {
    const names: string[] = [];
    const skip = this.#target(prefix).Key.length;
    for await (const page of this.#pages(prefix, "/")) {
      for (const { Prefix = "" } of page.CommonPrefixes ?? []) names.push(Prefix.slice(skip, -1));
    }
    return names;
  }

  async remove(key: string): Promise<void> {
    assertRemovable(key);
    await this.#client.send(new DeleteObjectCommand(this.#target(key))).catch((error: unknown) => {
      throw explainS3(error, this.address(key));
    });
  }

  async *#pages(prefix: string, Delimiter?: string): AsyncGenerator<ListObjectsV2CommandOutput> {
    const { Bucket, Key: Prefix } = this.#target(prefix);
    try {
      yield* paginateListObjectsV2({ client: this.#client }, { Bucket, Prefix, Delimiter });
    } catch (error) {
      throw explainS3(error, this.address(prefix));
    }
  }

  #target(key: string): { Bucket: string; Key: string } {
    if (key !== "") assertKey(key);
    return { Bucket: this.#location.buckets[zoneOf(key)], Key: this.#location.prefix + key };
  }
}
