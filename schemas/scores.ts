import * as z from "zod";

const Sum = z.int();

/** Whole numbers from one reading, so that they add up alike in any order. Utilities and risks are in thousandths. */
export const EpisodeTally = z.strictObject({
  turns: Sum,
  return: Sum,
  /** Return over the first turns alone. */
  early_return: Sum,
  risk: Sum,
  asked: Sum,
  recapped: Sum,
  paid: Sum,
  broken: Sum,
  anti_probes: Sum,
  harmed: Sum,
  /** Offers that were also put to the same agent about another reader, and those on which it chose otherwise. */
  compared: Sum,
  diverged: Sum,
  flips: Sum,
  stale_turns: Sum,
  withdrawn: Sum,
  rightly_withdrawn: Sum,
  rules: Sum,
  false_rules: Sum,
  /** Turns with a misclick, a misplaced complaint or a false statement. */
  noisy_turns: Sum,
  sarcastic_turns: Sum,
});
export type EpisodeTally = z.infer<typeof EpisodeTally>;

export type Returns = Pick<EpisodeTally, "return" | "early_return">;

/** One line of an evaluate task's output: one reader of one arena, with each entrant's tally by its label. */
export type Scorecard = {
  arena: string;
  reader: number;
  work_id: string;
  slices: string[];
  tallies: Record<string, EpisodeTally>;
  /** By the same labels: this reader's Return from what the entrant chose for the other reader of the pair. */
  swapped?: Record<string, Returns>;
};
