import type { Contents } from "./contents.ts";
import type { Page } from "./model.ts";
import { behaviourSection } from "./sections/behaviour.ts";
import { leaderboardSections } from "./sections/leaderboard.ts";
import { learnedReaderSections } from "./sections/learned-reader.ts";
import { licensesSection } from "./sections/licenses.ts";
import { buildSection, headlineCounts, simulatedNotice, tablesSection } from "./sections/overview.ts";
import { realitySections } from "./sections/reality.ts";
import { calibrationSection, checksSentence, qualitySection } from "./sections/simulation.ts";
import { sourcesSection } from "./sections/sources.ts";
import { writingSections } from "./sections/writing.ts";

/** What data_build_report.md and data_build_report.html both say. */
export function buildReport(contents: Contents): Page {
  const { manifest } = contents;
  return {
    title: `Build report: ${manifest.dataset} ${manifest.version}`,
    lead: [
      simulatedNotice(contents),
      headlineCounts(manifest),
      { kind: "paragraph", text: checksSentence(contents) },
    ],
    sections: [
      behaviourSection(contents),
      ...realitySections(contents),
      ...leaderboardSections(contents),
      ...learnedReaderSections(contents.learned),
      ...writingSections(contents),
      tablesSection(contents),
      sourcesSection(contents),
      licensesSection(contents),
      qualitySection(contents),
      calibrationSection(contents),
      buildSection(contents),
    ],
  };
}
