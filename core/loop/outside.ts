// The closed loop for an agent that is not ours, and that may take its time.
import type { Answer, Offer, Start } from "../../schemas/agent-protocol.ts";
import type { Split } from "../../schemas/common.ts";
import type { ObservedEvent } from "../../schemas/feedback.ts";
import type { EpisodeTally } from "../../schemas/scores.ts";
import { Failure } from "../errors.ts";
import { tenThousandths } from "../math/numbers.ts";
import { novelsOf } from "../readers/rules/simulation.ts";
import { type Arena, Match } from "./arena.ts";
import { oracleAnswer } from "./oracle.ts";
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
    if (split === "all" || new Match(arena, n).split === split) numbers.push(n);
  }
  return numbers;
}

export type Played = { tally: EpisodeTally; answers: Answer[] };

export async function playOutside(match: Match, agent: OutsideAgent): Promise<Played> {
  const referee = new Referee(match);
  const answers: Answer[] = [];
  agent.start(match.start);
  for (let offer = referee.next(); offer; offer = referee.next()) {
    const answer = await agent.choose(offer);
    answers.push(answer);
    agent.observe(referee.play(answer));
  }
  return { tally: referee.finish(), answers };
}

/** Plays a reading again from its answers, and says what happened on each turn. The gains add up to its Return. */
export function turnLog(match: Match, answers: Answer[]): object[] {
  const referee = new Referee(match);
  const { episode } = referee;
  const { reader_id, novel_id } = match.start;
  return answers.map((answer) => {
    const [offer, before] = [referee.next(), referee.finish().return];
    const utilityOf = (given: Answer): number =>
      tenThousandths(episode.session.utilityOf(episode.actionOf(given)));
    const oracle = oracleAnswer(episode);
    const hidden = {
      hidden_utility: utilityOf(answer),
      hidden_oracle: { ...oracle, utility: utilityOf(oracle) },
    };
    const event = referee.play(answer);
    const hidden_gain = (referee.finish().return - before) / 1000;
    return { reader_id, novel_id, ...offer, answer, event, ...hidden, hidden_gain };
  });
}
