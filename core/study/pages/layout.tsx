import { createHash } from "node:crypto";
import type { ComponentChildren, JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Study } from "../../../schemas/pilot.ts";
import type { Reader } from "../database.ts";
import { minutesLeft } from "../design/minutes.ts";
import type { Shelf } from "../design/shelf.ts";
import type { Words } from "../words/english.ts";
import { SCRIPT } from "./script.ts";
import { STYLE } from "./style.ts";

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export const POLICY = `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`;

export type Site = { study: Study; words: Words; rehearsal: boolean; home?: string };

/** A page for one reader, whose link's path is `home`. */
export type View = Site & { home: string; reader: Reader; shelf: Shelf; closed: boolean };

export type Page = {
  title: string;
  /** A line above the title. */
  over?: string;
  body: ComponentChildren;
  /** Which of the menu's pages it is. Without one, there is no menu. */
  at?: "" | "/library" | "/data";
  wide?: boolean;
  reloads?: boolean;
  erased?: boolean;
};

export function render(site: Site | View, { title, over, body, at, wide, reloads, erased }: Page): string {
  const { study, words, rehearsal, home } = site;
  const isUnderWay =
    "closed" in site && !site.closed && site.reader.consent && !site.reader.finished && !erased;
  const left = isUnderWay && words.left(minutesLeft(site.shelf, site.reader.steps));
  const page = (
    <html lang={words.tag}>
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        {reloads && <meta http-equiv="refresh" content="2" />}
        <title>{[over, title, study.title].filter(Boolean).join(" · ")}</title>
        <link rel="icon" href="data:," />
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body class={wide ? "wide" : undefined} data-home={home} data-erased={erased}>
        {at !== undefined && <Menu site={site} at={at} />}
        <main>
          {rehearsal && <p class="notice">{words.rehearsal}</p>}
          {(over || left) && (
            <p class="over muted">
              <span>{over}</span> <span>{left}</span>
            </p>
          )}
          <h1>{title}</h1>
          {body}
          <div id="status" class="notice" role="status" data-sending={words.sending} />
        </main>
        <script type="module" dangerouslySetInnerHTML={{ __html: SCRIPT }} />
      </body>
    </html>
  );
  return `<!doctype html>${renderToString(page)}`;
}

function Menu({ site: { words, home }, at }: { site: Site; at: string }): JSX.Element {
  const pages = { "": words.nav.read, "/library": words.nav.library, "/data": words.nav.data };
  const other = words.tag === "en" ? "zh" : "en";
  return (
    <header>
      <nav aria-label={words.nav.label}>
        {Object.entries(pages).map(([path, name]) => (
          <a href={home + path} aria-current={path === at ? "page" : undefined}>
            {name}
          </a>
        ))}
        <form method="post" action={`${home}/language`}>
          <input type="hidden" name="at" value={at} />
          <button type="submit" name="language" value={other} lang={other}>
            {words.otherLanguage}
          </button>
        </form>
      </nav>
    </header>
  );
}

type CheckProps = {
  type?: "checkbox" | "radio";
  name: string;
  value?: string;
  checked?: boolean;
  required?: boolean;
  children: ComponentChildren;
};

export function Check({ children, type = "checkbox", ...input }: CheckProps): JSX.Element {
  return (
    <label class="check">
      <input type={type as "checkbox"} {...input} />
      <span>{children}</span>
    </label>
  );
}

type ButtonProps = {
  name?: string;
  value?: string;
  class?: "quiet" | "danger" | "plain";
  children: ComponentChildren;
};

export function Submit({ children, ...button }: ButtonProps): JSX.Element {
  return (
    <button type="submit" {...button}>
      {children}
    </button>
  );
}

/** Enter presses a form's first button, and outside a dialog this one does nothing. Chromium passes over a disabled one. */
export function NoEnter(): JSX.Element {
  return <button type="submit" formmethod="dialog" formnovalidate hidden />;
}

type FieldProps = {
  words: Words;
  label: ComponentChildren;
  name: string;
  value?: string;
  most: number;
  rows?: number;
  required?: boolean;
};

/** It has no `maxlength`, with which a browser cuts a long paste and says nothing. */
export function Field({ words, label, most, rows, ...field }: FieldProps): JSX.Element {
  const limit = { "data-most": most, "data-over": words.tooLong(most) };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either control is inside it
    <label class="field">
      {label}
      {rows ? <textarea {...field} {...limit} rows={rows} /> : <input {...field} {...limit} />}
      <span class="wrong" aria-live="polite" />
    </label>
  );
}

type TableProps = { label: string; columns: string[]; rows: (string | JSX.Element)[][] };

export function Table({ label, columns, rows }: TableProps): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="scrolls" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((name) => (
              <th>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
