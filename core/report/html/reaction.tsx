// A reader's feedback on one turn.
import type { JSX } from "preact";
import type { Language } from "../../../schemas/common.ts";
import type { ObservedEvent } from "../../../schemas/feedback.ts";
import { type Text, visible } from "../model.ts";
import { percent } from "../numbers.ts";
import { renderFacts } from "./text.tsx";

export function Reaction({ event, language }: { event: ObservedEvent; language: Language }): JSX.Element {
  const { explicit, implicit } = event.observed_feedback;
  const { rating, comment, prior_feedback_fulfilled: fulfilled } = explicit;
  const { like, favorite } = explicit;
  const { fast_swipe, reread } = implicit;
  const actions = Object.entries({ like, favorite, fast_swipe, reread }).filter(([, done]) => done);
  return (
    <>
      {rating === null ? (
        <p class="muted">No rating</p>
      ) : (
        <p class="stars" role="img" aria-label={`${rating} of 5 stars`}>
          {"★".repeat(rating).padEnd(5, "☆")}
        </p>
      )}
      {comment && <blockquote lang={language}>{visible(comment)}</blockquote>}
      {renderFacts([
        ["Tags", badges(explicit.tags)],
        ["Actions", badges(actions.map(([name]) => name))],
        [
          "Asks for",
          explicit.stated_preferences.map(({ axis, direction }) => `${direction} ${axis}`).join(", "),
        ],
        ["Dwell", `${Math.round(implicit.dwell_time_sec)} s, scrolled ${percent(implicit.scroll_depth, 0)}`],
        ["Next", implicit.continue_next ? "asks for another chapter" : "leaves"],
      ])}
      {fulfilled !== null && (
        <p>{`This chapter ${fulfilled ? "answers" : "does not answer"} the complaint of turn ${event.turn - 1}.`}</p>
      )}
    </>
  );
}

export function badges(names: string[]): Text {
  return names.length > 0 ? names.flatMap((badge) => [{ badge, tone: "plain" as const }, " "]) : "";
}
