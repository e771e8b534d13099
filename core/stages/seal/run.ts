import * as z from "zod";
import { Version } from "../../../schemas/common.ts";
import type { Claim } from "../../../schemas/release.ts";
import { Draft } from "../../../schemas/release.ts";
import type { Outcome } from "../../../schemas/request.ts";
import { digestOf } from "../../digest.ts";
import { Failure } from "../../errors.ts";
import { keys } from "../../io/store/layout.ts";
import { inParallel, writeJson } from "../../io/store/objects.ts";
import type { Store } from "../../io/store/store.ts";
import {
  compareVersions,
  findClaim,
  findWithdrawal,
  isPublished,
  readIndex,
  takenVersions,
} from "../../release/catalog.ts";
import { describeDifference, differences } from "../../release/differences.ts";
import { identityOf, releaseDigest } from "../../release/identity.ts";
import { taskOf } from "../task.ts";

const FIRST_VERSION = "1.0.0";
const DIFFERENCES_SHOWN = 20;

export const SealInput = z.object({ version: Version.optional(), draft: Draft });
export type SealInput = z.infer<typeof SealInput>;

export type SealResult = Pick<Outcome, "version" | "content_digest" | "release_digest" | "unchanged">;

export const task = taskOf(SealInput, (input, { store }) => seal(store, input));

/** Claims a version with one conditional write. From then on only equal content can go under it. */
export async function seal(
  store: Store,
  { version: wanted, draft }: SealInput,
  dryRun = false,
): Promise<SealResult> {
  const { dataset } = draft;
  const identity = identityOf(draft);
  const claim: Claim = { release_digest: releaseDigest(identity), identity };
  for (;;) {
    const taken = await takenVersions(store, dataset);
    const claims = await inParallel(taken, (version) => findClaim(store, dataset, version));
    const equal = taken.filter((_, i) => claims[i]?.release_digest === claim.release_digest);
    // The same rows on the same terms would undo a takedown, whatever their number or parameters.
    const alike = taken.filter((_, i) => claims[i] && substanceOf(claims[i]) === substanceOf(claim));
    for (const version of new Set([...alike, wanted ?? []].flat()))
      await assertNotWithdrawn(store, dataset, version);

    const version = wanted ?? (await stillCurrent(store, dataset, equal.at(-1))) ?? nextMinor(taken.at(-1));
    if (taken.includes(version) && !equal.includes(version)) {
      throw await conflict(store, version, claims[taken.indexOf(version)], claim);
    }
    if (equal.includes(version) || dryRun || (await writeJson(store, keys.claim(dataset, version), claim))) {
      const unchanged = await isPublished(store, dataset, version);
      return {
        version,
        content_digest: identity.content_digest,
        release_digest: claim.release_digest,
        unchanged,
      };
    }
    // Another build took the version a moment ago, so look again.
  }
}

function substanceOf({ identity: { content_digest, sources } }: Claim): string {
  return digestOf({ content_digest, sources });
}

/** A build that goes back to older content takes a new version, or @latest would not be what was just built. */
async function stillCurrent(
  store: Store,
  dataset: string,
  version: string | undefined,
): Promise<string | undefined> {
  if (version === undefined) return undefined;
  const { latest } = await readIndex(store, dataset);
  return latest === null || compareVersions(version, latest) >= 0 ? version : undefined;
}

function nextMinor(latest: string | undefined): string {
  if (latest === undefined) return FIRST_VERSION;
  const [major, minor] = latest.split(".").map(Number);
  return `${major}.${minor + 1}.0`;
}

async function assertNotWithdrawn(store: Store, dataset: string, version: string): Promise<void> {
  const withdrawal = await findWithdrawal(store, dataset, version);
  if (!withdrawal) return;
  throw new Failure(
    "refused_by_policy",
    `${dataset}@${version} was withdrawn (${withdrawal.reason}), so neither its version nor its content is published again`,
    { hint: "Correct the manifest, for instance with `exclude`, and remove or raise `version`." },
  );
}

async function conflict(
  store: Store,
  version: string,
  theirs: Claim | undefined,
  ours: Claim,
): Promise<Failure> {
  const { dataset } = ours.identity;
  const state = (await isPublished(store, dataset, version))
    ? "is already published"
    : "is claimed by an unfinished build";
  const found = theirs ? differences(theirs.identity, ours.identity).map(describeDifference) : [];
  const more = found.length - DIFFERENCES_SHOWN;
  return new Failure("version_conflict", `${dataset}@${version} ${state}, with other content`, {
    details: [...found.slice(0, DIFFERENCES_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])],
    hint: "A version never changes. Raise `version`, or remove it to take the next minor.",
  });
}
