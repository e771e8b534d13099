import type { Contents } from "../contents.ts";
import { type Block, heading, paragraph, type Section, type ShownReading, table } from "../model.ts";
import { goldSentence } from "../readings/gold.ts";
import { readingsOf, turnAnchor } from "../readings/readings.ts";

export function trajectoriesSection({ samples, manifest }: Contents): Section {
  const readings = readingsOf(samples, manifest.parameters.simulation.max_turns);
  const blocks: Block[] =
    readings.length === 0
      ? [paragraph("No trajectory on a novel of the sample was found.")]
      : [
          paragraph("These were picked for the variety of their gold updates, so they are not typical."),
          { kind: "viewer", readings, outline: readings.flatMap(outlineOf) },
        ];
  return { title: "Trajectories", blocks };
}

function outlineOf({ novel, trajectory, events, ending }: ShownReading): Block[] {
  const rows = events.flatMap(({ turn, gold_agent_state_update }) =>
    gold_agent_state_update.map((update) => [
      { link: String(turn), href: `data_build_report.html#${turnAnchor(trajectory, turn)}` },
      { code: update.target },
      goldSentence(update, trajectory),
    ]),
  );
  return [
    heading(`${novel.title} · ${trajectory.trajectory_id}`),
    { kind: "paragraph", text: ending },
    rows.length > 0 ? table([">Turn", "Target", "Gold update"], rows) : paragraph("Gold makes no update."),
  ];
}
