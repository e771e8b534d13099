// Consent, a reader's own data, and the pages that only say one thing.
import type { JSX } from "preact";
import { Permission } from "../../../schemas/personal.ts";
import type { Reader } from "../database.ts";
import { turnsIn } from "../design/agents.ts";
import { choiceCount } from "../design/flow.ts";
import { minutesLeft } from "../design/minutes.ts";
import type { Shelf } from "../design/shelf.ts";
import type { Rest } from "../desk.ts";
import type { Refusal } from "../words/words.ts";
import { Undo } from "./answer.tsx";
import { Check, NoEnter, type Page, type Site, Submit, type View } from "./layout.tsx";
import { describeTurn } from "./review.tsx";

/** Before consent, one who came by the open link has no row. */
type Visitor = Site & { shelf: Shelf; reader: Partial<Reader> };

function Permissions({ view: { words, reader, shelf, study } }: { view: Visitor }): JSX.Element {
  return (
    <fieldset>
      <legend>{words.consent.choices}</legend>
      {Permission.options.map((name) => (
        <Check name={name} checked={reader.consent?.[name]}>
          {words.consent[name]}
        </Check>
      ))}
      {(shelf.writing || study.reader) && (
        <Check name="may_prompt" checked={reader.may_prompt}>
          {[shelf.writing && words.consent.may_prompt, study.reader && words.consent.may_listen]
            .filter(Boolean)
            .join(" ")}
        </Check>
      )}
    </fieldset>
  );
}

function OtherLanguage({ site: { words }, href }: { site: Pick<Site, "words">; href: string }): JSX.Element {
  return (
    <p>
      <a href={href} lang={words.tag === "en" ? "zh" : "en"}>
        {words.otherLanguage}
      </a>
    </p>
  );
}

/** `joining` is for the open link: the browser's secret, where the form goes, and the page in the other language. */
export function consentPage(
  view: Visitor,
  joining?: { browser: string; action: string; other: string },
): Page {
  const { study, home, shelf, reader, words } = view;
  const { consent } = words;
  const source = [...shelf.passages.values()].every(({ opens }) => opens)
    ? consent.openings
    : consent.chapters;
  const body = (
    <>
      {joining && <OtherLanguage site={view} href={joining.other} />}
      <p>
        <b>{consent.minutes(minutesLeft(shelf))}</b>{" "}
        {consent.what(
          study.pairs + choiceCount(shelf),
          study.agents.length * study.turns,
          study.agents.length,
        )}{" "}
        {shelf.writing ? consent.written : source}{" "}
        {words.tag.startsWith(study.language) ? "" : consent.inOther}
      </p>
      <p class="notice">{consent.period}</p>
      <p>
        {consent.kept} {(reader.participant ?? reader.label) ? consent.identity : consent.nameless}
      </p>
      <p>{consent.rights}</p>
      <p>
        {consent.contact} {study.contact}
      </p>
      <form method="post" action={joining?.action ?? `${home}/consent`} class="card">
        <NoEnter />
        {joining && <input type="hidden" name="browser" value={joining.browser} />}
        <Permissions view={view} />
        <Submit>{consent.agree}</Submit>
      </form>
    </>
  );
  return { title: consent.title, over: study.title, body, at: joining ? undefined : "" };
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

export function dataPage(view: View, notice?: string): Page {
  const { words, reader, home } = view;
  const { data } = words;
  const pairs = reader.steps.filter(({ kind, answer }) => kind === "pair" && answer).length;
  const turns = turnsIn(reader.steps).filter(({ answer }) => answer);
  const body = (
    <>
      {(notice === "saved" || notice === "again") && <p class="notice">{data[notice]}</p>}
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
        <NoEnter />
        {(reader.participant ?? reader.label) && (
          <fieldset>
            <legend>{data.identity(reader.participant ?? reader.label ?? "")}</legend>
            {(["keep", "delete"] as const).map((value) => (
              <Check type="radio" name="identity" value={value} required>
                {data.identities[value]}
              </Check>
            ))}
          </fieldset>
        )}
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
  { reader: { label, participant, consent, may_prompt, paused = false, language, library, steps } }: View,
  user_id: string,
): object {
  const shown = steps.map((step) => {
    if (step.kind === "pair") return { ...step, by: undefined };
    if (step.kind !== "turn") return step;
    const { offer, chapter, ...rest } = step;
    return { ...rest, chapter_id: step.written === undefined ? chapter.chapter_id : undefined };
  });
  return { user_id, label, participant, consent, may_prompt, paused, language, library, steps: shown };
}

function Completion({
  site: { study, words },
  participant,
}: {
  site: Site;
  participant?: string;
}): JSX.Element {
  const { completion_code, return_url } = study.panel ?? {};
  return (
    <>
      {completion_code && (
        <p class="card">
          {words.done.code} <samp class="code">{completion_code}</samp>
        </p>
      )}
      {return_url && participant && (
        <p>
          <a class="button" href={return_url.replaceAll("{id}", encodeURIComponent(participant))}>
            {words.done.back}
          </a>
        </p>
      )}
    </>
  );
}

/** For one who finished and then deleted their data. It tells them again how to be paid. */
export function receiptPage(site: Site, title: string, participant?: string): Page {
  const body = (
    <>
      <Completion site={site} participant={participant} />
      <p>{site.words.done.receipt}</p>
    </>
  );
  return { title, body, erased: true };
}

export function restPage(view: View, state: Rest): Page {
  const { words, home } = view;
  if (state === "paused") return { title: words.data.paused, body: <Pause view={view} />, at: "" };
  if (state === "closed") return { title: words.refusals.closed, body: <p>{words.done.text}</p>, at: "" };
  if (state === "finished") {
    const body = (
      <>
        <Completion site={view} participant={view.reader.participant} />
        <p>{words.done.text}</p>
        <Undo view={view} />
      </>
    );
    return { title: words.done.title, body, at: "" };
  }
  if (state === "listening")
    return { title: words.turn.listening, body: <p>{words.turn.moment}</p>, at: "", reloads: true };
  return {
    title: words.turn[state],
    body: state === "busy" ? <p>{words.turn.wait}</p> : <a href={home}>{words.turn.retry}</a>,
    at: "",
    reloads: state === "busy",
  };
}

/** `other` is the page's address in the other language. */
export function refusalPage(
  { words, home, study }: Site,
  reason: Refusal,
  unsaved: string[],
  other?: string,
): Page {
  const body = (
    <>
      {reason === "begun" && (
        <p>
          {words.consent.contact} {study.contact}
        </p>
      )}
      {other && <OtherLanguage site={{ words }} href={other} />}
      {unsaved.length > 0 && <p>{words.unsaved}</p>}
      {unsaved.map((text) => (
        <blockquote class="words">{text}</blockquote>
      ))}
      {home && (
        <p>
          <a href={home}>{words.back}</a>
        </p>
      )}
    </>
  );
  return { title: words.refusals[reason], body };
}
