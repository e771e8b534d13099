// What `evaluate` needs for a researcher's agent: which readers it meets, and a log of its turns.

import type { Answer } from "../../schemas/agent-protocol.ts";
import type { Split } from "../../schemas/common.ts";
import { now } from "../awaitable.ts";
import { Failure } from "../errors.ts";
import { tenThousandths } from "../math/numbers.ts";
import { novelsOf } from "../readers/rules/simulation.ts";
import { type Arena, Match } from "./arena.ts";
import { Referee } from "./referee.ts";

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
  if (
    split !== "all" &&
    !novelsOf(arena.readers.world, split).some((novel) => arena.novels.includes(novel))
  ) {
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
    if (split === "all" || new Match(arena, n).seat.split === split) numbers.push(n);
  }
  return numbers;
}

/** Plays an episode again from its answers, and says what happened on each turn. The gains add up to its Return. */
export function turnLog(match: Match, answers: Answer[]): object[] {
  const referee = new Referee(match);
  const { episode, task, reader } = referee;
  const { reader_id, novel_id } = match.start;
  return answers.map((answer, at) => {
    const [{ offer }, before, best] = [episode, referee.tally().return, task.best(reader)];
    const event = now(episode.step(answer));
    const hidden = {
      hidden_utility: tenThousandths(episode.turns[at].utility),
      hidden_oracle: { ...best, utility: tenThousandths(best.utility) },
      hidden_gain: (referee.tally().return - before) / 1000,
    };
    return { reader_id, novel_id, ...offer, answer, event, ...hidden };
  });
}
