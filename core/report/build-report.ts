import { attention } from "./attention/attention.ts";
import type { Contents } from "./contents.ts";
import type { Page } from "./model.ts";
import { behaviourSection } from "./sections/behaviour.ts";
import { calibrationSection } from "./sections/calibration.ts";
import { checksSentence, qualitySection } from "./sections/checks.ts";
import { leaderboardSections } from "./sections/leaderboard.ts";
import { learnedReaderSections } from "./sections/learned-reader.ts";
import { licensesSection } from "./sections/licenses.ts";
import { buildSection, headlineCounts, simulatedNotice, tablesSection } from "./sections/overview.ts";
import { realitySections } from "./sections/reality.ts";
import { sourcesSection } from "./sections/sources.ts";
import { trajectoriesSection } from "./sections/trajectories.ts";
import { writingSections } from "./sections/writing.ts";

/** What data_build_report.md and data_build_report.html both say. */
export function buildReport(contents: Contents): Page {
  const { manifest } = contents;
  const problems = attention(contents);
  return {
    title: `Build report: ${manifest.dataset} ${manifest.version}`,
    lead: [
      problems.summary,
      simulatedNotice(contents),
      headlineCounts(manifest),
      { kind: "paragraph", text: checksSentence(contents) },
    ],
    sections: [
      ...problems.sections,
      trajectoriesSection(contents),
      behaviourSection(contents),
      ...realitySections(contents),
      ...leaderboardSections(contents),
      ...learnedReaderSections(contents.learned, contents.reality?.learned_reader),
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
