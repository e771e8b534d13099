// data_build_report.html: one file that asks for nothing else.
import { createHash } from "node:crypto";
import type { JSX } from "preact";
import { render } from "preact-render-to-string";
import { anchorOf, type Page } from "../model.ts";
import { Blocks } from "./blocks.tsx";
import { SCRIPT } from "./script.ts";
import { STYLE } from "./style.ts";

export function renderHtml(page: Page): string {
  const { sections } = page;
  return offlinePage(
    page.title,
    { style: STYLE, script: SCRIPT },
    <>
      <header>
        <h1>{page.title}</h1>
        <Blocks blocks={page.lead} />
      </header>
      <nav>
        {sections.map(({ title }) => (
          <a href={`#${anchorOf(title)}`}>{title}</a>
        ))}
      </nav>
      <main>
        {sections.map(({ title, blocks }) => (
          <section id={anchorOf(title)}>
            <h2>{title}</h2>
            <Blocks blocks={blocks} />
          </section>
        ))}
      </main>
    </>,
  );
}

/** A browser runs no style or script on it but these, and requests nothing. */
export function offlinePage(
  title: string,
  { style, script }: { style: string; script: string },
  body: JSX.Element,
): string {
  const policy = [
    "default-src 'none'",
    `style-src ${hashSource(style)}`,
    `script-src ${hashSource(script)}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const html = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        {body}
        <script dangerouslySetInnerHTML={{ __html: script }} />
      </body>
    </html>
  );
  return `<!doctype html>\n${render(html)}\n`;
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
