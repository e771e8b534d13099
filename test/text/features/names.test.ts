import { expect, it } from "vitest";
import { describeChapters } from "../../../core/text/features/describe.ts";
import { describeOne, STORY } from "./samples.ts";

it("finds English people, most mentioned first, and neither the town nor a sentence's first word", () => {
  expect(describeOne(STORY.en, "en").names).toEqual(["Nora", "Mr. Abbot", "Tobias"]);
});

it("finds Chinese people, and neither a crowd, a description nor a manner of speaking", () => {
  expect(describeOne(STORY.zh, "zh").names).toEqual(["林飞", "苏小婉"]);
});

it("finds a transliterated Chinese name", () => {
  const paragraphs = STORY.zh.map((text) => text.replaceAll("林飞", "克莱恩"));
  expect(describeOne([...paragraphs, ...paragraphs], "zh").names).toContain("克莱恩");
});

it("joins the forms of one name, and keeps a wife apart", () => {
  const text = "Holt nodded. Holt said so. Mr. Holt took his hat, and Edwin Holt smiled. Mrs. Holt stayed.";
  expect(describeOne(Array(3).fill(text), "en").names).toEqual(["Holt", "Mrs. Holt"]);
});

it.each(["Émile", "O'Hara", "McBride", "Jean-Luc", "One Eye", "M. de Lorme"])("finds %s whole", (name) => {
  expect(describeOne(Array(3).fill(`“No,” said ${name}.`), "en").names).toEqual([name]);
});

it.each([
  ["used twice", "“No,” said Quill. “Yes,” said Quill."],
  ["in capitals", "“No,” said QUILL. ".repeat(9)],
  ["with a digit", "“No,” said Quill9. “No,” said 9Quill. ".repeat(9)],
  ["a phrase in title case", "“No,” said Seven Green Bottles Hanging High. ".repeat(9)],
  ["too long", "“No,” said Wolfeschlegelsteinhausenbergerdorff. ".repeat(9)],
  ["a pronoun", "Somebody said it. Everyone said it. She said it. ".repeat(9)],
  ["a ship", "We left the “Lady Vain” at dawn, and she sank. ".repeat(9)],
  ["a people", "“No,” said the Martians. ".repeat(9)],
])("releases nothing that is %s", (_, text) => {
  expect(describeOne([text], "en").names).toEqual([]);
});

it("takes no name from a heading", () => {
  const title = "“No,” said Quill. ".repeat(9);
  expect(describeChapters([{ title, paragraphs: ["Rain fell."] }], "en")[0].names).toEqual([]);
});

it("knows a name from the rest of the novel", () => {
  const chapters = [["A hat lay there. It belonged to Tobias."], STORY.en].map((paragraphs) => ({
    title: "",
    paragraphs,
  }));
  expect(describeChapters(chapters, "en")[0].names).toEqual(["Tobias"]);
});

it.each([
  ["en", "Tobias", "Joy"],
  ["zh", "林飞", "林杀"],
])("does not read a name's letters as a word (%s)", (language, from, to) => {
  const renamed = STORY[language].map((text) => text.replaceAll(from, to));
  expect(describeOne(renamed, language).content_features).toEqual(
    describeOne(STORY[language], language).content_features,
  );
});
