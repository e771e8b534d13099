import { expect, test } from "vitest";
import { closedLoopChecks } from "../../core/checks/quality/closed-loop.ts";
import { attention } from "../../core/report/attention/attention.ts";
import { needsAttention } from "../../core/report/concerns.ts";
import { renderMarkdown } from "../../core/report/markdown.ts";
import { readBooks } from "../../core/report/samples/books.ts";
import { qualitySection } from "../../core/report/sections/checks.ts";
import { sourcesSection } from "../../core/report/sections/sources.ts";
import { madeRelease, novel, source } from "./made-release.ts";

const markdownOf = (lead, sections) => renderMarkdown({ title: "t", lead, sections });

async function attentionOf(sources, novels = [novel("a")]) {
  const release = madeRelease({ shards: novels.map((one) => [one]), manifest: { sources } });
  const booksOf = await readBooks(release, needsAttention);
  const { summary, sections } = attention({ manifest: release.manifest, quality: { checks: [] }, booksOf });
  return markdownOf([summary], sections);
}

const book = (id, title, file, locator = "") =>
  novel(id, { title, source_ref: { source_id: "books", file, locator } });
const books = (...files) => source("books", "CC0-1.0", { files });

test("a clean build says that nothing needs attention, and that no source was restricted", async () => {
  const manifest = { sources: [books({ name: "a.txt", notes: ["Only a note."] })] };
  expect(await attentionOf(manifest.sources)).toMatch(/^# t\n\n\*\*Nothing needs attention.*\n$/);
  expect(markdownOf([], [sourcesSection({ manifest })])).toContain("No source was restricted");
  manifest.sources.push(source("lent", "CC0-1.0", { access: "granted" }));
  const granted = markdownOf([], [sourcesSection({ manifest })]);
  expect(granted).toContain("Used under an agreement: `lent`.");
  expect(granted).not.toContain("No source was restricted");
});

test("each book of a zip gets its own doubts, and one that is left out needs no attention", async () => {
  const notes = [
    "Doubtful split: the numbering breaks at line 9 (3 after 1). (b (2).txt)",
    "Doubtful split: no chapter headings were found, so the text is one chapter. (a.txt)",
    "Doubtful split: chapters have the same text as an earlier one at line 20 (as line 9). (b (2).txt)",
    "Doubtful split: headings run into the text at line 4. (excluded.txt)",
  ];
  const novels = [
    book("a", "Ash", "all.zip", "a.txt, lines 1-9"),
    book("b", "Birch", "all.zip", "b (2).txt, lines 1-30"),
  ];
  const [head, birch, ash] = (await attentionOf([books({ name: "all.zip", notes })], novels)).split("### ");
  expect(head).toContain("2 doubtful chapter splits");
  expect(birch).toMatch(
    /“Birch”.*\(3 after 1\)\. Chapters have the same.*twice.*Remove the copy.*`b` to `exclude`/s,
  );
  expect(ash).toMatch(/“Ash”.*`a.txt` in `all.zip`.*one turn/s);
  expect(await attentionOf([books({ name: "all.zip", notes })], [])).toContain("Nothing needs attention");
});

test("a quarantine is named by its book, and a personal one lies under its source and its stored copy", async () => {
  const lost = (name, records_in, more) => ({
    name,
    records_in,
    records_quarantined: 1,
    sha256: "a1",
    ...more,
  });
  const reasons = { "timestamp has no time zone (set the source's `timezone`)": 1 };
  const log = lost("log.jsonl", 5000, { stored_sha256: "b2", quarantine_reasons: reasons });
  const sources = [
    source("app", "CC0-1.0", { kind: "reader_events", files: [log] }),
    books(lost("a.json", 4)),
  ];
  const [, first, second] = (await attentionOf(sources, [book("a", "Ash", "a.json")])).split("### ");
  expect(first).toMatch(/^Quarantine: “Ash”.*25\.0%.*`quarantine\/a1\/`/s);
  expect(second).toMatch(
    /under 0\.1%.*source's `timezone`\).*`personal\/app\/quarantine\/b2\/`.*personal bucket/s,
  );
});

test("licences need attention only where they feed the release", async () => {
  const unused = source("unused", "NONE", { license: { spdx: "NONE", publish: "none" } });
  const sources = [
    source("a", "CC-BY-SA-4.0"),
    source("b", "CC-BY-NC-4.0"),
    source("c", "LicenseRef-Own"),
    unused,
  ];
  const text = await attentionOf(sources);
  expect(text.match(/^### .*/gm)).toEqual(["### Unknown licence: c", "### Licence conflict: CC-BY-SA-4.0"]);
});

test("of many problems, the header counts all and the section says how many it leaves out", async () => {
  const files = Array.from({ length: 310 }, (_, i) => ({ name: `${i}.txt`, notes: ["Doubtful split: so."] }));
  expect(
    await attentionOf(
      [books(...files)],
      files.map(({ name }) => book(name, name, name)),
    ),
  ).toMatch(/310 doubtful chapter splits.*307 more doubtful chapter splits.*\n10 more are in/s);
});

test("without the closed loop, its checks are said not to have run", () => {
  const quality = { checks: closedLoopChecks(new Map()), summary: { borne_out: [] } };
  const text = markdownOf([], [qualitySection({ quality })]);
  expect(text).toContain(
    "0 had too few rows to judge. Checks 14 to 16 were not run: they need the closed loop",
  );
  expect(text.match(/\| (not run|too few rows) \|/g)).toEqual(Array(7).fill("| not run |"));
});
