import type { JSX } from "preact";
import { type Block, type Figure, type Grid, LEGENDS, type Text, visible } from "../model.ts";
import { drawChart } from "./charts.ts";
import { renderFacts, renderText } from "./text.tsx";
import { Viewer } from "./viewer.tsx";

export function Blocks({ blocks }: { blocks: Block[] }): JSX.Element {
  return <>{blocks.map(renderBlock)}</>;
}

function renderBlock(block: Block): JSX.Element {
  switch (block.kind) {
    case "paragraph":
      return <p>{renderText(block.text)}</p>;
    case "notice":
      return <p class="notice">{renderText(block.text)}</p>;
    case "heading":
      return <h3>{visible(block.text)}</h3>;
    case "list":
      return (
        <ul>
          {block.items.map((item) => (
            <li>{renderText(item)}</li>
          ))}
        </ul>
      );
    case "code":
      return <pre>{block.text}</pre>;
    case "table":
      return renderTable(block);
    case "counts":
      return <dl class="counts">{block.counts.map(renderCount)}</dl>;
    case "figures":
      return <div class="figures">{block.figures.map(renderFigure)}</div>;
    case "problem":
      return (
        <div class={`problem of-${block.tone}`}>
          <h3>{renderText([{ badge: block.badge, tone: block.tone }, " ", block.title])}</h3>
          {renderFacts(block.facts)}
        </div>
      );
    case "viewer":
      return <Viewer readings={block.readings} />;
    case "folded":
      return (
        <details>
          <summary>{visible(block.summary)}</summary>
          <Blocks blocks={block.blocks} />
        </details>
      );
  }
}

function renderCount([label, value]: [string, string]): JSX.Element {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function renderFigure({ title, caption, chart, table }: Figure): JSX.Element {
  const legend = LEGENDS[chart.kind];
  return (
    <figure>
      <figcaption>
        <h3>{title}</h3>
        <p>{renderText(caption)}</p>
      </figcaption>
      {legend && (
        <p class="legend">
          {legend.map((label) => (
            <span>{label}</span>
          ))}
        </p>
      )}
      <div role="img" aria-label={`Chart: ${title}`} dangerouslySetInnerHTML={{ __html: drawChart(chart) }} />
      {table && renderBlock({ kind: "folded", summary: "Figures", blocks: [table] })}
    </figure>
  );
}

/** Each cell carries its column's label, for narrow screens, where a row becomes a list. */
function renderTable({ columns, rows }: Grid): JSX.Element {
  const labels = columns.map((column) => column.replace(/^>/, ""));
  const classes = columns.map((column) => (column.startsWith(">") ? "number" : undefined));
  const headings = labels.map((label, i) => <th class={classes[i]}>{label}</th>);
  const cell = (text: Text, i: number): JSX.Element => (
    <td class={classes[i]} data-label={labels[i]}>
      {renderText(text)}
    </td>
  );
  const body = rows.map((row) => <tr>{row.map(cell)}</tr>);
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>{headings}</tr>
        </thead>
        <tbody>{body}</tbody>
      </table>
    </div>
  );
}
