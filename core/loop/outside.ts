// What `evaluate` needs for a researcher's agent: which readers it meets, and a log of its turns.

import type { Answer } from "../../schemas/agent-protocol.ts";
import type { Language, Split } from "../../schemas/common.ts";
import type { LibraryNovel } from "../../schemas/novels.ts";
import { now } from "../awaitable.ts";
import { Failure } from "../errors.ts";
import { tenThousandths } from "../math/numbers.ts";
import { novelsOf } from "../readers/rules/simulation.ts";
import { type Arena, Match } from "./arena.ts";
import { Referee } from "./referee.ts";

export type Wanted = { split: Split | "all"; language?: Language; readers?: number };

/**
 * The numbers of the first `readers` readers of a split and language. Without `readers`, those of them who are on the
 * leaderboard, whose readers are the first `ranked` of all; and without a leaderboard, the first `usual`.
 */
export function readersOf(
  arena: Arena,
  { split, language, readers }: Wanted,
  ranked: number | undefined,
  usual = 200,
): number[] {
  const speaks = (novel: LibraryNovel): boolean => language === undefined || novel.language === language;
  const inSplit = new Set(split === "all" ? arena.novels : novelsOf(arena.readers.world, split));
  if (!arena.novels.some((novel) => inSplit.has(novel) && speaks(novel))) {
    const where = split === "all" ? "the release" : `the ${split} split`;
    const kind = language ? `novel in "${language}"` : "novel";
    throw new Failure("not_found", `${where} has no ${kind} that is long enough for the closed loop`, {
      hint: `Use another ${split === "all" ? "release" : "--split, or --split all"}. For the writing task, a novel's text must also be released.`,
    });
  }
  const limit = readers === undefined ? ranked : undefined;
  const wanted = readers ?? ranked ?? usual;
  const numbers: number[] = [];
  for (let n = 0; numbers.length < wanted && (numbers.length === 0 || n < (limit ?? n + 1)); n++) {
    const { seat } = new Match(arena, n);
    if ((split === "all" || seat.split === split) && speaks(seat.novel)) numbers.push(n);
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
