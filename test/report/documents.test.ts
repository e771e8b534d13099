import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { interpret } from "../../core/feedback/interpret.ts";
import { labelOf } from "../../core/loop/entrants.ts";
import { leaderboardVerdict } from "../../core/report/sections/agents.ts";
import { learnedVerdict } from "../../core/report/sections/learned-verdict.ts";
import { Estimate, Leaderboard, METRICS, Standing } from "../../schemas/leaderboard.ts";
import { AXES } from "../../schemas/novels.ts";
import { publicManifest, readTable, sharedBuild } from "../support/builds.ts";
import { madeDocuments, plain, source } from "./made-release.ts";

const { release } = (await sharedBuild("sample", [])).built;
const tables = [...new Set(publicManifest(release).files.map(({ table }) => table))];
const read = (path) => readFileSync(join(release, path), "utf8");

// To refresh the row, run this file with `--update`. To show another, first put its example_id in the README.
test("the project's README shows a real row of the sample", async () => {
  const readme = readFileSync("README.md", "utf8");
  const [shown, id] = /^example_id: (\S+)\n[^`]*/m.exec(readme);
  const rows = readTable(release, "state_updates").filter(
    ({ language, history, gold_agent_state_update }) => {
      const { rating, comment } = history.at(-1).observed_feedback.explicit;
      const targets = gold_agent_state_update.map(({ target, operation }) => `${target} ${operation}`).join();
      const { stance } = interpret({ tags: [], comment });
      return (
        language === "en" &&
        rating &&
        comment &&
        AXES[stance?.axis] === gold_agent_state_update[0]?.axis &&
        stance?.sign > 0 === (gold_agent_state_update[0]?.direction === "more") &&
        targets === "memory.preferences add_or_increase_weight"
      );
    },
  );
  const row = rows.find(({ example_id }) => example_id === id) ?? rows[0];
  const event = row.history.at(-1);
  const { rating, tags, comment } = event.observed_feedback.explicit;
  const [{ target, operation, axis, direction }] = row.gold_agent_state_update;
  const inline = (value) => stringify(value, { collectionStyle: "flow", lineWidth: 0 }).trim();
  const abridged = `example_id: ${row.example_id}
history: # the last of ${row.history.length} chapters read
  - content_features: ${inline({ [axis]: event.content_features[axis] })} # from 0 to 1
    observed_feedback:
      explicit: ${inline({ rating, tags, comment })}
gold_agent_state_update:
  - ${inline({ target, operation, axis, direction })}
`;
  await expect(readme.replace(shown, () => abridged)).toMatchFileSnapshot("../../README.md");
});

describe("the sample's documents", () => {
  test("the card has a config for each table, and says first that the readers are simulated", () => {
    const [, yaml, body] = read("README.md").split(/^---$/m);
    const { content_digest } = publicManifest(release);
    expect(tables[0]).toBe("novels");
    expect(parse(yaml).configs.map(({ config_name, description }) => [config_name, description])).toEqual(
      tables.map((table) => [table, content_digest]),
    );
    expect(body.trim().split("\n\n")[1]).toMatch(
      /^> \*\*The readers are simulated and have not been validated/,
    );
  });

  test("the card warns of every hidden and gold field", () => {
    const warning = read("README.md")
      .split(/^## /m)
      .find((section) => section.startsWith("Fields that give"));
    const [trajectory] = readTable(release, "trajectories");
    const [example] = readTable(release, "state_updates");
    const names = [trajectory, trajectory.events[0], example].flatMap(Object.keys);
    const answers = names.filter((name) => /^(hidden_|gold_|future_|phenomena|weight)/.test(name));
    expect(answers.length).toBeGreaterThan(10);
    expect(answers.filter((name) => !warning.includes(`${name}\``))).toEqual([]);
  });

  test("the card's SQL reads each table as it was written", async () => {
    const database = await (await DuckDBInstance.create(":memory:", { file_search_path: release })).connect();
    const [views, query] = [...read("README.md").matchAll(/^```sql\n(.*?)^```$/gms)].map(([, sql]) => sql);
    await database.run(views);
    for (const table of tables) {
      const [first] = readTable(release, table).filter(({ split }) => split === "train");
      const result = await database.runAndReadAll(
        `SELECT to_json(t) FROM ${table} t WHERE split = 'train' LIMIT 1`,
      );
      expect(JSON.parse(result.getRows()[0][0])).toEqual({ ...first, split: "train" });
    }
    const [{ mean_rating }] = (await database.runAndReadAll(query)).getRowObjects();
    expect(mean_rating).toBeGreaterThan(1);
  });

  test("each JSON Schema accepts its table's rows and refuses a row with a field too many", () => {
    for (const table of tables) {
      const accepts = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(read(`schemas/${table}.json`)));
      const rows = readTable(release, table);
      expect(rows.filter((row) => !accepts(row))).toEqual([]);
      expect(accepts({ ...rows[0], extra: 1 })).toBe(false);
    }
  });

  test("Croissant's ids are unique, and its fields are the columns of the files that they name", () => {
    const { distribution, recordSet } = JSON.parse(read("croissant.json"));
    const flatten = (field) => [field, ...(field.subField ?? []).flatMap(flatten)];
    const nodes = [
      ...distribution,
      ...recordSet,
      ...recordSet.flatMap(({ field }) => field.flatMap(flatten)),
    ];
    expect(new Set(nodes.map((node) => node["@id"])).size).toBe(nodes.length);
    expect(recordSet.map(({ name }) => name)).toEqual(tables);
    for (const { name, field } of recordSet) {
      const sources = field.flatMap(flatten).flatMap(({ source }) => source ?? []);
      const columns = new Set(sources.flatMap(({ extract }) => extract.column ?? []));
      // It is an object of lists of objects, which mlcroissant cannot load.
      const described = Object.keys(readTable(release, name)[0]).filter(
        (key) => key !== "agent_state_before",
      );
      expect(columns).toEqual(new Set(described));
      const fileSet = distribution.find((node) => node["@id"] === sources[0].fileSet["@id"]);
      expect(fileSet.includes).toBe(`data/${name}/*.jsonl.gz`);
    }
  });

  test("the sample files hold whole novels and the tables' own rows", () => {
    const novels = JSON.parse(read("data/sample_complete_novels.json"));
    expect(novels.map(({ language, complete, has_text }) => [language, complete, has_text])).toEqual([
      ["en", true, true],
      ["zh", true, true],
      ["zh", false, false],
    ]);
    for (const { chapters, chapter_count } of novels) expect(chapters).toHaveLength(chapter_count);
    const files = { trajectories: "feedback_trajectories", state_updates: "state_update_examples" };
    for (const [table, name] of Object.entries(files)) {
      const rows = new Set(readTable(release, table).map((row) => JSON.stringify(row)));
      const lines = read(`data/sample_${name}.jsonl`).trimEnd().split("\n");
      expect(lines.filter((line) => !rows.has(line))).toEqual([]);
    }
  });

  test("the ratings chart names the source of its target", () => {
    expect(read("data_build_report.md")).toContain("the histogram of the ratings in synthetic-goodreads");
  });

  test("the report has a line on each agent, and claims no gain that its interval does not show", () => {
    const report = read("data_build_report.md");
    const lines = report.split("### The agents")[1].split("###")[0];
    for (const { name } of JSON.parse(read("leaderboard.json")).agents)
      expect(lines).toMatch(new RegExp(`\`${name}\` \\| \\w`));
    const [, mark, low] = /nor plans\? (.+)\. It is [\d.]+ \((-?[\d.]+)/.exec(report);
    expect(mark).toBe(Number(low) > 0 ? "Yes" : "Not settled");
  });

  test("the leaderboard says how far each agent is behind the best, and which are tied", () => {
    const agents = JSON.parse(read("leaderboard.json")).agents.filter(({ name }) => name !== "oracle");
    const best = Math.max(...agents.map(({ ndstg }) => ndstg));
    for (const { ndstg, behind_best } of agents) expect(behind_best.value).toBeCloseTo(best - ndstg, 3);
    const ranked = agents.toSorted((a, b) => b.ndstg - a.ndstg);
    const [, ties] = /^Tied with the next in order of nDSTG(.*)/m.exec(read("data_build_report.md"));
    for (const [at, { ahead_of_next: lead, ...agent }] of ranked.slice(0, -1).entries()) {
      expect(lead.value).toBeCloseTo(agent.ndstg - ranked[at + 1].ndstg, 3);
      expect(ties.includes(`\`${labelOf(agent)}\` with \`${lead.agent}\``)).toBe(lead.interval[0] <= 0);
    }
  });

  test("the learned reader's verdict has its interval's coverage, and each table every series of its chart", () => {
    const section = read("data_build_report.md").split("## The learned reader")[1];
    const { coverage } = JSON.parse(read("model/metrics.json")).state_recovery.esus;
    for (const text of [section, read("model/README.md")]) {
      expect(text).toContain("too few test readings");
      expect(text).toContain(`Not settled. Its 90% interval holds the truth ${(100 * coverage).toFixed(0)}%`);
    }
    const metrics = JSON.parse(read("model/metrics.json"));
    metrics.readings.test = 1000;
    metrics.state_recovery.esus.coverage = 0.6;
    metrics.transition.esus.fatigue.correlation = -1;
    const [learned, rule_based] = [-1, 1].map((low) => ({ interval: [low, 2] }));
    Object.assign(metrics.learned_reader, {
      kendall_tau: 1,
      agents: [{ name: "memory-only", learned, rule_based }],
    });
    expect(learnedVerdict(metrics)[0].text.strong).toMatch(
      /Do not trust it.*how sure it is of a taste.*changing state.*in the simulator's place/,
    );
    for (const series of ["ESUS", "Running means", "Stars", "Like"])
      expect(section).toContain(`\n| ${series} | `);
    for (const term of ["ESUS", "NLL", "ECE", "AUC", "A probe"]) expect(section).toContain(`**${term}.**`);
  });

  test("both reports say why a source was not fetched", () => {
    for (const path of ["data_build_report.md", "data_build_report.html"])
      expect(read(path)).toMatch(/qidian-webnovel.{1,200}need a data transfer agreement/);
  });
});

test("LICENSES.md credits each source and says what the release inherits", async () => {
  const licensed = (id, spdx, more) =>
    source(id, spdx, { license: { spdx, class: "c", publish: "derived", ...more } });
  const sources = [
    licensed("ratings", "CC-BY-SA-4.0", { attribution: "By <b>Ann</b>" }),
    licensed("excerpts", "CC-BY-NC-SA-4.0"),
    licensed("tropes", "NOASSERTION"),
    licensed("private", "CC-BY-ND-4.0", { publish: "none" }),
  ];
  const text = (await madeDocuments({ manifest: { sources } })).documents["LICENSES.md"];
  expect(text).toContain("Attribution: By &lt;b&gt;Ann&lt;/b&gt;");
  expect(text).toContain("| **Unknown terms** | `tropes` |");
  expect(text).toContain("| **Non-commercial** | `excerpts` |");
  expect(text).toContain("| Share-alike | `ratings`, `excerpts` |");
  expect(text).toMatch(/Terms in conflict.*`ratings`.*`excerpts`/);
  expect(text).not.toContain("No derivatives");
});

test("a report of 10,000 raw files stays short, and says how many it leaves out", async () => {
  const files = Array.from({ length: 10_000 }, (_, i) => ({ name: `${i}.txt`, notes: ["A doubt."] }));
  const { documents } = await madeDocuments({
    manifest: { sources: [source("books", "CC0-1.0", { files })] },
  });
  expect(documents["data_build_report.md"].match(/9,700 more are in/g)).toHaveLength(2);
  expect(documents["data_build_report.html"].length).toBeLessThan(200_000);
});

test("the leaderboard is ranked, with its intervals and where the gain comes from", async () => {
  const unmeasured = plain(Standing, {
    metrics: Object.fromEntries(METRICS.map((name) => [name, plain(Estimate)])),
  });
  const agent = (name, planner, ndstg) => ({
    ...unmeasured,
    name,
    planner,
    return: 2 + ndstg,
    dstg: ndstg,
    ndstg,
    ndstg_interval: [ndstg - 0.01, ndstg + 0.02],
    personal_ndstg: ndstg - 0.3,
    personal_ndstg_interval: [ndstg - 0.31, ndstg - 0.28],
  });
  const leaderboard = plain(Leaderboard, {
    agents: [
      { ...unmeasured, name: "random", planner: false },
      agent("memory-only", false, 0.2),
      agent("oracle", true, 1),
      agent("memory-only", true, 0.45),
    ],
    contrasts: [{ name: "the critic's part", readers: 1000, value: -0.004, interval: [-0.01, 0.002] }],
  });
  const { documents } = await madeDocuments({ results: { "leaderboard.json": leaderboard } });
  expect(
    documents["data_build_report.md"].match(/^\| (`(memory-only|oracle|random)`|the critic).*/gm),
  ).toEqual([
    "| `memory-only` | 0.200 | 0.450 | 0.250 |",
    "| `oracle` | yes | 1 | 3.00 | 1.00 | 1.000 | 0.990 to 1.020 | 0.700 | 0.690 to 0.720 |",
    "| `memory-only` | yes | 1 | 2.45 | 0.45 | 0.450 | 0.440 to 0.470 | 0.150 | 0.140 to 0.170 |",
    "| `memory-only` | no | 1 | 2.20 | 0.20 | 0.200 | 0.190 to 0.220 | -0.100 | -0.110 to -0.080 |",
    "| `random` | no | 1 | n/a | n/a | n/a | n/a | n/a | n/a |",
    "| `oracle` | Sees the reader's true enjoyment, and picks the best chapter. It scores 1. |",
    "| `memory-only` | Learns one weight for each feature from the feedback. |",
    "| `random` | Picks any chapter on offer. |",
    "| the critic's part | 1,000 | -0.004 | -0.010 to 0.002 |",
  ]);
  expect(documents["data_build_report.md"]).toContain(
    "**No agent wins: memory-only + planner and memory-only are tied, at 0.20 to 0.45,",
  );
  expect(documents["data_build_report.html"]).toMatch(
    /Chart: Gain over no update.*0\.45 \(0\.44 to 0\.47\).*Chart: What the planner adds/s,
  );
});

test.each([
  [[0.01, 0.2], "memory-only", /^full is ahead of every other agent/],
  [[-0.01, 0.2], "memory-only", /^No agent wins: full and memory-only are tied/],
  [[-0.01, 0.2], "random", /^There are too few readers to rank/],
])("with the best ahead by %j of %s, the leaderboard opens with %s", (interval, second, expected) => {
  const agent = (name, ndstg, interval) => ({
    name,
    ndstg,
    readers: 9,
    personal_ndstg: 0,
    behind_best: { interval },
  });
  const ranked = [
    agent("oracle", 1),
    agent("full", 0.7, [0, 0]),
    agent(second, 0.6, interval),
    agent("placebo", 0, [0.5, 0.9]),
  ];
  expect(leaderboardVerdict(ranked)[0].text.strong).toMatch(expected);
});
