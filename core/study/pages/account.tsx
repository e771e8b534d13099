// Consent, a reader's own data, and the pages that only say one thing.
import type { JSX } from "preact";
import { Permission } from "../../../schemas/personal.ts";
import { turnsIn } from "../design/agents.ts";
import { Check, type Page, type Site, Submit, type View } from "./layout.tsx";
import { describeTurn } from "./steps.tsx";

function Permissions({ view: { words, reader } }: { view: View }): JSX.Element {
  return (
    <fieldset>
      <legend>{words.consent.choices}</legend>
      {Permission.options.map((name) => (
        <Check name={name} checked={reader.consent?.[name]}>
          {words.consent[name]}
        </Check>
      ))}
    </fieldset>
  );
}

export function consentPage(view: View): Page {
  const { study, home } = view;
  const { consent } = view.words;
  const body = (
    <>
      <p>
        {consent.what(study.pairs, study.agents.length * study.turns, study.agents.length)}{" "}
        {study.model ? consent.written : consent.fromShelf}
      </p>
      <p>{consent.kept}</p>
      <p>{consent.rights}</p>
      <p>
        {consent.contact} {study.contact}
      </p>
      <form method="post" action={`${home}/consent`} class="card">
        <Permissions view={view} />
        <Submit>{consent.agree}</Submit>
      </form>
    </>
  );
  return { title: consent.title, over: study.title, body, at: "" };
}

function Pause({ view: { words, reader, home } }: { view: View }): JSX.Element {
  return (
    <form method="post" action={`${home}/pause`}>
      <p>{words.data.pauseHelp}</p>
      <Submit name="paused" value={reader.paused ? "" : "on"} class="quiet">
        {reader.paused ? words.data.resume : words.data.pause}
      </Submit>
    </form>
  );
}

export function dataPage(view: View, saved: boolean): Page {
  const { words, reader, home } = view;
  const { data } = words;
  const pairs = reader.steps.filter(({ kind, answer }) => kind === "pair" && answer).length;
  const turns = turnsIn(reader.steps).filter(({ answer }) => answer);
  const body = (
    <>
      {saved && <p class="notice">{data.saved}</p>}
      <h2>{data.answers}</h2>
      <p>{data.chose(pairs, reader.library.length)}</p>
      <ul>
        {turns.map((turn) => (
          <li>
            {describeTurn(view, turn)}
            {[turn.answer?.comment, turn.answer?.edit].map(
              (text) => text && <blockquote class="words">{text}</blockquote>,
            )}
          </li>
        ))}
      </ul>
      <p>
        <a href={`${home}/data.json`}>{data.download}</a>
      </p>
      <h2>{data.permissions}</h2>
      <form method="post" action={`${home}/permissions`}>
        <Permissions view={view} />
        <Submit class="quiet">{words.save}</Submit>
      </form>
      <h2>{data.pause}</h2>
      <Pause view={view} />
      <h2>{data.erase}</h2>
      <form method="post" action={`${home}/delete`}>
        <p>{data.eraseHelp}</p>
        <Check name="sure" required>
          {data.confirm}
        </Check>
        <Submit class="danger">{data.erase}</Submit>
      </form>
    </>
  );
  return { title: data.title, body, at: "/data" };
}

/** All that is held, but for which agent a reading had and what else it was offered. */
export function ownData(
  { reader: { consent, paused = false, language, library, steps } }: View,
  user_id: string,
): object {
  const shown = steps.map((step) => {
    if (step.kind !== "turn") return step;
    const { offer, chapter, ...rest } = step;
    return { ...rest, chapter_id: step.written === undefined ? chapter.chapter_id : undefined };
  });
  return { user_id, consent, paused, language, library, steps: shown };
}

export function restPage(view: View, state: "paused" | "finished" | "busy" | "failed"): Page {
  const { words, home } = view;
  if (state === "paused") return { title: words.data.paused, body: <Pause view={view} />, at: "" };
  if (state === "finished") return { title: words.done.title, body: <p>{words.done.text}</p>, at: "" };
  return {
    title: words.turn[state],
    body: <a href={home}>{words.turn.retry}</a>,
    at: "",
    reloads: state === "busy",
  };
}

export function refusalPage({ words, home }: Site, message: string, unsaved: string[]): Page {
  const body = (
    <>
      {unsaved.length > 0 && <p>{words.unsaved}</p>}
      {unsaved.map((text) => (
        <blockquote class="words">{text}</blockquote>
      ))}
      {home && <a href={home}>{words.back}</a>}
    </>
  );
  return { title: message, body };
}
