// What the study's screens share: the form that answers one, and a text as a book would show it.
import type { ComponentChildren, JSX } from "preact";
import { digestOf } from "../../digest.ts";
import type { Passage } from "../design/passages.ts";
import { typeset } from "../design/prose.ts";
import { undoable } from "../desk.ts";
import { Submit, type View } from "./layout.tsx";

/** `name` tells a screen's further forms from its own. `shows` is for a rehearsal's readers. */
type AnswerProps = { view: View; name?: string; shows?: string; children: ComponentChildren };

export function Answer({ view: { home, reader }, name, shows, children }: AnswerProps): JSX.Element {
  const number = reader.steps.length - 1;
  const step = reader.steps[number];
  const { kind, shown_at, reopened } = step;
  // A screen that comes back after a changed answer gets its draft back, if it is about the same thing.
  const subject =
    step.kind === "turn" ? (step.written ?? shows) : step.kind === "review" ? step.proposal.rule : shows;
  return (
    <form
      id={name ?? "answer"}
      method="post"
      action={`${home}/steps/${number}?shown=${shown_at}`}
      data-keep={`${name ?? (reopened ? "again" : "answer")} ${digestOf([kind, subject ?? ""]).slice(-12)}`}
      data-kind={name ? undefined : kind}
      data-shows={shows}
      autocomplete="off"
    >
      {children}
    </form>
  );
}

export function Undo({ view }: { view: View }): JSX.Element | null {
  const step = view.closed ? undefined : undoable(view.reader);
  return step === undefined ? null : (
    <form method="post" action={`${view.home}/undo`} class="apart">
      <Submit name="step" value={String(step)} class="plain">
        {view.words.undo}
      </Submit>
    </form>
  );
}

export function Prose({ view, paragraphs }: { view: View; paragraphs: string[] }): JSX.Element {
  return (
    <div class="text" lang={view.study.language}>
      {paragraphs.map((text) => (
        <p>{typeset(text).map((piece, at) => (at % 2 === 1 ? <i>{piece}</i> : piece))}</p>
      ))}
    </div>
  );
}

export function Excerpt({ view, passage }: { view: View; passage?: Passage }): JSX.Element | null {
  if (!passage) return null;
  const { opens, novel, paragraphs } = passage;
  return (
    <>
      <p class="muted">{view.words.source[opens ? "opening" : "chapter"](novel.title)}</p>
      <Prose view={view} paragraphs={paragraphs} />
    </>
  );
}

export function linesOf(text = ""): string[] {
  return text.split(/\s*\n\s*/);
}
