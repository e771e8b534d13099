// Every turn is in the page as markup, and has a link of its own.
import type { JSX } from "preact";
import type { Trajectory, TrajectoryEvent } from "../../../schemas/trajectories.ts";
import { type ShownReading, visible } from "../model.ts";
import { turnAnchor } from "../readings/readings.ts";
import { renderText } from "./text.tsx";
import { Turn } from "./turn.tsx";

export function Viewer({ readings }: { readings: ShownReading[] }): JSX.Element {
  return (
    <>
      <p>
        Step with the buttons or the arrow keys. Each turn is a link that shows its rating, and is underlined
        where there is a gold update: what a writing agent should conclude from the feedback so far.
      </p>
      <p class="notice missing-turn" role="status" hidden>
        The turn in this address is not in the report, which shows the start of a few trajectories. The
        trajectories table has them all.
      </p>
      <div class="viewer" tabIndex={-1}>
        <div class="controls">
          {/* A browser would otherwise restore its own choice after Back, and not the panels with it. */}
          <select aria-label="Trajectory" autocomplete="off">
            {readings.map(option)}
          </select>
          <div class="steps">
            <button type="button">← Previous</button>
            <output />
            <button type="button">Next →</button>
          </div>
        </div>
        {readings.map(turns)}
      </div>
    </>
  );
}

function option({ novel, trajectory }: ShownReading): JSX.Element {
  const withheld = novel.has_text ? "" : " · text withheld";
  return <option>{`${visible(novel.title)} · ${trajectory.trajectory_id}${withheld}`}</option>;
}

function turns(reading: ShownReading, position: number): JSX.Element {
  const { trajectory, events, ending } = reading;
  return (
    <div class="reading" hidden={position > 0}>
      <div class="timeline">{events.map((event) => turnLink(trajectory, event))}</div>
      <p class="ending">{renderText(ending)}</p>
      {events.map((event) => (
        <Turn {...reading} event={event} />
      ))}
    </div>
  );
}

function turnLink(trajectory: Trajectory, event: TrajectoryEvent): JSX.Element {
  const { rating } = event.observed_feedback.explicit;
  const updated = event.gold_agent_state_update.length > 0;
  const stars = rating === null ? "no rating" : `${rating}★`;
  return (
    <a
      href={`#${turnAnchor(trajectory, event.turn)}`}
      class={updated ? "updated" : undefined}
      aria-label={`Turn ${event.turn}, ${stars}${updated ? ", with an update" : ""}`}
    >
      {rating === null ? "·" : stars}
    </a>
  );
}
