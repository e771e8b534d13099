// data_build_report.html: one file that asks for nothing else.
import { createHash } from "node:crypto";
import type { JSX } from "preact";
import { render } from "preact-render-to-string";
import { anchorOf, type Page } from "../model.ts";
import { Blocks } from "./blocks.tsx";
import { SCRIPT } from "./script.ts";
import { STYLE } from "./style.ts";

const POLICY = [
  "default-src 'none'",
  `style-src ${hashSource(STYLE)}`,
  `script-src ${hashSource(SCRIPT)}`,
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

export function renderHtml(page: Page): string {
  const { sections } = page;
  const html = (
    <html lang="en">
      {head(page.title)}
      <body>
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
        <script dangerouslySetInnerHTML={{ __html: SCRIPT }} />
      </body>
    </html>
  );
  return `<!doctype html>\n${render(html)}\n`;
}

function head(title: string): JSX.Element {
  return (
    <head>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content={POLICY} />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta name="referrer" content="no-referrer" />
      <title>{title}</title>
      <style dangerouslySetInnerHTML={{ __html: STYLE }} />
    </head>
  );
}

function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
