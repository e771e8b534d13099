import { randomUUID } from "node:crypto";
import type { JSX } from "preact";
import { Direction } from "../../../schemas/feedback.ts";
import { AXES } from "../../../schemas/novels.ts";
import {
  type Entry,
  MAX_LINE_LENGTH,
  MAX_TITLE_LENGTH,
  MAX_WORDS_LENGTH,
  Mount,
} from "../../../schemas/pilot.ts";
import type { Words } from "../words/english.ts";
import { Check, Field, NoEnter, type Page, Submit, type View } from "./layout.tsx";

export function libraryPage({ words, reader, home, shelf }: View): Page {
  const { library, start } = words;
  // The new entry's id is made here, so that sending its form twice adds it once.
  const blank: Entry = {
    id: randomUUID(),
    title: "",
    kind: "style",
    keys: [],
    content: "",
    rule: null,
    mount: Mount.options,
    always_on: false,
    source: "manual",
    status: "active",
  };
  const editor = (summary: string, entry: Entry): JSX.Element => (
    <details>
      <summary>{summary}</summary>
      <form
        method="post"
        action={`${home}/library`}
        data-keep={entry === blank ? "new" : entry.id}
        autocomplete="off"
      >
        <EntryFields words={words} entry={entry} />
        <Submit>{words.save}</Submit>
      </form>
    </details>
  );
  const body = (
    <>
      <p>
        {library.help} {shelf.writing ? library.toWriter : library.unread}
      </p>
      {reader.library.map((entry) => (
        <section class="card">
          <h2>{entry.title}</h2>
          <p class="words">{entry.content}</p>
          <p class="muted">
            {[
              entry.rule && `${library.rule}: ${words.tastes[entry.rule.axis][entry.rule.direction]}`,
              library.kinds[entry.kind],
              library.sources[entry.source],
              library.statuses[entry.status],
              entry.always_on && start.always,
              entry.keys.join(", "),
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
          {editor(library.change, entry)}
          <details>
            <summary>{library.remove}</summary>
            <form method="post" action={`${home}/library/delete`}>
              <Submit name="id" value={entry.id} class="danger">
                {library.removeSure}
              </Submit>
            </form>
          </details>
        </section>
      ))}
      {editor(library.add, blank)}
    </>
  );
  return { title: library.title, body, at: "/library" };
}

type SelectProps = {
  label: string;
  name: string;
  options: Record<string, string>;
  chosen?: string;
  required?: boolean;
};

export function Select({ label, name, options, chosen, required }: SelectProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <select name={name} required={required}>
        {Object.entries(options).map(([value, text]) => (
          <option value={value} selected={value === chosen}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function EntryFields({ words, entry }: { words: Words; entry: Entry }): JSX.Element {
  const { library, tastes, start } = words;
  const rules = AXES.flatMap((axis) =>
    Direction.options.map((direction) => [`${direction} ${axis}`, tastes[axis][direction]]),
  );
  return (
    <>
      <input type="hidden" name="id" value={entry.id} />
      <NoEnter />
      <Field
        words={words}
        label={library.name}
        name="title"
        value={entry.title}
        most={MAX_TITLE_LENGTH}
        required
      />
      <Field
        words={words}
        label={library.content}
        name="content"
        value={entry.content}
        most={MAX_WORDS_LENGTH}
        rows={2}
      />
      <Select
        label={library.rule}
        name="rule"
        options={{ "": library.noRule, ...Object.fromEntries(rules) }}
        chosen={entry.rule ? `${entry.rule.direction} ${entry.rule.axis}` : ""}
      />
      <Field
        words={words}
        label={library.keys}
        name="keys"
        value={entry.keys.join(", ")}
        most={MAX_LINE_LENGTH}
      />
      <Select label={library.kind} name="kind" options={library.kinds} chosen={entry.kind} />
      <fieldset>
        <legend>{library.mount}</legend>
        {Mount.options.map((mount) => (
          <Check name="mount" value={mount} checked={entry.mount.includes(mount)}>
            {library.mounts[mount]}
          </Check>
        ))}
      </fieldset>
      <Check name="always_on" checked={entry.always_on}>
        {start.always}
      </Check>
      <Select label={library.status} name="status" options={library.statuses} chosen={entry.status} />
    </>
  );
}
