// The closed loop for an agent that is not ours, and that may take its time.
import type { Answer, Offer, Start } from "../../../schemas/agent-protocol.ts";
import type { Split } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import type { Tally } from "../../../schemas/scores.ts";
import { Failure } from "../../errors.ts";
import { splitOf, splitsByWork } from "../simulation/splits.ts";
import { type Arena, Match } from "./arena.ts";
import { Referee } from "./referee.ts";

export type OutsideAgent = {
  start(start: Start): void;
  choose(offer: Offer): Promise<Answer>;
  observe(event: ObservedEvent): void;
};

/** For a release without a leaderboard. */
const DEFAULT_READERS = 200;

/**
 * The numbers of a split's first `count` readers. With no count, those of its readers that are on the leaderboard,
 * whose readers are the first `ranked` of all.
 */
export function readersOf(
  arena: Arena,
  split: Split | "all",
  ranked: number | undefined,
  count?: number,
): number[] {
  const byWork = splitsByWork(arena.readers.world.novels.length);
  if (split !== "all" && byWork && !arena.novels.some(({ work_id }) => splitOf(work_id) === split)) {
    throw new Failure(
      "not_found",
      `the ${split} split has no novel that is long enough for the closed loop`,
      {
        hint: "Use another --split, or --split all.",
      },
    );
  }
  const limit = count === undefined ? ranked : undefined;
  const wanted = count ?? ranked ?? DEFAULT_READERS;
  const numbers: number[] = [];
  for (let n = 0; numbers.length < wanted && (numbers.length === 0 || n < (limit ?? n + 1)); n++) {
    if (split === "all" || new Match(arena, n).split === split) numbers.push(n);
  }
  return numbers;
}

export async function playOutside(match: Match, agent: OutsideAgent): Promise<Tally> {
  const referee = new Referee(match);
  agent.start(match.start);
  for (let offer = referee.next(); offer; offer = referee.next())
    agent.observe(referee.play(await agent.choose(offer)));
  return referee.finish();
}
