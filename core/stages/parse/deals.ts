// How the people of each source are dealt into shares, so that no later task holds more than a share's events.
import { Failure } from "../../errors.ts";
import { sumOf } from "../../math/numbers.ts";
import { loadKind } from "../../sources/kinds.ts";
import type { ParseInput } from "../../sources/parsed.ts";
import type { SplitFile } from "../split/stage.ts";
import type { RunView } from "../stage.ts";

/** The merge holds a range for each share of each part. */
const MAX_SHARES = 512;
/** Up to this many times its kind's size, a share still fits in a function's memory. */
const MAX_OVERFILL = 4;

export async function dealsOf(
  { request }: RunView,
  files: SplitFile[],
): Promise<Map<string | undefined, ParseInput["deal"]>> {
  const deals = new Map<string | undefined, ParseInput["deal"]>();
  const secrets = new Map(request.files.map(({ source_id, personal }) => [source_id, personal?.secret]));
  for (const [source, secret] of secrets) {
    const own = secret ? files.filter(({ personal }) => personal === source) : [];
    const kind = own.length > 0 && (await loadKind(own[0].raw.kind));
    if (!secret || !kind || !("shareBytes" in kind && kind.shareBytes)) continue;
    const bytes = sumOf(own, ({ parts }) => sumOf(parts, ({ start, end }) => end - start));
    const limit = MAX_SHARES * MAX_OVERFILL * kind.shareBytes;
    if (bytes > limit) {
      throw new Failure("limit_exceeded", `its files hold more than ${limit / (1 << 30)} GiB of text`, {
        source,
        hint: "Divide the people among several sources.",
      });
    }
    // Doubling, so that one more file seldom has the others parsed again.
    let shares = 1;
    while (shares < MAX_SHARES && shares * kind.shareBytes < bytes) shares *= 2;
    // Salted, or the file that a row is released in would tell something of the person's id.
    deals.set(source, { shares, salt: Number.parseInt(secret.sha256.slice(0, 8), 16) });
  }
  return deals;
}
