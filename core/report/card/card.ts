import { modelsIn } from "../../../schemas/writing.ts";
import type { Contents } from "../contents.ts";
import { renderMarkdown } from "../markdown.ts";
import { paragraph, prose, type Section, table } from "../model.ts";
import { originsSentence } from "../sections/calibration.ts";
import { borneOutBlocks, checksSentence } from "../sections/checks.ts";
import { leaderboardSections } from "../sections/leaderboard.ts";
import { licensesSection } from "../sections/licenses.ts";
import { buildSection, PURPOSE, simulatedNotice, tablesSection } from "../sections/overview.ts";
import { realitySentence } from "../sections/reality-verdict.ts";
import { generatedSentence } from "../sections/writing.ts";
import { EXAMPLE_QUERY, viewOf } from "./duckdb.ts";
import { frontMatter } from "./front-matter.ts";

const LOAD = `import os
from datasets import load_dataset

release = os.getcwd()  # this folder's path ("." will not do), or its name on the Hub
observations = load_dataset(release, "observations")
novels = load_dataset(release, "novels")`;

export function renderCard(contents: Contents): string {
  const { dataset, version } = contents.manifest;
  const body = renderMarkdown({
    title: `${dataset} ${version}`,
    lead: [simulatedNotice(contents), paragraph(PURPOSE), { kind: "code", language: "python", text: LOAD }],
    sections: [
      tablesSection(contents),
      leaksSection(contents),
      limitsSection(contents),
      { title: "How often gold is borne out", blocks: borneOutBlocks(contents) },
      ...leaderboardSections(contents),
      licensesSection(contents),
      buildSection(contents),
      duckdbSection(contents),
    ],
  });
  return frontMatter(contents) + body;
}

function leaksSection({ tables }: Contents): Section {
  const rows = tables.flatMap(({ table: { name, uses } }) =>
    uses ? [[{ code: name }, ...uses.map(prose)]] : [],
  );
  return {
    title: "Fields that give the answer away",
    blocks: [
      table(["Table", "A model may be given", "Never give a model as input"], rows),
      {
        kind: "notice",
        text: [
          { strong: "Rows of state_updates leak into each other." },
          ...prose(
            " An example's `agent_state_before` holds the answers to earlier examples of its trajectory. Never split " +
              "by row. If a model can see several test rows at once, test it on `single_updates`, which has one " +
              "example a trajectory.",
          ),
        ],
      },
      paragraph(
        "The sample files and the HTML report show hidden state and gold too. `schemas/` describes every field.",
      ),
    ],
  };
}

function limitsSection(contents: Contents): Section {
  const perceiver = modelsIn(contents.manifest.parameters).find(({ role }) => role === "reader");
  const items = [
    `${originsSentence(contents)} A result here is a result about that model.`,
    ...(contents.reality ? [prose(`${realitySentence(contents.reality)} See \`reality.json\`.`)] : []),
    ...(contents.writing ? [generatedSentence(contents.writing)] : []),
    "Gold is a fixed policy over the observed feedback, not a person's judgement, and is sometimes wrong about the reader.",
    perceiver
      ? [
          "Chapter features, all but continuity, are the unvalidated ratings of the language model ",
          { code: perceiver.name },
          ".",
        ]
      : "Chapter features come from word lists. Those for lore and continuity, and all those for Chinese, are unvalidated.",
    "Comments are generated from a grammar, with other phrases in each split. They are far less varied than people's.",
    prose(
      "Up to 250 test readers were sought out because their feedback gives a rare operation. Their examples have `weight` 0.",
    ),
    prose(
      "Where a licence withholds a novel's text, `has_text` is false and its paragraphs are empty strings.",
    ),
    [
      ...checksSentence(contents),
      " See ",
      { link: "data_build_report.md", href: "data_build_report.md" },
      ".",
    ],
  ];
  return { title: "Limits", blocks: [{ kind: "list", items }] };
}

function duckdbSection({ tables }: Contents): Section {
  return {
    title: "DuckDB",
    blocks: [
      paragraph(
        "Run these in the release's folder. They declare every type, so none is guessed from the first rows.",
      ),
      { kind: "code", language: "sql", text: tables.map(({ table }) => viewOf(table)).join("\n\n") },
      { kind: "code", language: "sql", text: EXAMPLE_QUERY },
    ],
  };
}
