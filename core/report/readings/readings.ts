// The trajectories that the report shows, and how each came to its end.
import type { Trajectory } from "../../../schemas/trajectories.ts";
import { prose, type ShownReading, type Span } from "../model.ts";
import { counted } from "../numbers.ts";
import type { SampleNovel, Samples } from "../samples/samples.ts";

const MIN_TRAJECTORIES = 3;
const MAX_SHOWN_TURNS = 40;

/** The first trajectory of each novel, and further ones if that makes too few. */
export function readingsOf({ novels, trajectories }: Samples, maxTurns: number): ShownReading[] {
  const byNovel = novels.map((novel) =>
    trajectories
      .filter(({ novel_id }) => novel_id === novel.novel_id)
      .map((trajectory) => ({
        novel,
        trajectory,
        events: trajectory.events.slice(0, MAX_SHOWN_TURNS),
        ending: [...endingOf(novel, trajectory, maxTurns), ...cutShort(trajectory)],
      })),
  );
  const ordered = [...byNovel.map(([first]) => first), ...byNovel.flatMap((all) => all.slice(1))];
  return ordered.slice(0, Math.max(MIN_TRAJECTORIES, novels.length));
}

function endingOf(
  { chapter_count, complete, chapters }: SampleNovel,
  { events }: Trajectory,
  maxTurns: number,
): Span[] {
  const turns = events.length;
  const last = events[turns - 1].chapter_index;
  const ahead = chapter_count - last - chapters.filter((one) => one.index > last && one.front_matter).length;
  if (ahead <= 0) return [`The reader finished the ${complete ? "novel" : "excerpt"} at turn ${turns}.`];
  const unread = `with ${counted(ahead, "chapter")} unread`;
  return events[turns - 1].observed_feedback.implicit.continue_next
    ? prose(`The reading stopped at \`max_turns\` (${maxTurns}), ${unread}. The reader would have gone on.`)
    : [`The reader left after turn ${turns}, ${unread}.`];
}

function cutShort({ events }: Trajectory): Span[] {
  return events.length > MAX_SHOWN_TURNS ? [` Only the first ${MAX_SHOWN_TURNS} turns are shown.`] : [];
}

/** What follows "#" in the address of a turn. */
export function turnAnchor({ trajectory_id }: Trajectory, turn: number): string {
  return `${trajectory_id}/${turn}`;
}
