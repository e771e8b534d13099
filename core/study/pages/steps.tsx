// The screens of the study itself. None may show the reader's order of agents.
import type { JSX } from "preact";
import {
  CHECK_RATING,
  MAX_LINE_LENGTH,
  MAX_WORDS_LENGTH,
  MenuTag,
  type StepOf,
} from "../../../schemas/pilot.ts";
import type { TimedStep } from "../database.ts";
import { turnsIn } from "../design/agents.ts";
import { choiceCount } from "../design/flow.ts";
import { alwaysOn, pickable } from "../design/library.ts";
import { storyFor } from "../design/stories.ts";
import { recall } from "../recall.ts";
import type { Words } from "../words/english.ts";
import { Answer, Excerpt, linesOf, Prose, Undo } from "./answer.tsx";
import { Check, Field, NoEnter, type Page, Submit, type View } from "./layout.tsx";
import { reviewPage } from "./review.tsx";

/** What a form starts with: an answer that was reopened, or what was typed and ticked before a search. */
type Filled = NonNullable<TimedStep["earlier"]>;

export function stepPage(view: View, step: TimedStep, searched: Filled): Page {
  const filled = searched.asked === undefined ? (step.earlier ?? {}) : searched;
  const page = pageOf(view, step, filled);
  const body = (
    <>
      {page.body}
      <Undo view={view} />
    </>
  );
  return { ...page, body, at: "" };
}

function pageOf(view: View, step: TimedStep, filled: Filled): Page {
  switch (step.kind) {
    case "pair":
      return pairPage(view, step);
    case "check":
      return checkPage(view);
    case "start":
      return startPage(view, step, filled);
    case "turn":
      return turnPage(view, step, filled);
    case "review":
      return reviewPage(view, step);
  }
}

/** A direct choice looks like any pair. Between written stories, each is recalled by its last passage. */
function pairPage(view: View, { passages, by = [] }: StepOf<"pair">): Page {
  const { words, shelf, study, reader } = view;
  const { pair } = words;
  const isOfStories = passages.length === 0;
  const body = (
    <Answer view={view} shows={passages.join(" ")}>
      <Submit name="choice" value="skip" class="plain">
        {pair.skip}
      </Submit>
      <div class="pair">
        {[..."AB"].map((letter, side) => (
          <section class="card">
            <h2>{isOfStories ? pair.story(letter, by[side] + 1) : pair.passage(letter)}</h2>
            {isOfStories ? (
              <Prose
                view={view}
                paragraphs={linesOf(
                  turnsIn(reader.steps, by[side]).findLast(({ answer }) => !answer?.skip)?.written,
                )}
              />
            ) : (
              <Excerpt view={view} passage={shelf.passages.get(passages[side])} />
            )}
          </section>
        ))}
      </div>
      <p class="choices">
        {[..."AB"].map((letter, side) => (
          <Submit name="choice" value={String(side)}>
            {pair.choose(letter)}
          </Submit>
        ))}
        <Submit name="choice" value="neither" class="quiet">
          {pair.neither}
        </Submit>
      </p>
    </Answer>
  );
  const number = reader.steps.filter(({ kind }) => kind === "pair").length;
  return {
    title: pair.title,
    over: pair.progress(number, study.pairs + choiceCount(shelf)),
    body,
    wide: true,
  };
}

type StarsProps = { words: Words; legend: string; rating?: number | null; required?: boolean };

function Stars({ words, legend, rating, required }: StarsProps): JSX.Element {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="chips stars">
        {words.turn.stars.map((name, at) => (
          <label class="chip">
            <input
              type="radio"
              name="rating"
              value={at + 1}
              checked={rating === at + 1}
              required={required}
            />
            <b>{at + 1}</b> {name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function checkPage(view: View): Page {
  const { words } = view;
  const body = (
    <Answer view={view}>
      <NoEnter />
      <Stars words={words} legend={words.check.ask(CHECK_RATING)} required />
      <Submit>{words.turn.next}</Submit>
    </Answer>
  );
  return { title: words.check.title, body };
}

function startPage(view: View, step: StepOf<"start">, { asked = "", picks = [] }: Filled): Page {
  const { words, reader, study, home, shelf } = view;
  const { start } = words;
  const [entries, standing] = [pickable(reader.library), alwaysOn(reader.library)];
  const found = recall(entries, asked);
  const body = (
    <Answer view={view}>
      <p>{(shelf.writing ? start.story : start.passages)(study.turns)}</p>
      {(entries.length > 0 || reader.may_prompt) && (
        <Field words={words} label={start.ask} name="asked" value={asked} most={MAX_LINE_LENGTH} />
      )}
      {entries.length > 0 && (
        <>
          {/* The first button is the one that Enter presses. */}
          <button type="submit" class="quiet" formmethod="get" formaction={home}>
            {start.find}
          </button>
          {asked !== "" && found.length === 0 && <p class="notice">{start.none}</p>}
          {found.length > 0 && picks.length === 0 && <p class="notice">{start.tick}</p>}
          <fieldset>
            <legend>{start.pick}</legend>
            <p class="muted">{start.help}</p>
            {[...new Set([...found, ...entries])].map((entry) => (
              <div class={found.includes(entry) ? "card found" : "card"}>
                <Check name="picks" value={entry.id} checked={picks.includes(entry.id)}>
                  {found.includes(entry) && <span class="muted">{start.found}</span>} <b>{entry.title}</b>{" "}
                  <span class="words">{entry.content}</span>
                </Check>
              </div>
            ))}
          </fieldset>
        </>
      )}
      {standing.length > 0 && (
        <p class="muted">{[start.always, ...standing.map(({ title }) => title)].join(" · ")}</p>
      )}
      <p class="actions">
        <Submit name="searched" value={asked}>
          {start.begin}
        </Submit>
      </p>
    </Answer>
  );
  return { title: start.title(step.reading + 1, study.agents.length), body };
}

function turnPage(view: View, step: StepOf<"turn">, filled: Filled): Page {
  const { words, shelf, study, reader } = view;
  const { turn } = words;
  const { written, chapter, reading } = step;
  const number = turnsIn(reader.steps, reading).length;
  const body = (
    <Answer view={view} shows={written === undefined ? chapter.chapter_id : undefined}>
      <NoEnter />
      <Submit name="skip" value="on" class="plain">
        {turn.skip}
      </Submit>
      {written === undefined ? (
        <Excerpt view={view} passage={shelf.passages.get(chapter.chapter_id)} />
      ) : (
        <>
          {number === 1 && (
            <section class="card">
              <Excerpt view={view} passage={storyFor(shelf, reader.seat).opening} />
            </section>
          )}
          <p class="muted">{turn.generated}</p>
          <Prose view={view} paragraphs={linesOf(written)} />
        </>
      )}
      <Feedback words={words} filled={filled} />
      {number < study.turns && (
        <details class="apart">
          <summary>{turn.enough}</summary>
          <Submit name="stop" value="on" class="quiet">
            {turn.stop}
          </Submit>
        </details>
      )}
    </Answer>
  );
  return {
    title: turn.title(number, study.turns),
    over: words.start.title(reading + 1, study.agents.length),
    body,
  };
}

function Feedback({ words, filled }: { words: Words; filled: Filled }): JSX.Element {
  const { turn } = words;
  const { rating, tags = [], comment, edit, original } = filled;
  return (
    <div class="card">
      <input type="hidden" name="dwell_ms" />
      <Stars words={words} legend={turn.rate} rating={rating} />
      <fieldset>
        <legend>{turn.tags}</legend>
        <div class="chips">
          {MenuTag.options.map((tag) => (
            <label class="chip">
              <input type="checkbox" name="tags" value={tag} checked={tags.includes(tag)} />
              {words.tags[tag]}
            </label>
          ))}
        </div>
      </fieldset>
      <Field
        words={words}
        label={turn.comment}
        name="comment"
        value={comment}
        most={MAX_WORDS_LENGTH}
        rows={2}
      />
      <details open={Boolean(edit)}>
        <summary>{turn.edit}</summary>
        <input type="hidden" name="original" value={original} />
        <input type="hidden" name="selected" />
        <Field
          words={words}
          label={<span class="muted">{turn.editHelp}</span>}
          name="edit"
          value={edit}
          most={MAX_WORDS_LENGTH}
          rows={3}
        />
        <button type="button" id="copy" class="quiet" hidden>
          {turn.copy}
        </button>
      </details>
      <p class="actions">
        <Submit>{turn.next}</Submit>
      </p>
    </div>
  );
}
