import { Failure } from "../../core/errors.ts";
import { MOST_TURNS } from "../../core/loop/continuing/game.ts";
import type { Options } from "../evaluation/shared.ts";

const USUAL_TIMEOUT_SECONDS = { choose: 60, write: 300 };
const MOST_TIMEOUT_SECONDS = 86_400;
/** Each reader in play has a process. */
const MOST_CONCURRENCY = 64;

export async function run(
  reference: string,
  given: Omit<Options, "timeout"> & { timeout?: number },
): Promise<void> {
  const { task, concurrency, turns = 1, timeout = USUAL_TIMEOUT_SECONDS[task] } = given;
  if (!(timeout > 0 && timeout <= MOST_TIMEOUT_SECONDS))
    throw new Failure("bad_call", `--timeout must be above 0 and at most ${MOST_TIMEOUT_SECONDS} seconds`);
  if (concurrency > MOST_CONCURRENCY)
    throw new Failure("bad_call", `--concurrency may be ${MOST_CONCURRENCY} at most`);
  if (turns > MOST_TURNS) throw new Failure("bad_call", `--turns may be ${MOST_TURNS} at most`);
  if (task === "choose" && given.page !== undefined)
    throw new Failure("bad_call", "--page shows written stories", {
      hint: "Add --task write, or use --log.",
    });
  if (task === "choose" && given.readerEndpoint !== undefined)
    throw new Failure("bad_call", "--reader-endpoint perceives what an agent writes", {
      hint: "Add --task write. To choose among chapters that a model has perceived, build with `reader` in the manifest.",
    });
  const { evaluate } = await (task === "write"
    ? import("../evaluation/write.ts")
    : import("../evaluation/choose.ts"));
  await evaluate(reference, { ...given, timeout });
}
