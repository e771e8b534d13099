// Charts as SVG text. Colours are the page's CSS variables, and every label is formatted here, because Plot's
// default formats use Intl.
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { Chart, Point } from "../model.ts";
import { decimal, percent, withInterval } from "../numbers.ts";

const [MAIN, OTHER] = ["var(--accent)", "var(--contrast)"];
const [WIDTH, HEIGHT, ROW_HEIGHT] = [380, 210, 21];
/** Of a row whose label stands above it. */
const LABELLED_ROW_HEIGHT = 40;
/** About the width of a character of a label on a phone, where the style sheet enlarges it. */
const CHARACTER = 8.6;

const SHARE_AXIS = {
  label: null,
  grid: true,
  ticks: 5,
  tickSize: 0,
  tickFormat: (y: number) => percent(y, 0),
};

const ABOVE = { y: "label", dy: -16, fill: "currentColor", stroke: "var(--card)", strokeWidth: 8 };

type Of<Kind> = Chart & { kind: Kind };

export function drawChart(chart: Chart): string {
  const { document } = parseHTML("<html></html>");
  const svg = Plot.plot({ document, width: WIDTH, height: HEIGHT, className: "plot", ...optionsOf(chart) });
  // The page's policy allows one style sheet, its own.
  svg.querySelector("style")?.remove();
  // The chart is one image, and ARIA allows its groups no label.
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  return String(svg.outerHTML).replace(/(\.\d\d)\d{3,}/g, "$1");
}

function optionsOf(chart: Chart): Plot.PlotOptions {
  switch (chart.kind) {
    case "ratings":
      return ratings(chart);
    case "retention":
      return retention(chart);
    case "shares":
      return shares(chart);
    case "intervals":
      return intervals(chart);
    case "ablation":
      return ablation(chart);
    case "curve":
    case "curves":
    case "edits":
      return curves(chart);
    case "reliability":
      return reliability(chart);
  }
}

function ratings({ bars }: Of<"ratings">): Plot.PlotOptions {
  return {
    marginLeft: 54,
    fx: { label: null, tickFormat: (stars: number) => `${stars} ★`, axis: "bottom", padding: 0.25 },
    x: { axis: null, domain: ["simulated", "target"], padding: 0.06 },
    y: { ...SHARE_AXIS, nice: true },
    marks: [
      Plot.barY(bars, { fx: "stars", x: () => "simulated", y: "simulated", fill: MAIN }),
      Plot.barY(bars, { fx: "stars", x: () => "target", y: "target", fill: OTHER }),
    ],
  };
}

function retention({ points }: Of<"retention">): Plot.PlotOptions {
  const last = Math.max(2, points.length);
  const line = { x: "turn", y: "retained" };
  return {
    marginLeft: 54,
    marginBottom: 44,
    x: { label: "Turn", domain: [1, last], ticks: Math.min(6, last - 1), tickFormat: String },
    y: { ...SHARE_AXIS, domain: [0, 1] },
    marks: [
      Plot.areaY(points, { ...line, fill: MAIN, fillOpacity: 0.12 }),
      Plot.lineY(points, { ...line, stroke: MAIN, strokeWidth: 2 }),
      Plot.dot(points.slice(0, 1), { ...line, fill: MAIN }),
    ],
  };
}

type Curves = Extract<Chart, { main: Point[] }>;

function joined(points: Point[], colour: string): Plot.Markish {
  return [
    Plot.lineY(points, { x: "x", y: "y", stroke: colour, strokeWidth: 2 }),
    Plot.dot(points, { x: "x", y: "y", fill: colour, r: 2.5 }),
  ];
}

function curves({ kind, axis, main, other }: Curves): Plot.PlotOptions {
  const every = Math.ceil(main.length / 8);
  return {
    marginLeft: 54,
    marginBottom: 44,
    x: { label: axis, ticks: main.filter((_, at) => at % every === 0).map(({ x }) => x), tickFormat: String },
    y: { ...SHARE_AXIS, nice: true, tickFormat: (y: number) => decimal(y, kind === "edits" ? 0 : 3) },
    marks: [joined(other, OTHER), joined(main, MAIN)],
  };
}

function reliability({ axis, main, other }: Curves): Plot.PlotOptions {
  const most = Math.max(...[...main, ...other].flatMap(({ x, y }) => [x, y]));
  const diagonal = [0, most].map((end) => [end, end]);
  return {
    marginLeft: 54,
    marginBottom: 44,
    x: { ...SHARE_AXIS, label: axis },
    y: SHARE_AXIS,
    marks: [Plot.line(diagonal, { strokeOpacity: 0.4 }), joined(other, OTHER), joined(main, MAIN)],
  };
}

/** A row for each label, in the order given. */
function rows(bars: { label: string }[]): Plot.PlotOptions {
  const labels = bars.map(({ label }) => label);
  return {
    height: Math.max(HEIGHT, labels.length * ROW_HEIGHT + 50),
    marginLeft: Math.max(0, ...labels.map((label) => label.length)) * CHARACTER + 14,
    y: { label: null, domain: labels, tickSize: 0, tickFormat: String },
  };
}

function shares({ bars }: Of<"shares">): Plot.PlotOptions {
  const bar = { x: "share", y: "label" };
  const text = ({ share }: { share: number }): string => percent(share);
  return {
    ...rows(bars),
    marginRight: 58,
    x: { axis: null, domain: [0, Math.max(0.01, ...bars.map(({ share }) => share))] },
    marks: [
      Plot.barX(bars, { ...bar, fill: MAIN }),
      Plot.text(bars, { ...bar, text, textAnchor: "start", dx: 5 }),
    ],
  };
}

/** Rows against an axis of nDSTG, with its zero marked. Each label stands above its row, to leave it the whole width. */
function gains(bars: { label: string }[], marks: Plot.Markish[]): Plot.PlotOptions {
  return {
    height: bars.length * LABELLED_ROW_HEIGHT + 64,
    marginLeft: 8,
    marginRight: 8,
    marginBottom: 44,
    x: { label: "nDSTG", grid: true, ticks: 5, inset: 8, tickFormat: String },
    y: { axis: null, type: "point", domain: bars.map(({ label }) => label) },
    marks: [
      Plot.ruleX([0], { strokeOpacity: 0.5 }),
      Plot.text(bars, { ...ABOVE, text: "label", frameAnchor: "left" }),
      ...marks,
    ],
  };
}

function intervals({ bars }: Of<"intervals">): Plot.PlotOptions {
  const line = { y: "label", stroke: MAIN, strokeWidth: 2 };
  const text = ({ value, low, high }: (typeof bars)[number]): string =>
    withInterval({ value, interval: [low, high] }, 2);
  return gains(bars, [
    Plot.text(bars, { ...ABOVE, text, frameAnchor: "right", className: "if-wide" }),
    Plot.ruleY(bars, { ...line, x1: "low", x2: "high" }),
    ...["low", "high"].map((x) =>
      Plot.vector(bars, { ...line, x, shape: "spike", r: 0, length: 12, anchor: "middle" }),
    ),
    Plot.dot(bars, { y: "label", x: "value", fill: MAIN, r: 3 }),
  ]);
}

function ablation({ bars }: Of<"ablation">): Plot.PlotOptions {
  return gains(bars, [
    Plot.ruleY(bars, { y: "label", x1: "without", x2: "with", strokeOpacity: 0.4, strokeWidth: 2 }),
    Plot.dot(bars, { y: "label", x: "without", fill: OTHER, r: 5 }),
    Plot.dot(bars, { y: "label", x: "with", fill: MAIN, r: 5 }),
  ]);
}
