export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #fbfaf7; --card: #fff; --ink: #1f2328; --muted: #5f6670; --line: #e2dfd8; --tint: #f1efe9;
  --accent: #23628f; --contrast: #a86400; --good: #1c6b3a; --bad: #b3261e; --warning: #845400;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #15181c; --card: #1d2126; --ink: #e4e6e9; --muted: #a0a8b3; --line: #333941; --tint: #272c33;
    --accent: #72b3e4; --contrast: #e0a64c; --good: #77d198; --bad: #ff958c; --warning: #e9bc62;
  }
}
html { --menu: 2.75rem; scroll-padding-top: calc(var(--menu) + 0.5rem); }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 78rem; margin: 0 auto; padding: 1.5rem clamp(0.75rem, 3vw, 2rem) 4rem;
  background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word;
}
h1, h2, blockquote, .counts dd { font-family: Charter, Georgia, "Noto Serif", serif; }
h1 { margin: 0 0 0.75rem; font-size: clamp(1.5rem, 4vw, 2.1rem); line-height: 1.2; }
h2 { margin: 2.25rem 0 0.5rem; font-size: 1.5rem; }
h3 { margin: 1.5rem 0 0.4rem; font-size: 1.05rem; }
p { margin: 0.6rem 0; }
a { color: var(--accent); }
code { font: max(0.87em, 12px) ui-monospace, Menlo, Consolas, monospace; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
.muted, small, dt, th, figcaption p { color: var(--muted); }
.notice {
  padding: 0.6rem 0.9rem; border-left: 4px solid var(--contrast); border-radius: 0 6px 6px 0;
  background: color-mix(in srgb, var(--contrast) 13%, var(--card));
}
.badge {
  padding: 0.1rem 0.5rem; border-radius: 1rem; font-size: 0.9em; white-space: nowrap;
  background: color-mix(in srgb, currentColor 11%, transparent);
}
.good { color: var(--good); } .bad { color: var(--bad); } .warning { color: var(--warning); }

nav {
  position: sticky; top: 0; z-index: 2; display: flex; align-items: center; gap: 1.1rem; height: var(--menu);
  overflow-x: auto; scrollbar-width: none; scroll-padding-right: 3rem; border-bottom: 1px solid var(--line);
  background: var(--page); font-size: 0.9rem; white-space: nowrap;
}
nav a { text-decoration: none; scroll-margin-top: calc(-1 * var(--menu) - 0.5rem); }
nav.overflows::after {
  content: "→" / ""; position: sticky; right: 0; padding: 0.5rem 0 0.5rem 1.6rem; cursor: pointer;
  background: linear-gradient(to right, transparent, var(--page) 50%);
}

.problem { margin: 0.6rem 0; padding: 0.6rem 0.9rem 0.1rem; overflow-wrap: anywhere; }
.problem.of-bad { border-left: 4px solid var(--bad); }
.problem.of-warning { border-left: 4px solid var(--warning); }
.problem h3 { margin: 0; }
.problem .badge { margin-right: 0.3rem; font-size: 0.82rem; }
.problem .facts { gap: 0.2rem 1rem; font-size: 0.9rem; }

.counts { display: grid; grid-template-columns: repeat(6, 1fr); gap: 0.6rem; margin: 1rem 0; }
.counts div, .problem, figure, .viewer, .scrolls { border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.counts div { padding: 0.5rem 0.8rem; }
.counts dt { font-size: 0.82rem; }
.counts dd { margin: 0; font-size: 1.5rem; line-height: 1.3; }

.scrolls { margin: 0.6rem 0; overflow-x: auto; }
.scrolls.overflows::before {
  content: "Scroll sideways for more →"; position: sticky; left: 0; display: block; padding: 0.3rem 0.75rem;
  background: var(--tint); color: var(--muted); font-size: 0.8rem;
}
table { width: 100%; border-collapse: collapse; font-size: 0.9rem; }
th, td { padding: 0.4rem 0.75rem; text-align: left; vertical-align: baseline; }
th { font-size: 0.8rem; font-weight: 600; white-space: nowrap; }
td { max-width: 46rem; border-top: 1px solid var(--line); }
td code { white-space: nowrap; }
code.long { white-space: normal; word-break: break-all; }
td:has(code.long) { min-width: 16.5rem; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
details { margin: 0.6rem 0; }
summary { width: fit-content; color: var(--accent); cursor: pointer; }

.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 1rem; }
figure { container-type: inline-size; min-width: 0; margin: 0; padding: 0.9rem 1rem 0.4rem; }
figure h3 { margin: 0; }
figure p, figure summary { margin: 0.2rem 0; font-size: 0.87rem; }
.plot { display: block; width: 100%; max-width: 31rem; height: auto; overflow: visible; font: 11px system-ui, sans-serif; }
/* A chart shrinks with its figure, so its labels grow to stay at 12 pixels or more. */
@container (max-width: 420px) { .plot { font-size: 13px; } }
@container (max-width: 355px) { .plot { font-size: 15.5px; } .if-wide { display: none; } }
.legend span::before {
  content: ""; display: inline-block; width: 0.7rem; height: 0.7rem; margin-right: 0.35rem;
  border-radius: 2px; background: var(--accent);
}
.legend span + span::before { margin-left: 1rem; background: var(--contrast); }

.viewer { outline: none; font-size: 0.9rem; }
.controls { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem; padding: 0.75rem; }
.controls select { flex: 1 1 20rem; min-width: 0; }
.steps { display: flex; align-items: center; gap: 0.5rem; }
.steps output { flex: 1 0 6.5rem; text-align: center; font-variant-numeric: tabular-nums; }
button, select {
  padding: 0.35rem 0.7rem; border: 1px solid var(--line); border-radius: 6px;
  background: var(--tint); color: inherit; font: inherit; cursor: pointer;
}
button[aria-disabled="true"] { opacity: 0.45; cursor: default; }
.timeline { display: flex; flex-wrap: wrap; gap: 3px; padding: 0 0.75rem 0.75rem; }
.timeline a {
  width: 2.1rem; padding: 0.25rem 0; border-radius: 4px; background: var(--tint); color: inherit;
  font-size: 0.78rem; text-align: center; text-decoration: none;
}
.timeline .updated { box-shadow: inset 0 -3px var(--contrast); }
.timeline [aria-current="true"] { background: var(--accent); color: var(--card); }
.ending { margin: 0; padding: 0 0.75rem 0.6rem; color: var(--muted); }
.turn { display: grid; grid-template-columns: minmax(0, 1.3fr) repeat(3, minmax(0, 1fr)); min-height: 24rem; }
.panel { padding: 0.75rem 0.9rem; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.panel + .panel { border-left: 1px solid var(--line); }
.panel h3 { margin: 0 0 0.5rem; font-size: 0.95rem; }
.panel small { margin-left: 0.3rem; font-size: 0.8rem; font-weight: 400; }
.panel h4 { margin: 0; font-size: 0.84rem; }
.panel p { margin: 0.15rem 0 0.5rem; }
.panel .muted { font-size: 0.84rem; }
blockquote { margin: 0.5rem 0; padding-left: 0.7rem; border-left: 2px solid var(--line); font-size: 0.97rem; }
blockquote code { color: var(--muted); font-size: 0.75rem; white-space: nowrap; }
.stars { color: var(--contrast); font-size: 1.2rem; line-height: 1; }
.absent { padding: 0.6rem; border: 1px dashed var(--line); border-radius: 6px; color: var(--muted); }
.update { margin-bottom: 0.6rem; padding: 0.5rem 0.6rem 0.1rem; border-radius: 6px; background: var(--tint); }
.update h4 { color: var(--accent); }
.facts { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.1rem 0.7rem; margin: 0.3rem 0 0.6rem; font-size: 0.84rem; }
.facts dd { margin: 0; }
.meters dd { display: flex; align-items: center; gap: 0.4rem; white-space: nowrap; font-variant-numeric: tabular-nums; }
meter { flex: 1; width: 0; height: 0.7rem; }
meter::-webkit-meter-bar { border: 0; background: var(--tint); }
meter::-webkit-meter-optimum-value { background: var(--accent); }
meter::-moz-meter-bar { background: var(--accent); }

@media (max-width: 68rem) {
  .counts { grid-template-columns: repeat(3, 1fr); }
  .turn { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .turn .panel:nth-child(odd) { border-left: 0; }
  .controls { display: contents; }
  .controls select { width: calc(100% - 1.5rem); margin: 0.75rem 0.75rem 0; }
  .steps {
    position: sticky; top: var(--menu); z-index: 1; margin-bottom: 0.5rem; padding: 0.5rem 0.75rem;
    border-bottom: 1px solid var(--line); background: var(--card);
  }
  .steps button { min-height: 2.5rem; scroll-margin-top: -0.5rem; }
  .timeline a { scroll-margin-top: 3.5rem; }
}
@media (max-width: 38rem) {
  .counts { grid-template-columns: repeat(2, 1fr); }
  .turn { grid-template-columns: minmax(0, 1fr); }
  .turn .panel { border-left: 0; }
  section :is(table, tbody, tr):not(figure *) { display: block; }
  thead:not(figure *), td:empty { display: none; }
  tr:not(figure *) { padding: 0.5rem 0.75rem; }
  tr + tr:not(figure *) { border-top: 1px solid var(--line); }
  .scrolls td:not(figure *) {
    padding: 0 0 0 6.5rem; border: 0; text-align: left; white-space: normal; overflow-wrap: anywhere;
  }
  td:not(figure *, :empty) { display: flow-root; }
  td:not(figure *)::before {
    content: attr(data-label); float: left; width: 6.2rem; margin-left: -6.5rem; color: var(--muted); font-size: 0.8rem;
  }
  td code { white-space: normal; }
  .problem .facts { display: block; }
  .problem dt { margin-top: 0.4rem; font-size: 0.8rem; }
}
`;
