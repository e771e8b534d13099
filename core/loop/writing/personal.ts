// How much of a story's worth is for its own reader. Stories are read again by others, so no model is asked.
import type { Estimate } from "../../../schemas/leaderboard.ts";
import { together } from "../../agents/writing/together.ts";
import { average } from "../../math/numbers.ts";
import { estimateOver, meanBetween, meanOver } from "./figures.ts";
import { lend, type Story, type Studio } from "./story.ts";

/** The readings grow with the square of this. */
const MOST_READERS = 24;

/** `stories` is by reader, and then by seed. */
export async function personalGain(studio: Studio, stories: Story[][]): Promise<Estimate> {
  const panel = stories.slice(0, MOST_READERS);
  const worth: number[][] = [];
  for (const [{ person }] of panel) {
    worth.push(
      await together(panel, async (theirs) => {
        const read = await together(theirs, (story) => lend(studio, story, person));
        return average(read.flatMap(({ chapters }) => chapters.map(({ kept }) => kept.utility)));
      }),
    );
  }
  const [own, others] = [meanOver(worth.map((row, reader) => [row[reader]])), meanBetween(worth)];
  return estimateOver(panel.length, { ...own, at: (weights) => own.at(weights) - others.at(weights) });
}
