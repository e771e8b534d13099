export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #faf7f1; --card: #fffefb; --ink: #26221c; --muted: #665f54; --line: #ddd5c6; --edge: #8d8577;
  --accent: #1f5a7d; --on-accent: #fff; --bad: #a3281f;
}
:lang(zh) { --serif: "Songti SC", "Noto Serif CJK SC", serif; }
:lang(en) { --serif: Charter, "Iowan Old Style", Georgia, "Noto Serif", serif; }
@media (prefers-color-scheme: dark) {
  :root {
    --page: #191816; --card: #22211e; --ink: #e6e1d7; --muted: #aba496; --line: #3a3731; --edge: #7d766a;
    --accent: #8cc3e6; --on-accent: #10202b; --bad: #ff9d94;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--ink); font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
header, main { max-width: 40rem; margin: 0 auto; padding: 0 1.15rem; }
main { padding-bottom: 4rem; }
.wide :is(header, main) { max-width: 64rem; }
nav { display: flex; flex-wrap: wrap; gap: 0 1.2rem; align-items: center; border-bottom: 1px solid var(--line); }
nav a, nav button { padding: 0.7rem 0; border: 0; background: none; color: var(--muted); font-size: 0.95rem; font-weight: 400; text-decoration: none; }
nav a[aria-current] { color: var(--ink); font-weight: 600; }
nav form { margin-left: auto; }
h1 { margin: 1.6rem 0 0.8rem; font: 600 1.7rem/1.25 var(--serif); }
h2 { margin: 2rem 0 0.5rem; font: 600 1.25rem/1.3 var(--serif); }
a { color: var(--accent); }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
.muted { color: var(--muted); font-size: 0.92rem; }
.over { display: flex; justify-content: space-between; gap: 1rem; margin: 1.6rem 0 -1.3rem; }
.apart { margin-top: 3rem; }
.wrong { color: var(--bad); }
.found { border-color: var(--accent) !important; }
.notice { padding: 0.7rem 1rem; border-left: 4px solid var(--accent); background: var(--card); }
.notice:empty { display: none; }
#status { position: sticky; bottom: 0; max-height: 50vh; margin-top: 1rem; overflow: auto; box-shadow: 0 0 0 1px var(--edge); }
.words { white-space: pre-wrap; }
blockquote { margin: 0.5rem 0; padding-left: 0.8rem; border-left: 3px solid var(--line); }
ul { padding-left: 1.2rem; }
.check b { display: block; }
.field .muted { font-weight: 400; }
.text { font: 1.17rem/1.7 var(--serif); hyphens: auto; }
.text p { margin: 0 0 0.9em; }
.text:lang(zh) { line-height: 1.95; }
.text:lang(zh) p { text-indent: 2em; }
.card { margin: 1rem 0; padding: 1rem 1.15rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.card h2 { margin: 0 0 0.5rem; }
.card > p:last-child { margin-bottom: 0; }
.pair { display: grid; gap: 0 1.25rem; }
.pair .card { margin: 0.5rem 0; }
.choices { display: grid; grid-template-columns: 1fr 1fr; gap: 1rem; }
.choices .quiet { grid-column: span 2; }
.pair .text { font-size: 1.08rem; }
@media (min-width: 52rem) { .pair { grid-template-columns: 1fr 1fr; } }
fieldset { min-width: 0; margin: 1.2rem 0; padding: 0; border: 0; }
legend, .field { display: block; padding: 0; font-weight: 600; }
legend { margin-bottom: 0.5rem; }
.field { margin: 1rem 0; }
.field > :is(input, textarea, select) {
  display: block; width: 100%; margin-top: 0.3rem; padding: 0.6rem; border: 1px solid var(--edge); border-radius: 8px;
  background: var(--page); color: inherit; font: 1rem/1.45 system-ui, sans-serif;
}
.check { display: flex; gap: 0.75rem; padding: 0.55rem 0; }
.check input { flex: none; width: 1.35rem; height: 1.35rem; margin: 0.1rem 0 0; accent-color: var(--accent); }
.chips, .actions { display: flex; flex-wrap: wrap; gap: 0.5rem; }
.actions { margin-top: 1.2rem; }
.chip { position: relative; padding: 0.6rem 0.7rem; border: 1px solid var(--edge); border-radius: 1.4rem; font-size: 0.88rem; }
.chip input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
.chip:has(:checked) { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
.chip:has(:focus-visible) { outline: 3px solid var(--accent); outline-offset: 2px; }
@media (forced-colors: active) { .chip:has(:checked) { text-decoration: underline; } }
.stars { flex-wrap: nowrap; gap: 0.35rem; }
.stars .chip { flex: 1; padding: 0.5rem 0; border-radius: 10px; font-size: 0.85rem; text-align: center; }
.stars b { display: block; font-size: 1.15rem; }
button, .button {
  display: inline-block; text-decoration: none; min-height: 2.75rem; padding: 0.55rem 1.2rem; border: 1px solid var(--accent); border-radius: 8px;
  background: var(--accent); color: var(--on-accent); font: inherit; font-weight: 600; cursor: pointer;
}
button.quiet { background: none; color: var(--accent); }
button.plain { padding: 0; border: 0; background: none; color: var(--accent); font-weight: 400; text-decoration: underline; }
button.danger { border-color: var(--bad); background: none; color: var(--bad); }
summary { padding: 0.6rem 0; color: var(--accent); cursor: pointer; }
.scrolls { overflow-x: auto; }
table { overflow-wrap: normal; width: 100%; border-collapse: collapse; font-size: 0.92rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.45rem 0.6rem 0.45rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: baseline; }
code, samp { font-size: 0.85rem; user-select: all; }
code { white-space: nowrap; }
.code { display: block; font-size: 1.6rem; font-weight: 600; }
`;
