// The pilot in Chromium. With SCREENSHOTS set to a folder, it saves each screen there, wide and narrow.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import axe from "axe-core";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { startBrowser } from "../support/browser.ts";
import { readTable, writeProject } from "../support/builds.ts";
import { cliJson } from "../support/cli.ts";
import { NOVELS } from "../support/event-logs.ts";
import { advance, NOVEL, ownData, post, servePilot, stopPilots, writeStudy } from "../support/pilot.ts";

afterAll(stopPilots);

const PHONE = { width: 375, height: 740 };
const browser = await startBrowser();
afterAll(() => browser.close());

async function phone(options) {
  const context = await browser.newContext({ viewport: PHONE, hasTouch: true, ...options });
  context.setDefaultTimeout(20_000);
  return context;
}

async function inspect(page, name) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  expect(violations.map(({ id, nodes }) => `${name}: ${id} ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
  if (!process.env.SCREENSHOTS) return;
  for (const viewport of [{ width: 1200, height: 800 }, PHONE]) {
    await page.setViewportSize(viewport);
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${viewport.width}.png`) });
  }
}

async function press(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name, exact: true }).click()]);
}

test("a reader goes from link to finish on a phone, and their readings reach a release", async () => {
  const study = await writeStudy();
  const pilot = await servePilot(study);
  const page = await (await phone()).newPage();
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  await page.goto(pilot.link);
  await press(page, "Make links");
  await page.goto(await page.locator("code").first().textContent());
  await inspect(page, "consent");
  for (const permission of await page.getByRole("checkbox").all()) await permission.check();
  await press(page, "I agree to take part");
  await inspect(page, "pair");
  await press(page, "I prefer A");
  await page.getByRole("button", { name: "I prefer B" }).focus();
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);

  for (const part of [1, 2]) {
    if (part === 2) {
      await page.getByLabel("What do you feel like reading?").fill("Something with suspense");
      await press(page, "Look in my library");
      await page.getByRole("checkbox", { name: /High tension/ }).check();
    }
    await inspect(page, `start-${part}`);
    await press(page, "Begin reading");
    for (const turn of [1, 2, 3]) {
      if (turn === 1) await inspect(page, `chapter-${part}`);
      await page.getByLabel("4 Good").check();
      await page.getByLabel("No suspense").check();
      await page.getByLabel("Anything to add?").fill(`Words on ${part}.${turn}`);
      if (turn === 1) {
        await page.locator(".text p").first().selectText();
        await page.getByText("Rewrite a sentence").click();
        await page.getByRole("button", { name: "Copy the selected text" }).click();
        expect(await page.locator("[name=edit]").inputValue()).not.toBe("");
        await inspect(page, `feedback-${part}`);
      }
      await press(page, "Continue");
    }
    await inspect(page, `review-${part}`);
    await press(page, "Approve");
    await page.emulateMedia({ colorScheme: "dark" });
  }
  await inspect(page, "done");
  await page.getByRole("link", { name: "Library" }).click();
  await page.getByText("Add an entry").click();
  await inspect(page, "library");
  await page.getByRole("link", { name: "My data" }).click();
  await inspect(page, "data");
  await press(page, "中文");
  await inspect(page, "data-zh");
  await press(page, "暂停");
  await inspect(page, "paused-zh");
  await page.goto(pilot.link);
  await inspect(page, "researcher");
  expect(troubles).toEqual([]);

  const { entries } = await cliJson(["pilot", "export", study, "--out", join(dirname(study), "out")]);
  const { release } = await writeProject(
    { sources: [NOVELS, ...parse(readFileSync(entries, "utf8"))] },
    NOVEL,
  ).build();
  const turns = readTable(release, "human_observations").flatMap(({ events }) =>
    events.map((event) => event.observed_feedback),
  );
  const rated = turns.filter(({ explicit }) => explicit.rating === 4);
  expect(rated.map(({ explicit }) => explicit.comment)).toEqual(
    ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3"].map((at) => `Words on ${at}`),
  );
  expect(rated.every(({ implicit }) => implicit.dwell_time_sec > 0)).toBe(true);
}, 240_000);

test("a reload, a double click, Back, a second tab and a lost connection neither lose nor repeat an answer", async () => {
  const study = await writeStudy({ agents: ["random", "no-update"], pairs: 0, turns: 5 });
  const pilot = await servePilot(study);
  const [link] = await pilot.invite(1);
  await post(`${link}/consent`);
  await advance(link, "turn");
  const context = await phone();
  const page = await context.newPage();
  const comment = (tab) => tab.getByLabel("Anything to add?");
  const at = (tab, turn) => tab.getByRole("heading", { name: `Chapter ${turn} of 5` }).waitFor();
  await page.goto(`${link}/library`);
  await page.goto(link);

  await comment(page).fill("one");
  await page.goto("about:blank");
  await page.goto(link);
  expect([await comment(page).inputValue(), (await page.evaluate("scrollY")) > 0]).toEqual(["one", true]);
  await page.reload();
  await page.getByRole("button", { name: "Continue" }).dblclick();
  await at(page, 2);
  await page.goBack();
  await page.goForward();
  await at(page, 2);

  const tab = await context.newPage();
  await tab.goto(link);
  await comment(page).fill("two");
  await press(page, "Continue");
  await comment(tab).fill("too late");
  await press(tab, "Continue");
  expect(await tab.locator("main").innerText()).toMatch(/first answer stands.*too late/s);
  await inspect(tab, "refusal");
  await tab.close();

  // The server has it, and the browser never hears so.
  await page.route(
    "**/steps/*",
    async (route) => route.abort(void (await route.fetch({ maxRedirects: 0 }))),
    { times: 1 },
  );
  await comment(page).fill("three");
  await press(page, "Continue");
  await pilot.kill();
  await comment(page).fill("four");
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByText("Not sent yet").waitFor();
  await servePilot(study, "--port", pilot.port);
  await at(page, 5);
  const { steps } = await ownData(link);
  expect(steps.flatMap(({ answer }) => answer?.comment ?? [])).toEqual(["one", "two", "three", "four"]);

  // Time with the page hidden is no dwell.
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await page.waitForTimeout(2000);
  await press(page, "Continue");
  const { shown_at, answered_at, answer } = (await ownData(link)).steps[5];
  expect(answered_at - shown_at - answer.dwell_ms).toBeGreaterThanOrEqual(2000);

  await page.goto(`${link}/data`);
  await page.getByLabel("cannot be undone").check();
  await press(page, "Delete my data");
  await inspect(page, "deleted");
  expect(await page.evaluate("localStorage.length")).toBe(0);
}, 240_000);
