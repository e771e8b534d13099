import { createHash } from "node:crypto";
import type { ComponentChildren, JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Study } from "../../../schemas/pilot.ts";
import type { Reader } from "../database.ts";
import type { Shelf } from "../design/shelf.ts";
import type { Words } from "../words/english.ts";
import { SCRIPT } from "./script.ts";
import { STYLE } from "./style.ts";

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export const POLICY = `default-src 'none'; style-src ${hashOf(STYLE)}; script-src ${hashOf(SCRIPT)}; img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`;

export type Site = { study: Study; words: Words; rehearsal: boolean; home?: string };

/** A page for one reader, whose link's path is `home`. */
export type View = Site & { home: string; reader: Reader; shelf: Shelf };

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

export function render(site: Site, { title, over, body, at, wide, reloads, erased }: Page): string {
  const { study, words, rehearsal, home } = site;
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
          {over && <p class="over muted">{over}</p>}
          <h1>{title}</h1>
          {body}
          <p id="status" class="notice" role="status" data-sending={words.sending} />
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
  name: string;
  value?: string;
  checked?: boolean;
  required?: boolean;
  children: ComponentChildren;
};

export function Check({ children, ...input }: CheckProps): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" {...input} />
      <span>{children}</span>
    </label>
  );
}

type ButtonProps = { name?: string; value?: string; class?: "quiet" | "danger"; children: ComponentChildren };

export function Submit({ children, ...button }: ButtonProps): JSX.Element {
  return (
    <button type="submit" {...button}>
      {children}
    </button>
  );
}
