import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkerFor } from "../../api/checker/threads.ts";
import { openNamed } from "../../api/releases.ts";
import type { StoreOptions } from "../../api/target.ts";
import { verifyRelease } from "../../core/audit/verify.ts";
import { Failure } from "../../core/errors.ts";
import {
  assertVisibility,
  isOnHub,
  type Published,
  publishCopy,
  type Visibility,
} from "../../core/release/copy/publish.ts";
import { pullRelease } from "../../core/release/copy/pull.ts";
import { findWhole } from "../../core/release/read/folders.ts";
import { explained, type Hub, hubAt } from "../../core/release/read/hub.ts";
import { assertNotWithdrawn, type Release } from "../../core/release/read/open.ts";
import { CARD_FILE } from "../../core/release/read/partial.ts";
import { HUMAN_OBSERVATIONS } from "../../core/tables/human-observations.ts";
import { rowCount } from "../../schemas/release.ts";
import { type OutputOptions, printResult } from "../output.ts";
import { fileProgress } from "../releases.ts";

type Options = StoreOptions & OutputOptions & { to: string; private?: boolean; public?: boolean };

export async function run(reference: string, options: Options): Promise<void> {
  const hub = hubAt(options.to);
  if (hub.revision) throw new Failure("bad_call", "--to takes no @: the tag is the release's own version");
  if (!hub.accessToken?.startsWith("hf_"))
    throw new Failure("bad_call", "HF_TOKEN must hold a token that may write to the Hub");
  const release = await openNamed(reference, options);
  await assertPublishable(release);
  const visibility = options.private ? "private" : options.public ? "public" : undefined;
  if (!visibility && rowCount(release.manifest.files, HUMAN_OBSERVATIONS.name) > 0)
    throw new Failure("bad_call", `${release.name} holds real people's rows, so say --public or --private`);
  await assertVisibility(hub, visibility).catch(explained(hub));
  const published = (await isOnHub(release, hub).catch(explained(hub)))
    ? { unchanged: true, files_sent: 0, files_kept: 0 }
    : await publish(release, hub, visibility);
  const address = `hf://datasets/${hub.repo.name}@${release.manifest.version}`;
  printResult(options, { release: release.address, address, ...published }, [
    published.unchanged
      ? `${release.name} is at ${address} already.`
      : `Published ${release.name} as ${address}: ${published.files_sent} files sent, ${published.files_kept} there already.`,
  ]);
}

async function assertPublishable(release: Release): Promise<void> {
  assertNotWithdrawn(release);
  if (release.partial)
    throw new Failure(
      "refused_by_policy",
      `${release.address} is a partial copy, and only whole releases are published`,
    );
  if ((await findWhole(release.folder, CARD_FILE))?.includes("\nlicense_link: LICENSES.md\n")) {
    throw new Failure("bad_release", `the Hub would refuse the license_link in the card of ${release.name}`, {
      hint: "An earlier novel-feedback wrote it. Build the release again, with a new `version`.",
    });
  }
}

/** What is verified and sent is one private copy, which holds no file that the release does not list. */
async function publish(release: Release, hub: Hub, visibility: Visibility): Promise<Published> {
  const dir = await mkdtemp(join(tmpdir(), "novel-feedback-publish-"));
  try {
    await pullRelease(release, dir, { onProgress: fileProgress("copied") });
    const { ok, checks } = await verifyRelease(await openNamed(dir, {}), {
      onProgress: fileProgress("verified"),
      checkerFor,
    });
    if (!ok) {
      throw new Failure("refused_by_policy", `${release.name} does not verify, so nothing was sent`, {
        details: checks.flatMap(({ name, findings }) =>
          findings.slice(0, 3).map((finding) => `${name}: ${finding}`),
        ),
      });
    }
    return await publishCopy(release, dir, hub, visibility).catch(explained(hub));
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
