import * as z from "zod";
import type { Document } from "../release/documents.ts";
import type { Table } from "../tables/table.ts";
import { buildReport } from "./build-report.ts";
import { buildYaml } from "./build-yaml.ts";
import { renderCard } from "./card/card.ts";
import { croissantOf } from "./card/croissant.ts";
import { readContents, type SealedRelease } from "./contents.ts";
import { renderHtml } from "./html/page.tsx";
import { renderMarkdown } from "./markdown.ts";
import { sampleFiles } from "./samples/samples.ts";
import { licensesPage } from "./sections/licenses.ts";

export async function renderDocuments(release: SealedRelease): Promise<Document[]> {
  const contents = await readContents(release);
  const report = buildReport(contents);
  return [
    ...release.results,
    { path: "build.yaml", text: buildYaml(release.manifest) },
    { path: "README.md", text: renderCard(contents) },
    { path: "LICENSES.md", text: renderMarkdown(licensesPage(release.manifest)) },
    { path: "data_build_report.md", text: renderMarkdown(report) },
    { path: "data_build_report.html", text: renderHtml(report) },
    jsonDocument("croissant.json", croissantOf(contents)),
    ...contents.tables.map(({ table }) => jsonDocument(`schemas/${table.name}.json`, jsonSchemaOf(table))),
    ...sampleFiles(contents.samples),
  ];
}

function jsonSchemaOf(table: Table): object {
  return { title: table.name, description: `${table.meaning}.`, ...z.toJSONSchema(table.schema) };
}

function jsonDocument(path: string, value: object): Document {
  return { path, text: `${JSON.stringify(value, null, 2)}\n` };
}
