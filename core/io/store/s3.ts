import type { Readable } from "node:stream";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2CommandOutput,
  S3Client,
} from "@aws-sdk/client-s3";
import { Transient } from "../../errors.ts";
import { assertKey, assertRemovable, isWriteOnce, zoneOf } from "./layout.ts";
import type { S3Location } from "./location.ts";
import { explainS3, isMissingKey, statusOf } from "./s3-errors.ts";
import { type Target, upload } from "./s3-upload.ts";
import { type Body, type Entry, notFound, type Range, type Store } from "./store.ts";

const ATTEMPTS = 6;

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
      requestHandler: { connectionTimeout: 10_000, socketTimeout: 120_000 },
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
    const send = <T>(request: (client: S3Client) => Promise<T>): Promise<T> =>
      request(this.#client).catch((error: unknown) => {
        throw statusOf(error) === 412 ? error : explainS3(error, this.address(key));
      });
    try {
      await upload(send, this.#target(key), body, once);
      return true;
    } catch (error) {
      if (statusOf(error) === 412) return false;
      // MinIO hangs up on a refused write before its 412 can be read.
      if (once && error instanceof Transient && (await this.size(key)) !== undefined) return false;
      throw error;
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
    let ContinuationToken: string | undefined;
    do {
      const command = new ListObjectsV2Command({ Bucket, Prefix, Delimiter, ContinuationToken });
      const page = await this.#client.send(command).catch((error: unknown) => {
        throw explainS3(error, this.address(prefix));
      });
      yield page;
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  #target(key: string): Target {
    if (key !== "") assertKey(key);
    return { Bucket: this.#location.buckets[zoneOf(key)], Key: this.#location.prefix + key };
  }
}
