// The card that proposes a taste for the library.
import { randomUUID } from "node:crypto";
import type { StepOf } from "../../../schemas/pilot.ts";
import { turnsIn } from "../design/agents.ts";
import { merged } from "../design/library.ts";
import { learnedEntry } from "../words/words.ts";
import { Answer } from "./answer.tsx";
import { type Page, Submit, type View } from "./layout.tsx";
import { EntryFields, Select } from "./library.tsx";

/** Where a turn came, and what the reader made of it. */
export function describeTurn({ words, reader }: View, step: StepOf<"turn">): string {
  const { rating = null, tags = [] } = step.answer ?? {};
  const number = turnsIn(reader.steps, step.reading).indexOf(step) + 1;
  const said = [
    rating === null ? words.data.unrated : words.turn.stars[rating - 1],
    ...tags.map((tag) => words.tags[tag]),
  ];
  return words.review.turn(step.reading + 1, number, said.join(" · "));
}

export function reviewPage(view: View, step: StepOf<"review">): Page {
  const { words, reader } = view;
  const { review } = words;
  const { rule, pairs, turns } = step.proposal;
  const entry = learnedEntry(words, rule, randomUUID());
  const fitting = reader.library.filter((own) => merged(own, entry));
  const body = (
    <>
      <Answer view={view}>
        <section class="card">
          <h2>{entry.content}</h2>
          <p class="muted">{review.why}</p>
          <ul>
            {pairs > 0 && <li>{review.pairs(pairs)}</li>}
            {turns.map((number) => (
              <li>{describeTurn(view, turnsIn(reader.steps)[number - 1])}</li>
            ))}
          </ul>
        </section>
        <p>{review.nothing}</p>
        <p class="actions">
          <Submit name="action" value="approve">
            {review.approve}
          </Submit>
          <Submit name="action" value="skip" class="quiet">
            {review.skip}
          </Submit>
        </p>
      </Answer>
      <details>
        <summary>{review.edit}</summary>
        <Answer view={view} name="edit">
          <EntryFields words={words} entry={entry} />
          <Submit name="action" value="edit">
            {review.approveEdited}
          </Submit>
        </Answer>
      </details>
      {fitting.length > 0 && (
        <details>
          <summary>{review.merge}</summary>
          <Answer view={view} name="merge">
            <Select
              label={words.nav.library}
              name="into"
              options={{
                "": review.chooseEntry,
                ...Object.fromEntries(fitting.map(({ id, title }) => [id, title])),
              }}
              required
            />
            <Submit name="action" value="merge">
              {review.mergeInto}
            </Submit>
          </Answer>
        </details>
      )}
    </>
  );
  return { title: review.title, body };
}
