// `pilot serve` as a process of its own, through its routes.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "libsql";
import Papa from "papaparse";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readTable, writeProject } from "../support/builds.ts";
import { cli, cliJson } from "../support/cli.ts";
import { ALL, holding, NOVELS, objectsIn } from "../support/event-logs.ts";
import { sendJson, startModel } from "../support/model-server.ts";
import {
  advance,
  NOVEL,
  open,
  ownData,
  post,
  servePilot,
  stepAt,
  stopPilots,
  writeStudy,
} from "../support/pilot.ts";

afterAll(stopPilots);

const MARKUP = '=1+1\n</textarea><script>alert("x")</script>';
const entry = (more) => ({
  id: randomUUID(),
  title: "Sea",
  kind: "tone",
  keys: "whale",
  mount: "memory",
  ...more,
});
const turnsOf = async (link) =>
  (await ownData(link)).steps.filter(({ kind, answer }) => kind === "turn" && answer);

async function begin(pilot, consent = {}) {
  const [link] = await pilot.invite(1);
  await post(`${link}/consent`, consent);
  return link;
}

async function exported(study) {
  const { entries, log } = await cliJson(["pilot", "export", study, "--out", join(dirname(study), "out")]);
  const events = readFileSync(log, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return { sources: [NOVELS, ...parse(readFileSync(entries, "utf8"))], events };
}

describe("one server", () => {
  let [pilot] = [];
  beforeAll(async () => {
    pilot = await servePilot(await writeStudy());
  });

  test("it listens on loopback, takes nothing before consent, and balances the orders", async () => {
    expect(new URL(pilot.link).hostname).toBe("127.0.0.1");
    const links = await pilot.invite(4);
    expect((await post(`${pilot.link}/invitations`, { after: 0, count: 4 })).status).toBe(303);
    expect(await pilot.links()).toHaveLength(4);
    expect((await post(`${links[0]}/library`, entry())).status).toBe(409);
    for (const link of [links[0], links[2]]) {
      await post(`${link}/consent`);
      await advance(link);
    }
    const { data } = Papa.parse(await (await fetch(`${pilot.link}/answers.csv`)).text(), {
      header: true,
      skipEmptyLines: true,
    });
    expect(data.filter(({ part }) => part === "1").map(({ agent }) => agent)).toEqual([
      ...Array(3).fill("random"),
      ...Array(3).fill("memory-only"),
    ]);
    expect((await open(pilot.link)).querySelector(".notice").textContent).toContain(
      "too few readers to conclude",
    );
  });

  test("nothing that a reader receives names an agent, and each agent's pages have the same form", async () => {
    const link = await begin(pilot);
    const [received, forms] = [[], new Set()];
    for (let step = await stepAt(link); step; step = await stepAt(link)) {
      for (const path of ["", "/data", "/library", "/data.json"]) {
        const response = await fetch(link + path);
        received.push(JSON.stringify([...response.headers]), await response.text());
      }
      if (step.kind === "turn") forms.add((await open(link)).querySelector("#answer").innerHTML);
      await post(step.url, { choice: "1", action: "approve", rating: "5", tags: "tension_flat" });
    }
    expect(forms.size).toBe(1);
    expect(received.join().replace(/<div class="text".*?<\/div>/g, "")).not.toMatch(
      /random|memory-only|agent|offer|"order"/i,
    );
    expect((await ownData(link)).library[0]).toMatchObject({ source: "learned", status: "active" });
  });

  test("a link opens its own reader's data, and no researcher's page", async () => {
    const [mine, theirs] = [await begin(pilot), await begin(pilot)];
    const own = entry({ content: "private words" });
    await post(`${theirs}/library`, own);
    await post(`${mine}/library`, { ...own, content: "mine" });
    expect(JSON.stringify(await ownData(mine))).not.toContain("private words");
    expect((await ownData(theirs)).library).toMatchObject([{ content: "private words" }]);
    const asResearcher = mine.replace("/r/", "/s/");
    const tried = ["", "/", "/answers.csv", "/library.csv", "/results.json"].map((path) =>
      fetch(asResearcher + path),
    );
    const others = [
      post(`${asResearcher}/invitations`, { after: 0, count: 1 }),
      fetch(`${mine}x`),
      fetch(pilot.link.replace("/s/", "/r/")),
    ];
    expect(new Set((await Promise.all([...tried, ...others])).map(({ status }) => status))).toEqual(
      new Set([404]),
    );
  });

  test("a reader's words stay text, in pages and in CSV", async () => {
    const link = await begin(pilot);
    await post(`${link}/library`, entry({ title: '"><img src=x>', content: MARKUP }));
    await advance(link, "start");
    expect(
      (await open(`${link}?q=${encodeURIComponent('whale"><img src=x>')}`)).querySelectorAll(
        "img, script:not([type]), [name=picks]",
      ),
    ).toHaveLength(1);
    await post((await advance(link, "turn")).url, { comment: MARKUP });
    for (const path of ["/data", "/library"]) {
      const page = await open(link + path);
      expect([page.querySelector(".words").textContent, page.querySelectorAll("img, script").length]).toEqual(
        [MARKUP, 1],
      );
    }
    for (const name of ["answers", "library"]) {
      const { data } = Papa.parse(await (await fetch(`${pilot.link}/${name}.csv`)).text());
      expect(data.flat().filter((cell) => cell.includes("alert"))).toEqual([`'${MARKUP}`]);
    }
  });

  test("the same answer twice counts once, and another one is refused and shown back", async () => {
    const link = await begin(pilot);
    const { url } = await advance(link, "turn");
    const twice = await Promise.all([5, 9].map((dwell_ms) => post(url, { rating: 2, dwell_ms })));
    expect(twice.map(({ status }) => status)).toEqual([303, 303]);
    const late = await post(url, { rating: 5, comment: "second thoughts" });
    expect([late.status, await late.text()]).toEqual([
      409,
      expect.stringMatching(/first answer stands.*second thoughts/),
    ]);
    expect(await turnsOf(link)).toMatchObject([{ answer: { rating: 2 } }]);
  });

  test("a story's context is fixed when it starts, stopping ends it, and a pause takes no answer", async () => {
    const link = await begin(pilot);
    const [picked, standing] = [entry({ rule: "more tension" }), entry({ title: "Always", always_on: "on" })];
    for (const one of [picked, standing, entry({ title: "Unpicked" })]) await post(`${link}/library`, one);
    await post((await advance(link, "start")).url, { picks: picked.id });
    await post(`${link}/library`, { ...picked, title: "Renamed", always_on: "on" });
    const { url } = await stepAt(link);
    await post(`${link}/pause`, { paused: "on" });
    expect([await stepAt(link), (await post(url, { stop: "on" })).status]).toEqual([undefined, 409]);
    await post(`${link}/pause`);
    await post(url, { stop: "on" });
    expect((await stepAt(link)).kind).toBe("start");
    const { answer } = (await ownData(link)).steps.find(({ kind }) => kind === "start");
    expect(answer.context.map(({ title }) => title)).toEqual(["Always", "Sea"]);
  });

  test.each([
    [() => ({ action: "skip" }), [{ title: "Sea", rule: null }]],
    [({ id }) => ({ action: "merge", into: id }), [{ title: "Sea", rule: {}, source: "manual" }]],
    [
      () => ({ action: "edit", ...entry({ title: "Edited" }) }),
      [{ title: "Sea" }, { title: "Edited", source: "learned" }],
    ],
  ])("a review card enters only what is approved (%#)", async (answer, library) => {
    const [link, own] = [await begin(pilot), entry()];
    await post(`${link}/library`, own);
    const { url } = await advance(link, "review", { turn: { tags: "tension_flat" } });
    expect((await ownData(link)).library).toHaveLength(1);
    const fields = answer(own);
    for (const _ of [1, 2]) expect((await post(url, fields)).status).toBe(303);
    expect((await ownData(link)).library).toMatchObject(library);
  });

  test("oversized, malformed and too frequent requests are refused, and hold up no one else", async () => {
    const [link, other] = [await begin(pilot), await begin(pilot)];
    const { url } = await advance(link, "turn");
    const sent = [
      { comment: "x".repeat(2001) },
      { comment: "x".repeat(100_000) },
      { rating: 6 },
      { tags: "nonsense" },
    ];
    const answers = [];
    for (const fields of sent) answers.push(await post(url, fields));
    expect(answers.map(({ status }) => status)).toEqual([413, 413, 400, 400]);
    expect(await answers[1].text()).toContain("too long");
    expect((await post(url, { comment: "鲸\r\n".repeat(1000), edit: "鲸".repeat(2000) })).status).toBe(303);
    let response = await fetch(link);
    for (let n = 0; n < 300 && response.status !== 429; n++) response = await fetch(`${link}/library`);
    expect([response.status, Number(response.headers.get("retry-after")) > 0, await response.text()]).toEqual(
      [429, true, expect.stringContaining("Too many requests")],
    );
    expect((await fetch(other)).status).toBe(200);
  });
});

test("a kill loses no answer that was acknowledged, and the design cannot change afterwards", async () => {
  const study = await writeStudy({ pairs: 16, agents: ["random", "no-update"] });
  const first = await servePilot(study);
  const links = await first.invite(8);
  const heard = links.map(() => 0);
  const answering = links.map(async (link, at) => {
    await post(`${link}/consent`);
    while ((await post((await stepAt(link)).url, { choice: "1" })).status === 303) heard[at]++;
  });
  const ended = Promise.allSettled(answering);
  while (Math.min(...heard) < 3) await sleep(5);
  await first.kill();
  await ended;

  const second = await servePilot(study, "--port", first.port);
  expect(second.link).toBe(first.link);
  for (const [at, link] of links.entries())
    expect((await ownData(link)).steps.filter(({ answer }) => answer).length - heard[at]).toBeOneOf([0, 1]);
  await second.kill();
  writeFileSync(study, readFileSync(study, "utf8").replace("turns: 5", "turns: 4"));
  await expect(servePilot(study)).rejects.toThrow("design has changed");
});

test("the export builds as far as each consented, and a deletion leaves nothing in the file or the store", async () => {
  const study = await writeStudy();
  const pilot = await servePilot(study);
  const readers = { leaving: ALL, quiet: { may_release: true }, private: {} };
  const links = [];
  for (const [name, consent] of Object.entries(readers)) {
    links.push(await begin(pilot, consent));
    await post(`${links.at(-1)}/library`, entry({ content: `${name}-entry` }));
    await advance(links.at(-1), undefined, {
      turn: { rating: 4, dwell_ms: 2, tags: "pacing_slow", comment: `${name}-words` },
    });
  }
  const project = writeProject({ sources: (await exported(study)).sources }, NOVEL);
  const built = await project.build();
  expect(built.records_quarantined).toBe(0);
  const read = readTable(built.release, "human_observations");
  expect(read.map(({ events }) => events.length)).toEqual([3, 3, 3, 3]);
  expect(read.map(({ events }) => events[0].observed_feedback.explicit.comment).sort()).toEqual([
    "leaving-words",
    "leaving-words",
    null,
    null,
  ]);
  expect(read[0].events[0].observed_feedback).toMatchObject({
    explicit: { rating: 4, tags: ["pacing_slow"] },
    implicit: { continue_next: true },
  });

  const { user_id } = await ownData(links[0]);
  const files = () => objectsIn(dirname(study)).filter(([path]) => path.startsWith("study.sqlite"));
  expect(holding(files(), "leaving-words")).not.toEqual([]);
  expect((await post(`${links[0]}/delete`)).status).toBe(400);
  expect((await post(`${links[0]}/delete`, { sure: "on" })).status).toBe(200);
  for (const text of ["leaving-", links[0].split("/").at(-1), user_id])
    expect(holding(files(), text)).toEqual([]);
  expect([(await fetch(links[0])).status, (await turnsOf(links[1])).length]).toEqual([404, 6]);

  expect((await exported(study)).events.filter((event) => event.user_id === user_id)).toMatchObject([
    { event_type: "delete" },
  ]);
  expect((await project.build()).erased).toMatchObject([{ releases: [{ release: "tiny@1.0.0" }] }]);
  const outside = objectsIn(project.store).filter(([path]) => !path.startsWith("releases/tiny/1.0.0/"));
  expect([holding(outside, "leaving-words"), holding(outside, user_id)]).toEqual([[], []]);
});

test("with a model, chapters are written from tastes and not from a reader's words, and they build", async () => {
  const server = await startModel((_, response, n) => n === 0 && !sendJson(response, {}, 400));
  const study = await writeStudy({
    agents: ["no-update", "memory-only"],
    pairs: 0,
    turns: 3,
    model: server.model("writer"),
  });
  const link = await begin(await servePilot(study), ALL);
  await post(
    `${link}/library`,
    entry({ content: "own-words", rule: "more tension", always_on: "on", mount: "generator" }),
  );
  const titles = new Set();
  for (let turns = 0; !titles.has("That is all. Thank you!"); ) {
    const page = await open(link);
    titles.add(page.querySelector("h1").textContent);
    const form = page.querySelector("form[data-kind]");
    if (!form) await sleep(100);
    // The second story has one chapter.
    else
      await post(new URL(form.getAttribute("action"), link), {
        rating: 3,
        comment: "own-words",
        stop: form.dataset.kind === "turn" && ++turns > 3 ? "on" : "",
      });
  }
  expect([...titles].join()).toContain("could not be written");
  const prompts = server.bodies.map(({ messages }) => messages[1].content);
  expect(prompts.filter((text) => text.includes("Make it tense"))).toHaveLength(4);
  expect(prompts.join()).not.toContain("own-words");
  const project = writeProject({ sources: (await exported(study)).sources }, NOVEL);
  const built = await project.build();
  const rows = readTable(built.release, "human_observations");
  expect([rows.map(({ events }) => events.length), built.novel_count]).toEqual([[3, 1], 2]);
  expect(await cliJson(["verify", built.release])).toMatchObject({ ok: true });
  const story = (await ownData(link)).steps.find(({ kind }) => kind === "turn").written.slice(0, 60);
  const folders = () => new Set(holding(objectsIn(project.store), story).map((key) => key.split("/")[0]));
  expect(folders()).toEqual(new Set(["personal"]));
  await post(`${link}/delete`, { sure: "on" });
  await exported(study);
  await project.build();
  expect(folders()).toEqual(new Set());
});

test("a deletion is not called done while another program keeps the old bytes in the file", async () => {
  const study = await writeStudy();
  const pilot = await servePilot(study);
  const link = await begin(pilot);
  await post(`${link}/library`, entry({ content: "leaving-entry" }));
  const other = new Database(pilot.database);
  other.exec("BEGIN; SELECT count(*) FROM readers");
  const held = () => {
    // Read by another process: closing the file in this one would release `other`'s locks.
    const script =
      'process.exit(process.argv.slice(1).some((path) => fs.readFileSync(path).includes("leaving-entry")) ? 0 : 1)';
    return spawnSync(process.execPath, ["-e", script, pilot.database, `${pilot.database}-wal`]).status === 0;
  };
  for (const response of [await post(`${link}/delete`, { sure: "on" }), await fetch(link)])
    expect([response.status, await response.text()]).toEqual([202, expect.stringContaining("not wiped")]);
  expect(held()).toBe(true);
  other.exec("COMMIT");
  await expect.poll(held, { timeout: 60_000, interval: 500 }).toBe(false);
  expect((await fetch(link)).status).toBe(404);
  other.close();
});

test.concurrent.each([
  [{ contact: "" }, /no contact/],
  [{ agents: ["oracle", "random"] }, /agents\[0\]/],
  [{ max_length: 50 }, /needs open text/],
  [{ release_digest: "0".repeat(64) }, /not the release/],
])("a study with %j is refused", async (changes, message) => {
  const { status, stderr } = await cli(["pilot", "serve", await writeStudy(changes), "--port", "0"]);
  expect([status > 0, stderr]).toEqual([true, expect.stringMatching(message)]);
});
