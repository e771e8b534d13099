// The screens of the study itself. None may show the reader's order of agents.
import { randomUUID } from "node:crypto";
import type { ComponentChildren, JSX } from "preact";
import { MAX_WORDS_LENGTH, MenuTag, type Step, type StepOf } from "../../../schemas/pilot.ts";
import { turnsIn } from "../design/agents.ts";
import { novelOf } from "../design/flow.ts";
import { alwaysOn, recall } from "../design/library.ts";
import { seedFor } from "../design/seed.ts";
import { learnedEntry } from "../words/words.ts";
import { Check, type Page, Submit, type View } from "./layout.tsx";
import { EntryFields, Select } from "./library.tsx";

export function stepPage(view: View, step: Step, asked: string): Page {
  const page =
    step.kind === "pair"
      ? pairPage(view, step)
      : step.kind === "start"
        ? startPage(view, step, asked)
        : step.kind === "turn"
          ? turnPage(view, step)
          : reviewPage(view, step);
  return { ...page, at: "" };
}

const actionOf = ({ home, reader }: View): string => `${home}/steps/${reader.steps.length - 1}`;

function Answer({
  view,
  step,
  shows,
  children,
}: {
  view: View;
  step: Step;
  shows?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <form
      id="answer"
      method="post"
      action={actionOf(view)}
      data-kind={step.kind}
      data-shows={shows}
      autocomplete="off"
    >
      {children}
    </form>
  );
}

function Prose({ view, paragraphs }: { view: View; paragraphs: string[] }): JSX.Element {
  return (
    <div class="text" lang={view.study.language}>
      {paragraphs.map((text) => (
        <p>{text}</p>
      ))}
    </div>
  );
}

function pairPage(view: View, step: StepOf<"pair">): Page {
  const { pair } = view.words;
  const body = (
    <Answer view={view} step={step} shows={step.passages.join(" ")}>
      <div class="pair">
        {step.passages.map((id, side) => (
          <section class="card">
            <h2>{pair.passage("AB"[side])}</h2>
            <Prose view={view} paragraphs={view.shelf.passages.get(id)?.paragraphs ?? []} />
            <Submit name="choice" value={String(side)}>
              {pair.choose("AB"[side])}
            </Submit>
          </section>
        ))}
      </div>
      <Submit name="choice" value="neither" class="quiet">
        {pair.neither}
      </Submit>
    </Answer>
  );
  return {
    title: pair.title,
    over: pair.progress(view.reader.steps.length, view.study.pairs),
    body,
    wide: true,
  };
}

function startPage(view: View, step: StepOf<"start">, asked: string): Page {
  const { words, reader, study, home } = view;
  const { start } = words;
  const [recalled, standing] = [recall(reader.library, asked), alwaysOn(reader.library)];
  const body = (
    <>
      {reader.library.length === 0 ? (
        <p>{start.empty}</p>
      ) : (
        <form action={home}>
          <p>{start.help}</p>
          <label class="field">
            {start.ask}
            <input name="q" value={asked} maxLength={200} />
          </label>
          <Submit class="quiet">{start.find}</Submit>
        </form>
      )}
      <Answer view={view} step={step}>
        {asked !== "" && recalled.length === 0 && <p class="notice">{start.none}</p>}
        {recalled.length > 0 && (
          <fieldset>
            <legend>{start.pick}</legend>
            {recalled.map(({ id, title, content }) => (
              <div class="card">
                <Check name="picks" value={id}>
                  <b>{title}</b> <span class="words">{content}</span>
                </Check>
              </div>
            ))}
          </fieldset>
        )}
        {standing.length > 0 && (
          <p class="muted">{[start.always, ...standing.map(({ title }) => title)].join(" · ")}</p>
        )}
        <p class="actions">
          <Submit>{start.begin}</Submit>
        </p>
      </Answer>
    </>
  );
  return {
    title: start.title(step.reading + 1, study.agents.length),
    over: novelOf(view.shelf, reader.seat).title,
    body,
  };
}

function turnPage(view: View, step: StepOf<"turn">): Page {
  const { words, shelf, study, reader } = view;
  const { turn } = words;
  const { written, chapter, reading } = step;
  const number = turnsIn(reader.steps, reading).length;
  const paragraphs =
    written?.split(/\s*\n\s*/) ?? shelf.texts.get(chapter.chapter_id)?.map(({ text }) => text) ?? [];
  const body = (
    <>
      <a class="skip" href="#answer">
        {words.nav.skip}
      </a>
      {written !== undefined && number === 1 && (
        <section class="card">
          <h2>{turn.opening}</h2>
          <Prose view={view} paragraphs={[seedFor(shelf, reader.seat, study.chapter_tokens).opening]} />
        </section>
      )}
      <Prose view={view} paragraphs={paragraphs} />
      <Answer view={view} step={step} shows={written === undefined ? chapter.chapter_id : undefined}>
        <Feedback view={view} />
      </Answer>
    </>
  );
  const source = written === undefined ? novelOf(shelf, reader.seat).title : turn.generated;
  return {
    title: turn.title(number, study.turns),
    over: `${words.start.title(reading + 1, study.agents.length)} · ${source}`,
    body,
  };
}

function Feedback({ view: { words } }: { view: View }): JSX.Element {
  const { turn } = words;
  return (
    <div class="card">
      <input type="hidden" name="dwell_ms" />
      <fieldset>
        <legend>{turn.rate}</legend>
        <div class="chips stars">
          {turn.stars.map((name, at) => (
            <label class="chip">
              <input type="radio" name="rating" value={at + 1} />
              <b>{at + 1}</b> {name}
            </label>
          ))}
        </div>
      </fieldset>
      <fieldset>
        <legend>{turn.tags}</legend>
        <div class="chips">
          {MenuTag.options.map((tag) => (
            <label class="chip">
              <input type="checkbox" name="tags" value={tag} />
              {words.tags[tag]}
            </label>
          ))}
        </div>
      </fieldset>
      <label class="field">
        {turn.comment}
        <textarea name="comment" maxLength={MAX_WORDS_LENGTH} rows={2} />
      </label>
      <details>
        <summary>{turn.edit}</summary>
        <label class="field">
          <span class="muted">{turn.editHelp}</span>
          <textarea name="edit" maxLength={MAX_WORDS_LENGTH} rows={3} />
        </label>
        <button type="button" id="copy" class="quiet" hidden>
          {turn.copy}
        </button>
      </details>
      <p class="actions">
        <Submit>{turn.next}</Submit>
        <Submit name="stop" value="on" class="quiet">
          {turn.stop}
        </Submit>
      </p>
    </div>
  );
}

/** Where a turn came, and what the reader made of it. */
export function describeTurn({ words, study, reader }: View, step: StepOf<"turn">): string {
  const { rating = null, tags = [] } = step.answer ?? {};
  const place = [
    words.start.title(step.reading + 1, study.agents.length),
    words.turn.title(turnsIn(reader.steps, step.reading).indexOf(step) + 1, study.turns),
  ];
  const said = [
    rating === null ? words.data.unrated : words.turn.stars[rating - 1],
    ...tags.map((tag) => words.tags[tag]),
  ];
  return words.review.turn(place.join(" · "), said.join(" · "));
}

function reviewPage(view: View, step: StepOf<"review">): Page {
  const { words, reader } = view;
  const { review } = words;
  const { rule, pairs, turns } = step.proposal;
  const entry = learnedEntry(words, rule, randomUUID());
  const body = (
    <>
      <Answer view={view} step={step}>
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
        <form method="post" action={actionOf(view)}>
          <EntryFields words={words} entry={entry} />
          <Submit name="action" value="edit">
            {review.approveEdited}
          </Submit>
        </form>
      </details>
      {reader.library.length > 0 && (
        <details>
          <summary>{review.merge}</summary>
          <form method="post" action={actionOf(view)}>
            <Select
              label={words.nav.library}
              name="into"
              options={Object.fromEntries(reader.library.map(({ id, title }) => [id, title]))}
            />
            <Submit name="action" value="merge">
              {review.mergeInto}
            </Submit>
          </form>
        </details>
      )}
    </>
  );
  return { title: review.title, body };
}
