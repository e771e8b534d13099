import type { Problem } from "../../../schemas/problem.ts";
import { Failure } from "../../errors.ts";
import { splitHome, type Zone, zoneOf } from "./layout.ts";
import type { Store } from "./store.ts";

const REMEDIES: Record<Exclude<Zone, "personal">, Pick<Problem, "code" | "hint">> = {
  raw: {
    code: "checksum_mismatch",
    hint: "Something other than a build changed it. Remove it, and the next build stores it again.",
  },
  // A run starts over at the first of these, so a person sees only one that came after that.
  work: {
    code: "cache_changed",
    hint: "Build again, and it is made again. If this recurs, check the disk and what else writes to the store.",
  },
  releases: {
    code: "damaged",
    hint: "Something other than a build changed it. Restore it from a copy or, if its version is unpublished, remove it.",
  },
};

/** An object no longer has the digest that it was written with. */
export class ChangedBytes extends Failure {
  constructor(store: Pick<Store, "address">, key: string, how = "has changed") {
    const zone = zoneOf(splitHome(key)[1]);
    super([
      {
        ...REMEDIES[zone === "personal" ? "work" : zone],
        message: `${store.address(key)} ${how} since it was written`,
      },
    ]);
  }
}
