// A study through its routes.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "libsql";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { openStudy } from "../../cli/study.ts";
import { StudyDatabase } from "../../core/study/database.ts";
import { observedIn } from "../../core/study/design/agents.ts";
import { exportStudy } from "../../core/study/export.ts";
import { assertStocked, loadStudy } from "../../core/study/study.ts";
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
  SHORT,
  servePilot,
  startPilot,
  stepAt,
  stopPilots,
  writeStudy,
} from "../support/pilot.ts";
import { SWEEP } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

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

const PANEL = {
  id_parameter: "PID",
  completion_code: "C0DE",
  return_url: "https://panel.example/done?who={id}",
};

async function joinAs({ panel_link }, id, consent = {}) {
  const browser = (await open(panel_link + id)).querySelector("[name=browser]").value;
  return new URL((await post(panel_link + id, { browser, ...consent })).headers.get("location"), panel_link)
    .href;
}

/** Copied by another process: closing the file in this one would release its locks. */
function filesOf({ db }) {
  const [script, copy] = ["fs.cpSync(...process.argv.slice(1), { recursive: true })", tempFolder()];
  spawnSync(process.execPath, ["-e", script, dirname(db.path), copy]);
  return objectsIn(copy).filter(([path]) => path.startsWith("study.sqlite"));
}

async function exported(path) {
  const study = await loadStudy(path);
  const { entries, log } = await exportStudy(
    study,
    new StudyDatabase(study.database),
    join(dirname(path), "out"),
  );
  const events = readFileSync(log, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const { sources } = parse(`sources:\n  - ${JSON.stringify(NOVELS)}\n${readFileSync(entries, "utf8")}`);
  return { sources, events };
}

describe("one server", () => {
  let [pilot] = [];
  beforeAll(async () => {
    pilot = await startPilot();
  });

  test("it takes nothing before consent, and balances the orders", async () => {
    const links = await pilot.invite(4);
    expect((await post(`${pilot.link}/invitations`, { after: 0, count: 4 })).status).toBe(303);
    expect(await pilot.links()).toHaveLength(4);
    expect((await post(`${links[0]}/library`, entry())).status).toBe(409);
    for (const link of [links[0], links[2]]) {
      await post(`${link}/consent`);
      await advance(link);
    }
    const data = await pilot.sheet("answers");
    expect(data.filter(({ part }) => part === "1").map(({ agent }) => agent)).toEqual([
      ...Array(3).fill("random"),
      ...Array(3).fill("memory-only"),
    ]);
    expect((await open(pilot.link)).querySelector(".notice").textContent).toContain("Too few readers to say");
  });

  test("nothing that a reader receives names an agent, and each agent's pages have the same form", async () => {
    const link = await begin(pilot);
    const [received, forms] = [[], new Set()];
    for (let step = await stepAt(link); step; step = await stepAt(link)) {
      for (const path of ["", "/data", "/library", "/data.json"]) {
        const response = await fetch(link + path);
        received.push(JSON.stringify([...response.headers]), await response.text());
      }
      if (step.kind === "turn") forms.add((await open(link)).querySelector("#answer .card").innerHTML);
      await post(step.url, { choice: "1", action: "approve", rating: "5", tags: "tension_flat" });
    }
    expect(forms.size).toBe(1);
    expect(received.join().replace(/<div class="text".*?<\/div>|"excerpt":"(\\.|[^"])*"/g, "")).not.toMatch(
      /random|memory-only|agent|offer|"order"|"by"/i,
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
    const tried = ["", "/", "/readers.csv", "/answers.csv", "/library.csv", "/results.json"].map((path) =>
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
      (await open(`${link}?asked=${encodeURIComponent('whale"><img src=x>')}`)).querySelectorAll(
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
      expect(
        (await pilot.sheet(name)).flatMap(Object.values).filter((cell) => cell.includes("alert")),
      ).toEqual([`'${MARKUP}`]);
    }
  });

  test("the same answer twice counts once, and another one is refused and shown back", async () => {
    const link = await begin(pilot);
    const { url } = await advance(link, "turn");
    const twice = await Promise.all([5, 9].map((dwell_ms) => post(url, { rating: 2, dwell_ms })));
    expect(twice.map(({ status }) => status)).toEqual([303, 303]);
    await stepAt(link);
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

  test("an approved card does not come back, and a deleted entry leaves none of its words", async () => {
    const [link, cards] = [await begin(pilot), []];
    const answers = { turn: { tags: "tension_flat" } };
    const first = await advance(link, "review", answers);
    cards.push((await open(link)).querySelector("h2").textContent);
    const own = entry({ content: "deleted-words", rule: "more dialogue" });
    await post(first.url, { action: "edit", ...own });
    await post((await stepAt(link)).url, { picks: own.id });
    await post(`${link}/library/delete`, { id: own.id });
    expect(JSON.stringify(await ownData(link))).not.toContain("deleted-words");
    await advance(link, "review", answers);
    expect(cards).toEqual(["I like high tension."]);
    expect((await open(link)).querySelector("h2").textContent).not.toBe(cards[0]);
  });

  test("a search lists every entry and keeps what is ticked, and no entry counts unticked", async () => {
    const [link, sea, war] = [await begin(pilot), entry(), entry({ title: "War", keys: "" })];
    for (const one of [sea, war]) await post(`${link}/library`, one);
    const { url } = await advance(link, "start");
    const boxes = (await open(`${link}?asked=wars&picks=${sea.id}`)).querySelectorAll("[name=picks]");
    expect([...boxes].map((box) => [box.value, box.hasAttribute("checked")])).toEqual([
      [war.id, false],
      [sea.id, true],
    ]);
    await post(url, { asked: "whales" });
    const page = await open(link);
    const shown = ["[name=asked]", ".found [name=picks]", "[name=searched]"];
    expect(shown.map((one) => page.querySelector(one).getAttribute("value"))).toEqual([
      "whales",
      sea.id,
      "whales",
    ]);
    await post(url, { asked: "whales", searched: "whales" });
    expect((await ownData(link)).steps.at(-1).answer).toEqual({ asked: "whales", picks: [], context: [] });
  });

  test("a title that is in use is refused, with a taste or without, and a merge has no entry chosen", async () => {
    const link = await begin(pilot);
    for (const one of [entry(), entry({ title: "Calm", rule: "less tension" })])
      await post(`${link}/library`, one);
    const { url } = await advance(link, "review", { turn: { tags: "tension_flat" } });
    for (const to of [`${link}/library`, url])
      for (const title of ["SEA", "calm"]) {
        const response = await post(to, entry({ title, rule: "more tension", action: "edit" }));
        expect(await response.text()).toMatch(/already have an entry.*<p><a [^>]*>Back/);
      }
    expect((await ownData(link)).library).toMatchObject([{ rule: null }, { title: "Calm" }]);
    expect((await open(link)).querySelector("[name=into][required] option").textContent).toBe(
      "Choose an entry",
    );
  });

  test("a rewrite like no sentence replaces what was selected, or else has no original", async () => {
    const link = await begin(pilot);
    const { url } = await advance(link, "turn");
    const selected = (await open(link)).querySelector(".text p").textContent.slice(0, 20).trim();
    await post(url, { edit: "Zzz", selected });
    await post((await stepAt(link)).url, { edit: "Zzz" });
    const edits = (await exported(pilot.path)).events.filter(({ content }) => content === "Zzz");
    expect(edits.map(({ metadata }) => metadata.original)).toEqual([selected, undefined]);
  });

  test("the last answer can be changed, and changed again, and the screen that it dropped takes none", async () => {
    const link = await begin(pilot);
    const { url } = await advance(link, "turn");
    await post(url, { stop: "on", comment: "a slip" });
    const dropped = await stepAt(link);
    const undo = async () => (await open(link)).querySelector("[name=step]")?.getAttribute("value");
    const step = await undo();
    for (const _ of [1, 2]) await post(`${link}/undo`, { step });
    expect([(await open(link)).querySelector("[name=comment]").textContent, await undo()]).toEqual([
      "a slip",
      undefined,
    ]);
    await post(url, { rating: 5 });
    expect([dropped.kind, (await stepAt(link)).kind, await undo()]).toEqual(["start", "turn", step]);
    expect((await post(dropped.url)).status).toBe(409);
    expect(await turnsOf(link)).toMatchObject([{ answer: { rating: 5, stop: false, comment: "" } }]);
  });

  test("a second consent changes nothing, and says so", async () => {
    const link = await begin(pilot, ALL);
    const to = async (consent) =>
      new URL((await post(`${link}/consent`, consent)).headers.get("location"), link).href;
    expect(await to(ALL)).toBe(link);
    expect((await open(await to({}))).querySelector(".notice").textContent).toContain("changed nothing");
    expect((await ownData(link)).consent).toEqual(ALL);
  });

  test("the consent says how long it takes, each page how much is left, and no passage comes twice", async () => {
    const [link] = await pilot.invite(1);
    const consent = (await open(link)).body.textContent;
    expect(consent).toMatch(/may begin in the middle of the story.*You may skip any text/);
    await post(`${link}/consent`);
    const [minutes, shown] = [[Number(/takes about (\d+) minutes/.exec(consent)[1])], []];
    for (let step = await stepAt(link); step; step = await stepAt(link)) {
      const page = await open(link);
      minutes.push(Number(/About (\d+) min left/.exec(page.body.textContent)[1]));
      for (const text of page.querySelectorAll(".text")) {
        expect(text.previousElementSibling.textContent).toMatch(
          /^(From the first pages|The start of a chapter) of ./,
        );
        shown.push(text.textContent);
      }
      await post(step.url, { choice: "skip", skip: "on", action: "skip" });
    }
    expect(minutes).toEqual(minutes.toSorted((a, b) => b - a));
    expect([minutes[0] > 10, minutes.at(-1), shown.length, new Set(shown).size]).toEqual([true, 1, 14, 14]);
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
    expect(await answers[0].text()).toMatch(/too long.*x{2001}/);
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

test("invited readers lose to a kill no answer that was acknowledged, and the design cannot change afterwards", async () => {
  const study = await writeStudy({ ...SHORT, pairs: 10 });
  const first = await servePilot(study);
  expect(new URL(first.link).hostname).toBe("127.0.0.1");
  const labels = join(dirname(study), "labels.txt");
  writeFileSync(labels, '\ufeffLi, "Ann"\r\n=1+1\r\n\r\n王芳\r\n');
  const { stdout } = await cli(["pilot", "invite", study, "--labels", labels]);
  expect(stdout).toMatch(
    /^user_id,label,link\np_\w+,"Li, ""Ann""",http.*\np_\w+,"'=1\+1",http.*\np_\w+,王芳,http.*\n$/,
  );
  writeFileSync(labels, "a\r\n\r\nb\r\na\r\n");
  await expect(cliJson(["pilot", "invite", study, "--labels", labels])).rejects.toThrow(
    "line 4 repeats line 1",
  );
  const links = stdout.match(/http.*/g);
  expect((await first.sheet("readers")).map(({ user_id }) => user_id)).toEqual(stdout.match(/^p_\w+/gm));
  const heard = links.map(() => 0);
  const answering = links.map(async (link, at) => {
    await post(`${link}/consent`);
    while ((await post((await stepAt(link)).url, { choice: "1", action: "skip" })).status === 303)
      heard[at]++;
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
  writeFileSync(study, readFileSync(study, "utf8").replace("turns: 3", "turns: 4"));
  await expect(servePilot(study)).rejects.toThrow("design has changed");
});

test("the export builds as far as each consented, and a deletion leaves nothing in the file or the store", async () => {
  const pilot = await startPilot({ panel: PANEL });
  const study = pilot.path;
  const readers = { leaving: ALL, quiet: { may_release: true }, private: {} };
  const links = [];
  for (const [name, consent] of Object.entries(readers)) {
    links.push(await joinAs(pilot, `${name}-id`, consent));
    await post(`${links.at(-1)}/library`, entry({ content: `${name}-entry` }));
    await advance(links.at(-1), undefined, {
      pair: { choice: name === "quiet" ? "neither" : "1" },
      turn: {
        rating: 4,
        dwell_ms: 2,
        tags: "pacing_slow",
        comment: `${name}-words`,
        edit: "It was the end of a whale.",
      },
    });
  }
  const { sources, events } = await exported(study);
  const ofType = (type) => events.filter(({ event_type }) => event_type === type);
  expect([ofType("no_preference").length, ofType("prefer").length]).toEqual([4, 8]);
  const { agent_id, metadata } = ofType("prefer")[3];
  expect([agent_id, metadata.over_agent].sort()).toEqual(SHORT.agents.toSorted());
  expect(ofType("edit").map(({ metadata }) => metadata.original.length > 0)).toEqual(Array(18).fill(true));
  const project = writeProject({ sources }, NOVEL);
  const built = await project.build();
  expect([holding(objectsIn(project.store), "leaving-id"), JSON.stringify(events).includes("-id")]).toEqual([
    [],
    false,
  ]);
  expect([built.records_quarantined, built.logs[0].others?.events ?? 0]).toEqual([0, 0]);
  const read = readTable(built.release, "human_observations");
  expect(read.map(({ events }) => events.length)).toEqual([3, 3, 3, 3]);
  // A row tells of the passage that was read, and not of its whole chapter.
  expect(Math.max(...read.flatMap(({ events }) => events.map(({ length }) => length)))).toBeLessThan(200);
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
  const files = () => filesOf(pilot);
  expect(holding(files(), "leaving-words")).not.toEqual([]);
  for (const fields of [{ identity: "delete" }, { sure: "on" }])
    expect((await post(`${links[0]}/delete`, fields)).status).toBe(400);
  expect((await post(`${links[0]}/delete`, { sure: "on", identity: "delete" })).status).toBe(303);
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

test("a panel's reader is known by id from consent on, opens nobody else's link, and can be paid after deleting", async () => {
  const pilot = await startPilot({ panel: PANEL });
  const { panel_link, db } = pilot;
  for (const id of ["", "{{%PID%}}"])
    expect((await fetch(panel_link + encodeURIComponent(id))).status).toBe(400);
  expect((await fetch(`${panel_link.replace("/p/", "/p/x")}a`)).status).toBe(404);
  const visit = await fetch(`${panel_link}payee-id`);
  const cookie = visit.headers.get("set-cookie").split(";")[0];
  expect(db.seats).toBe(0);
  for (const _ of [1, 2]) await post(`${panel_link}payee-id`, { browser: cookie.split("=")[1] });
  const { url: link } = await fetch(`${panel_link}payee-id`, { headers: { cookie } });
  expect([db.seats, (await ownData(link)).participant]).toEqual([1, "payee-id"]);
  for (const response of [
    await fetch(`${panel_link}payee-id`),
    await fetch(`${panel_link}PAYEE-ID`),
    await post(`${panel_link}payee-id`, { browser: "other" }),
  ])
    expect([response.status, (await response.text()).includes("/r/")]).toEqual([409, false]);

  expect(await (await fetch(link)).text()).not.toContain("C0DE");
  await advance(link, undefined, { check: { rating: 5 }, turn: { comment: "payee-words" } });
  const [standing] = await pilot.sheet("readers");
  expect(standing).toMatchObject({
    participant: "payee-id",
    status: "rushed",
    ratings: "0",
    attention_check: "failed",
  });
  const { user_id } = standing;
  const [title, answered_at] = [expect.stringMatching(/./), expect.stringMatching(/^\d{4}-.*Z$/)];
  expect((await pilot.sheet("answers"))[0]).toMatchObject({ user_id, title, answered_at });
  expect((await pilot.sheet("pairs"))[3]).toMatchObject({
    user_id,
    title_b: title,
    agent_a: title,
    choice: "a",
    answered_at,
  });

  const done = await fetch(link);
  const { headers } = await post(`${link}/delete`, { sure: "on", identity: "keep" });
  const receipt = new URL(headers.get("location"), link).href;
  for (const response of [done, await fetch(receipt), await fetch(receipt)])
    expect(await response.text()).toMatch(/C0DE.*done\?who=payee-id/);
  expect((await fetch(receipt.replace("payee-id", "other-id"))).status).toBe(404);
  const other = (await open(`${panel_link}payee-id`)).querySelector("a[lang=zh]").getAttribute("href");
  expect((await open(new URL(other, panel_link))).body.textContent).toMatch(
    /如果你已删除数据.*The Reading Lab/,
  );
  expect(await pilot.sheet("readers")).toMatchObject([
    { user_id: "", participant: "payee-id", status: "deleted after finishing", minutes: "", began_at: "" },
  ]);
  expect(holding(filesOf(pilot), "payee-words")).toEqual([]);
  expect((await fetch(`${panel_link}payee-id`)).status).toBe(409);
  await joinAs(pilot, "payee-id-2");
  await post(`${pilot.link}/paid`, { sure: "on" });
  expect(holding(filesOf(pilot), "payee-id")).toEqual([]);
});

test("readers who rush or fail the check are in no figure, and are counted beside the answer", async () => {
  const pilot = await startPilot();
  for (const rating of [2, 2, 5]) await advance(await begin(pilot), undefined, { check: { rating } });
  const [unhurried] = pilot.db.readers();
  for (const step of unhurried.steps) step.shown_at -= 60_000;
  pilot.db.save(unhurried);
  expect((await open(pilot.link)).querySelector(".notice").textContent).toMatch(
    /So far: 1\..*1 who failed the attention check, and 1 who took under a quarter/,
  );
});

test("with a model, a story is written from tastes, and from a reader's words only with consent", async () => {
  const server = await startModel((_, response, n) => n === 0 && !sendJson(response, {}, 400));
  const study = await writeStudy({
    agents: ["no-update", "memory-only"],
    pairs: 0,
    turns: 3,
    model: server.model("writer"),
    panel: PANEL,
  });
  const pilot = await servePilot(study);
  const link = await joinAs(pilot, "panel-id", ALL);
  await post(
    `${link}/library`,
    entry({ content: "entry-words", rule: "more tension", always_on: "on", mount: "generator" }),
  );
  const titles = new Set();
  for (let turns = 0; !titles.has("That is all. Thank you!"); ) {
    const page = await open(link);
    titles.add(page.querySelector("h1").textContent);
    const form = page.querySelector("form[data-kind]");
    if (form?.dataset.kind === "turn" && turns === 3) {
      expect(JSON.stringify(server.bodies)).not.toContain("entry-words");
      await post(`${link}/permissions`, { ...ALL, may_prompt: "on" });
    }
    if (!form) await sleep(100);
    // The second story has two passages.
    else
      await post(new URL(form.getAttribute("action"), link), {
        rating: 3,
        choice: "0",
        comment: "own-words",
        stop: form.dataset.kind === "turn" && ++turns > 4 ? "on" : "",
      });
  }
  expect([...titles].join()).toContain("could not be written");
  const prompts = server.bodies.map(({ messages }) => messages[1].content);
  expect(prompts.filter((text) => text.includes("Make it tense"))).toHaveLength(8);
  expect(prompts.filter((text) => text.includes("entry-words"))).toHaveLength(4);
  expect(JSON.stringify(server.bodies)).not.toMatch(/own-words|panel-id/);
  expect(await pilot.sheet("pairs")).toMatchObject([{ passage_a: "", choice: "a" }]);
  const project = writeProject({ sources: (await exported(study)).sources }, NOVEL);
  const built = await project.build();
  const rows = readTable(built.release, "human_observations");
  expect([rows.map(({ events }) => events.length), built.novel_count, built.records_quarantined]).toEqual([
    [3, 2],
    2,
    0,
  ]);
  const story = (await ownData(link)).steps.find(({ kind }) => kind === "turn").written.slice(0, 60);
  const folders = () => new Set(holding(objectsIn(project.store), story).map((key) => key.split("/")[0]));
  expect(folders()).toEqual(new Set(["personal"]));
  if (!SWEEP) return;
  expect(await cliJson(["verify", built.release])).toMatchObject({ ok: true });
  await post(`${link}/delete`, { sure: "on", identity: "keep" });
  await exported(study);
  await project.build();
  expect(folders()).toEqual(new Set());
});

test("a model tells the agents what a comment means, only with consent, and its failure stops nobody", async () => {
  const server = await startModel(
    (body, response) => JSON.stringify(body).includes("refused-words") && !sendJson(response, {}, 400),
  );
  const pilot = await servePilot(
    await writeStudy({ pairs: 0, turns: 4, reader: { model: server.model("reader") } }),
  );
  const [link] = await pilot.invite(1);
  expect((await open(link)).querySelector("[name=may_prompt]").parentElement.textContent).toContain(
    "what they mean",
  );
  await post(`${link}/consent`, ALL);
  const next = () => vi.waitUntil(() => stepAt(link), { timeout: 60_000, interval: 50 });
  async function answer(comment) {
    const { kind, url } = await next();
    await post(url, { rating: 2, action: "skip", comment });
    if (kind !== "turn") await answer(comment);
  }
  await answer("too slow, private-words");
  await post(`${link}/permissions`, { ...ALL, may_prompt: "on" });
  for (const comment of ["Much too slow", "refused-words"]) await answer(comment);
  await next();
  const turns = await turnsOf(link);
  expect(turns.map(({ comment_tag }) => comment_tag)).toEqual([null, "pacing_slow", null]);
  expect(observedIn(turns[1], 2).observed_feedback.explicit.tags).toEqual(["pacing_slow"]);
  expect(JSON.stringify(server.bodies)).not.toContain("private-words");

  // The permission is taken back while the model is still loading.
  server.before = async (_, response) => {
    await post(`${link}/permissions`, ALL);
    return !sendJson(response, {}, 503);
  };
  await answer("last-words");
  await next();
  await sleep(2500);
  expect(JSON.stringify(server.bodies).match(/last-words/g)).toHaveLength(1);
  expect(JSON.stringify(await turnsOf(link))).not.toContain("pacing_slow");
});

const WRITER = `
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
for await (const line of createInterface(process.stdin)) {
  appendFileSync(new URL("heard.jsonl", import.meta.url), line + "\\n");
  const { type, turn } = JSON.parse(line);
  if (type === "write") console.log(JSON.stringify({ text: ("The crew hauled on the ropes on day " + turn + ". ").repeat(15) }));
}`;

test("the author goes on in order, and an agent of one's own hears no id, and words only with consent", async () => {
  const changes = { agents: ["author", "mine"], writers: { mine: "mine.mjs" }, pairs: 0, panel: PANEL };
  const study = await writeStudy(changes);
  writeFileSync(join(dirname(study), "mine.mjs"), `#!/usr/bin/env node${WRITER}`);
  const pilot = await servePilot(study);
  const link = await joinAs(pilot, "panel-id", ALL);
  await post(`${link}/library`, entry({ content: "entry-words", always_on: "on", mount: "generator" }));
  async function answer(fields = {}) {
    const { kind, url } = await vi.waitUntil(() => stepAt(link), { timeout: 60_000, interval: 100 });
    await post(url, { rating: 2, action: "skip", choice: "1", ...fields });
    if (kind !== "turn" && kind !== "pair") await answer(fields);
  }
  for (const _ of [1, 2, 3]) await answer();
  await answer({ comment: "private-words" });
  await vi.waitUntil(() => stepAt(link), { timeout: 60_000 });
  await post(`${link}/permissions`, { ...ALL, may_prompt: "on" });
  await post(`${link}/undo`, { step: (await ownData(link)).steps.length - 2 });
  for (const comment of ["", "shared-words", "", ""]) await answer({ comment });
  expect(await (await fetch(link)).text()).toContain("C0DE");

  const log = readFileSync(join(dirname(study), "heard.jsonl"), "utf8");
  const heard = log
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(heard.map(({ type }) => type).join(" ")).toBe("start write observe write start write observe write");
  const [first, again] = heard.filter(({ type }) => type === "start");
  const written = (await turnsOf(link)).map(({ written }) => written);
  expect([first, again]).toMatchObject([
    { task: "write", turns: 3, wishes: [] },
    { turns: 2, opening: `${first.opening}\n${written[3]}`, wishes: ["Sea. entry-words"] },
  ]);
  expect(heard[6].event.observed_feedback.explicit).toMatchObject({ rating: 2, comment: "shared-words" });
  expect(log).not.toMatch(new RegExp(`private-words|panel-id|${(await ownData(link)).user_id}`));
  const letters = (text) => String(text).replace(/\W/g, "");
  expect(
    letters(
      Object.values(NOVEL)
        .join()
        .replace(/CHAPTER \d+/g, ""),
    ),
  ).toContain(letters([first.opening, ...written.slice(0, 3)].join()));
  const { agent_id, metadata } = (await exported(study)).events.at(-1);
  expect([agent_id, metadata.over_agent].sort()).toEqual(changes.agents);
});

test("a deletion is not called done while another program keeps the old bytes in the file", async () => {
  const reported = [];
  const pilot = await startPilot({}, ({ message }) => reported.push(message));
  const link = await begin(pilot);
  await post(`${link}/library`, entry({ content: "leaving-entry" }));
  const other = new Database(pilot.db.path);
  other.exec("BEGIN; SELECT count(*) FROM readers");
  const held = () => holding(filesOf(pilot), "leaving-entry").length > 0;
  for (const response of [await post(`${link}/delete`, { sure: "on" }), await fetch(link)])
    expect([response.status, await response.text()]).toEqual([202, expect.stringContaining("not wiped")]);
  expect([held(), reported]).toEqual([true, [expect.stringContaining("deletion will finish")]]);
  other.exec("COMMIT");
  await expect.poll(held, { timeout: 60_000, interval: 500 }).toBe(false);
  expect((await fetch(link)).status).toBe(404);
  other.close();
});

test("a study is not served without a contact, or with a model's file that cannot run", async () => {
  await expect(servePilot(await writeStudy({ contact: "" }))).rejects.toThrow("no contact");
  const file = { path: "absent.gguf", sha256: "0".repeat(64) };
  const model = { name: "local", file, license: { spdx: "Apache-2.0", publish: "text" } };
  await expect(servePilot(await writeStudy({ model }))).rejects.toThrow("a model's file");
});

test.each([
  [{ agents: ["oracle", "random"] }, /not a study file/],
  [{ agents: ["author", "random"] }, /not a study file/],
  [{ panel: { id_parameter: "PID" } }, /not a study file/],
  [{ max_length: 2 }, /needs open text|passages/],
  [{ pairs: 40 }, /the study needs 110/],
  [{ release_digest: "0".repeat(64) }, /not the release/],
])("a study with %j is refused", async (changes, message) => {
  const opening = openStudy(await writeStudy(changes));
  await expect(opening.then(({ shelf }) => assertStocked(shelf))).rejects.toThrow(message);
});
