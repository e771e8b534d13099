import { keys } from "../../core/io/store/layout.ts";
import { collect, inParallel } from "../../core/io/store/objects.ts";
import type { Store } from "../../core/io/store/store.ts";
import { isPublished, refreshIndex } from "../../core/release/catalog.ts";
import { assertWhole, commitRelease } from "../../core/stages/commit/run.ts";
import { CommitInput } from "../../schemas/release.ts";
import { defineTask } from "../task.ts";

export const handler = defineTask({
  stage: "commit",
  input: CommitInput,
  cached: false,
  async run(input, { store }) {
    const { dataset, version } = input.manifest;
    if (await isPublished(store, dataset, version)) await assertWhole(store, dataset, version);
    else await publish(store, input);
    // Also for a published version: the build that published it may have died just before this.
    await refreshIndex(store, dataset);
    return {};
  },
});

async function publish(store: Store, { manifest, results }: CommitInput): Promise<void> {
  // The charting library is slow to load, and an unchanged rebuild never needs it.
  const { renderDocuments } = await import("../../core/report/documents.ts");
  const documents = await renderDocuments({
    manifest,
    results: await inParallel(results, async ({ path, output }) => ({
      path,
      text: (await collect(store.read(output.key))).toString(),
    })),
    read: (path) => store.read(keys.release(manifest.dataset, manifest.version) + path),
  });
  await commitRelease(store, manifest, documents);
}
