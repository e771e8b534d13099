import type { JSX } from "preact";
import { type Fact, type Span, type Text, visible } from "../model.ts";

/** Longer code, such as a checksum, may break anywhere. */
const UNBROKEN_CODE = 40;

export function renderText(text: Text): JSX.Element {
  return <>{[text].flat().map(renderSpan)}</>;
}

function renderSpan(span: Span): JSX.Element | string {
  if (typeof span === "string") return visible(span);
  if ("strong" in span) return <strong>{visible(span.strong)}</strong>;
  if ("badge" in span) return <span class={`badge ${span.tone}`}>{visible(span.badge)}</span>;
  if ("link" in span) return <a href={span.href}>{visible(span.link)}</a>;
  return <code class={span.code.length > UNBROKEN_CODE ? "long" : undefined}>{visible(span.code)}</code>;
}

/** A fact without a value is left out. */
export function renderFacts(all: Fact[]): JSX.Element {
  const stated = all.filter(([, value]) => value !== "");
  return (
    <dl class="facts">
      {stated.flatMap(([label, value]) => [<dt>{label}</dt>, <dd>{renderText(value)}</dd>])}
    </dl>
  );
}
