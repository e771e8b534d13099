// Gives a request's personal files their copies. That comes before the request, which names the copies' digests.
import { retainedFrom } from "../../schemas/personal.ts";
import type { Problem } from "../../schemas/problem.ts";
import { Failure, problemsOf } from "../errors.ts";
import { readLocal } from "../io/mirror.ts";
import { keys } from "../io/store/layout.ts";
import { ONE_PASS_BYTES } from "../io/store/raw.ts";
import type { Chunks, Store } from "../io/store/store.ts";
import { admit, identityGuard, usableCopy } from "../personal/admit.ts";
import { cleanse } from "../personal/cleanse.ts";
import { copiesOf, findCopy } from "../personal/copies.ts";
import { secretFor } from "../personal/pseudonyms.ts";
import { assertNobodyReturns, formerSources } from "../personal/renamed.ts";
import { saveRequests, saveTerms, standingRequests } from "../personal/standing.ts";
import type { Code } from "./code.ts";
import { EarlySplit } from "./early-split.ts";
import { changedMeanwhile, type FoundFile } from "./found-file.ts";

/**
 * A file that cannot be taken is left out, and adds to `problems`. Only with `mayStore` does it write.
 * With `code` too, a large file is split as it is copied.
 */
export async function placePersonal(
  store: Store,
  dataset: string,
  all: FoundFile[],
  mayStore: boolean,
  problems: Problem[],
  code?: Code,
): Promise<FoundFile[]> {
  const placed = new Map<FoundFile, FoundFile>();
  const sources = [...new Set(all.flatMap(({ personal }) => personal ?? []))];
  const former = mayStore
    ? await formerSources(
        store,
        dataset,
        sources.map(({ id }) => id),
      )
    : [];
  for (const source of sources) {
    const secret = await secretFor(store, source, mayStore);
    const [stored, splits] = [new Map<FoundFile, boolean>(), new Map<FoundFile, EarlySplit>()];
    const refuse = ({ file }: FoundFile, error: unknown): void => {
      problems.push(...problemsOf(error, { source: source.id, file: file.name }));
    };
    const [own, assertSamePeople] = [
      all.filter(({ personal }) => personal === source),
      await identityGuard(store, source.id),
    ];
    if (mayStore)
      await saveTerms(store, source.id, {
        consent: source.consent ?? {},
        retained_from: retainedFrom(source),
      });
    // A log that has grown still begins with the events that `gc` has erased, and they are not stored again.
    const erased = (await copiesOf(store, source.id)).reduce(
      (most, copy) => Math.max(most, copy.erased_before),
      0,
    );
    const expired = Math.min(erased, retainedFrom(source));
    for (const found of own) {
      try {
        await assertSamePeople(found.file);
        const { name, settings, bytes = 0 } = found.file;
        if (code && bytes >= ONE_PASS_BYTES)
          splits.set(found, new EarlySplit(store, code, { kind: source.kind, name, settings }));
        const read = (await usableCopy(store, source, found.file))
          ? undefined
          : readerOf(found, splits.get(found));
        if (mayStore) await admit(store, source, found.file, secret.key, read);
        await assertNobodyReturns(store, source.id, found.file.sha256, former);
        stored.set(found, mayStore || !read);
      } catch (error) {
        const changed = error instanceof Failure && error.code === "checksum_mismatch" && found.local;
        refuse(found, changed ? changedMeanwhile(changed) : error);
      }
    }
    const removed = mayStore ? (await cleanse(store, source.id, () => expired)).removed : [];
    const standing = await standingRequests(
      store,
      source.id,
      own.map(({ file }) => file.sha256),
      mayStore,
    );
    const requests = await saveRequests(store, source.id, standing, mayStore);
    for (const [found, isStored] of stored) {
      const { sha256, bytes = 0 } = found.file;
      const unfit = removed.find((copy) => copy.sha256 === sha256);
      const copy = (isStored && (await findCopy(store, source.id, sha256))?.stored) || {
        key: keys.home(source.id) + keys.raw(sha256),
        sha256,
        bytes,
      };
      // A copy that was cleansed has other bytes than those that were split.
      if (!unfit && copy.sha256 === sha256) await splits.get(found)?.save(copy, source.id);
      const file = {
        ...found.file,
        bytes: found.file.bytes ?? copy.bytes,
        personal: { copy, secret, requests },
      };
      if (unfit)
        refuse(found, new Failure("bad_input", `it cannot be cleansed of forgotten people: ${unfit.reason}`));
      else placed.set(found, { file, stored: isStored, local: isStored ? undefined : found.local });
    }
  }
  return all.flatMap((found) => (found.personal ? (placed.get(found) ?? []) : found));
}

function readerOf({ file, local, pack }: FoundFile, split?: EarlySplit): () => Chunks {
  if (local)
    return pack ?? ((): Chunks => split?.through(readLocal(local), file.bytes ?? 0) ?? readLocal(local));
  throw new Failure("not_found", "neither its path, the mirror nor the store has it");
}
