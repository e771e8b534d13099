import { expect, it } from "vitest";
import { joinChapterFiles } from "../../../core/text/structure/chapter-files.ts";
import { splitSaved } from "../../../core/text/structure/saved-text.ts";
import { book, english } from "../../sources/prose.ts";

const TITLES = ["Chapter 1", "Chapter 2", "Chapter 3"];
const bodiesOf = ({ chapters }) => chapters.map(({ paragraphs }) => paragraphs);

/** The second chapter has `added` after its first paragraph, or at its end. */
function expectRead(added, paragraphs, at = 1) {
  const body = (extra) => (n) => (n === 1 ? english(n).toSpliced(at, 0, ...extra) : english(n));
  const texts = TITLES.map((title, n) => [`## ${title}`, ...body([added])(n)].join("\n\n"));
  const novels = [
    splitSaved("a.txt", texts.join("\n\n")),
    splitSaved("a.md", texts.join("\n\n").replaceAll("\n", "\r\n")),
    joinChapterFiles(texts.map((text, n) => ({ name: `${n + 1}.md`, text }))),
  ];
  for (const novel of novels) {
    expect(novel.chapters.map(({ title }) => title)).toEqual(TITLES);
    expect(bodiesOf(novel)).toEqual([0, 1, 2].map(body(paragraphs)));
  }
  return novels[0];
}

it.each([
  '![A map](https://example.com/map_(old).png "The coast")',
  "[![A map](map.png)](https://example.com){width=50%}",
  "![A map][map]\n\n[map]: <img/old map.png> 'The coast'",
  "![map]\n\n[map]: https://example.com/map",
  "![A map](img/old map.png)",
  "![A map][lost]",
  "![A map](map)",
  "![[map.png|300]]",
  '<figure>\n<img src="map.png"\n  alt="A map">\n<figcaption>By Ann</figcaption>\n</figure>',
  '{{< figure src="map.png" >}}',
  "<!-- Cut this\n\nscene? -->",
  "[//]: # (Cut this scene?)",
  '<p style="display:none">This copy was stolen.</p>',
  "**A/N:** I was ill, and\nso this is late.",
  "\\newpage",
])("leaves out %j, with a note", (added) => {
  expect(expectRead(added, []).notes).toContainEqual(expect.stringContaining("read as markup"));
});

it.each([
  ["She *ran*, **fell** and ~~wept~~ _rose_ at `dawn`.", ["She ran, fell and wept rose at dawn."]],
  ["She read ![a seal](s.png) [the letter](https://example.com/a_b).", ["She read the letter."]],
  ["She paid.[^1]\n\n[^1]: In salt.\n\n    It was dear.", ["She paid."]],
  ["> Come home.\n>\n> > No\\!", ["Come home.", "No!"]],
  ["* Rope.\n    * Tar.\n\n1. Salt.", ["Rope.", "Tar.", "1. Salt."]],
  ["### The inn {#inn}\n\n**Night**", ["The inn", "Night"]],
  ["| Skill | Rank |\n|---|---|\n| **Fire** | 2 |", ["Skill Rank", "Fire 2"]],
  ["```text\nLevel up!\n```", ["Level up!"]],
  ["    She *ran*.\n---", ["She ran."]],
  ["She met [[Mara Vane|Mara]] at [[The Inn#Yard]].", ["She met Mara at The Inn."]],
  ["It was ==*very* good==, if a == b == c.", ["It was very good, if a == b == c."]],
  ["She read it <https://example.com/a> twice.", ["She read it twice."]],
  ["She counted to 10<sup>2</sup> on the 1<sup>st</sup>.", ["She counted to 10² on the 1st."]],
  ["**Warning: **the ice is thin.", ["Warning: the ice is thin."]],
  ["<details><summary>Spoiler</summary>\n\nShe lied.\n\n</details>", ["She lied."]],
])("reads %j as its words", (added, paragraphs) => {
  expectRead(added, paragraphs);
});

it.each([
  "[Skill]: Fireball",
  "[Health](10/10) and [Fire](Active) and <Skill: Ice>.",
  "D**n the tide, and d**n you.",
  "It was 2 * 3 * 4 feet, in old_file_name.",
  "#blessed",
  "Run![Level up][Rank 2]",
])("leaves the story's own %j", (added) => {
  expectRead(added, [added]);
});

it("counts an author's note at the end of a chapter", () => {
  expect(expectRead("---\n\n### Author's Note\n\nI was ill.\n\nI am well.", [], 7).notes).toContain(
    "Characters left out as footnotes, comments, an author's notes or back matter: 33.",
  );
});

it.each([
  "## About the Author\n\nAnn lives by the sea.",
  "**About the Author**\n\nAnn lives by the sea.",
  "## Glossary\n\nA sheet is a rope.\n\n## Stay in Touch\n\nWrite to me.",
])("leaves out the closing %j, with a note", (matter) => {
  const novel = splitSaved("a.md", `${book(TITLES.map((title) => `## ${title}`))}\n\n${matter}`);
  expect(bodiesOf(novel)).toEqual([0, 1, 2].map(english));
  expect(novel.notes).toContainEqual(expect.stringContaining("back matter"));
});

it("keeps a chapter or a scene that is titled like back matter", () => {
  const titles = ["Salt", "Acknowledgment", "Iron"];
  expect(bodiesOf(splitSaved("a.md", book(titles.map((title) => `## ${title}`))))).toEqual(
    [0, 1, 2].map(english),
  );
  expectRead("### Credits\n\nShe wrote them down.", ["Credits", "She wrote them down."], 7);
  expectRead("### Acknowledgment\n\nShe nodded.", ["Acknowledgment", "She nodded."], 1);
});

it("reads emphasis as Markdown only in a file that is Markdown by its name or its syntax", () => {
  const text = book(["**Salt**", "**Iron**", "**Ashes**"], (n) => [...english(n), "She _ran_."]);
  const lastOf = (name) =>
    splitSaved(name, text).chapters.map(({ title, paragraphs }) => [title, paragraphs.at(-1)]);
  expect(lastOf("a.md")).toEqual(["Salt", "Iron", "Ashes"].map((title) => [title, "She ran."]));
  expect(lastOf("a.txt")[0]).toEqual(["Salt", "She _ran_."]);
});
