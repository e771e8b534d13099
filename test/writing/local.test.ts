// What a local model needs besides its library: test/services/local-model.test.ts runs the real one.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../core/digest.ts";
import { Batch } from "../../core/io/models/batch.ts";
import { weightsOf } from "../../core/io/models/weights.ts";
import { FolderStore } from "../../core/io/store/folder.ts";
import { sendFile, startServer } from "../support/http-server.ts";
import { tempFolder } from "../support/temp.ts";

const BYTES = Buffer.from("GGUF and so on");
const PIN = { sha256: sha256(BYTES), bytes: BYTES.length };

test("a model's file is downloaded once, and no file is run that is not the pinned one", async () => {
  const server = await startServer((request, response) => sendFile(request, response, BYTES));
  const [file, store] = [{ ...PIN, url: `${server.origin}/m.gguf` }, new FolderStore(tempFolder())];
  expect([await weightsOf(file, store), await weightsOf(file, store)]).toEqual(
    Array(2).fill(store.address(`raw/sha256/${PIN.sha256}`)),
  );
  expect(server.requests).toHaveLength(1);
  const path = join(tempFolder(), "m.gguf");
  await expect(weightsOf({ ...PIN, path })).rejects.toMatchObject({ code: "not_found" });
  writeFileSync(path, "GGUF and so ON");
  await expect(weightsOf({ ...PIN, path })).rejects.toMatchObject({ code: "checksum_mismatch" });
});

test("a batch steps in the order of its slots, reuses a prompt, grows when idle, and outlives a failure", async () => {
  const [sizes, order] = [[], []];
  const batch = new Batch(2, async (contextSize) => {
    sizes.push(contextSize);
    let slots = 0;
    const getSequence = () => ({
      slot: slots++,
      compareContextTokens([first]) {
        return { firstDifferentIndex: Number(first === this.first) };
      },
    });
    return { contextSize, getSequence, dispose: async () => order.push("grow") };
  });
  const run = (first, size = 100) =>
    batch.run({
      prompt: [first],
      size,
      async *steps(sequence) {
        if (first === "bad") throw new Error("bad");
        sequence.first = first;
        for (const _ of [1, 2]) yield order.push(`${first}${sequence.slot}`);
      },
    });
  await Promise.all([run("a"), run("b")]);
  await Promise.all([run("b"), run("c", 600)]);
  await expect(run("bad")).rejects.toThrow("bad");
  await run("d");
  expect(order.join(" ")).toBe("a0 b1 a0 b1 b1 b1 grow c0 c0 d0 d0");
  expect(sizes).toEqual([512, 1024]);
});
