import { afterAll, expect, it, vi } from "vitest";
import { openStore, parseLocation } from "../../core/io/store/location.ts";
import { collect } from "../../core/io/store/objects.ts";
import { storeSuite } from "../store/suite.ts";
import { startMinio } from "../support/minio.ts";

const minio = await startMinio();
for (const [name, value] of Object.entries(minio.env)) vi.stubEnv(name, value);
afterAll(minio.stop);

storeSuite(async () => openStore(parseLocation(`s3://${await minio.createBucket()}/some/prefix`)));

it("does not take a missing bucket for a missing object", async () => {
  const store = await openStore(parseLocation("s3://no-such-bucket"));
  await expect(collect(store.read("runs/x"))).rejects.toMatchObject({ code: "store_failed" });
  await expect(store.write("runs/x", "x")).rejects.toThrow("bucket does not exist");
});
