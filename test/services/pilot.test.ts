// The pilot on a phone's screen. With SCREENSHOTS set to a folder, it saves each screen there. The long form adds
// Firefox, where it is installed, and STUDY_EN and STUDY_ZH may name study files to take in place of the short one.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import axe from "axe-core";
import { afterAll, describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { wordsFor } from "../../core/study/words/words.ts";
import { startBrowser } from "../support/browser.ts";
import { advance, ownData, post, servePilot, startPilot, stopPilots } from "../support/pilot.ts";
import { SWEEP, shortOrLong } from "../support/sweeps.ts";
import { tempFolder } from "../support/temp.ts";

afterAll(stopPilots);

const PHONE = { width: 375, height: 740 };
const PANEL = { id_parameter: "PID", completion_code: "C0DE" };
const FIREFOX =
  SWEEP && spawnSync("which", ["firefox-esr", "firefox"], { encoding: "utf8" }).stdout.split("\n")[0];
const ENGINES = { chromium: startBrowser, ...(FIREFOX && { firefox: startFirefox }) };

/** Our own Playwright sends a command that no released Firefox knows, so an earlier one drives it. */
function startFirefox() {
  const prefix = resolve(".tools/playwright-firefox");
  if (!existsSync(prefix)) execFileSync("npm", ["install", "--prefix", prefix, "playwright-core@1.60.0"]);
  const { firefox } = createRequire(join(prefix, "package.json"))("playwright-core");
  return firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX });
}

function copyOf(study) {
  const path = join(tempFolder(), "study.yaml");
  writeFileSync(
    path,
    stringify({ ...parse(readFileSync(study, "utf8")), contact: "The Reading Lab", panel: PANEL }),
  );
  return path;
}

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function press(page, name) {
  await Promise.all([page.waitForEvent("load"), button(page, name).click()]);
}

describe.each(Object.keys(ENGINES))("in %s", (engine) => {
  let launched = null;
  afterAll(async () => (await launched)?.close());

  async function phone() {
    launched ??= ENGINES[engine]();
    const context = await (await launched).newContext({ viewport: PHONE });
    context.setDefaultTimeout(60_000);
    return context;
  }

  test.each(shortOrLong(["zh"], ["en", "zh"]))(
    "a reader goes from a panel's link to its code, in %s",
    async (language) => {
      const study = process.env[`STUDY_${language.toUpperCase()}`];
      const pilot = await (study ? servePilot(copyOf(study)) : startPilot({ panel: PANEL }));
      const [page, words, seen] = [await (await phone()).newPage(), wordsFor(language), new Set()];
      const troubles = [];
      // A screenshot adds a style of its own, which the page's policy refuses.
      if (!process.env.SCREENSHOTS) page.on("console", (message) => troubles.push(message.text()));
      page.on("pageerror", (error) => troubles.push(error.message));
      async function inspect(name) {
        if (seen.has(name)) return;
        seen.add(name);
        if (process.env.SCREENSHOTS)
          await page.screenshot({
            path: join(process.env.SCREENSHOTS, `${engine}-${language}-${name}.png`),
            fullPage: true,
          });
        expect(await page.evaluate("document.documentElement.scrollWidth"), name).toBeLessThanOrEqual(
          PHONE.width,
        );
        if (engine !== "chromium" || !(SWEEP || /consent|turn-0/.test(name))) return;
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate("axe.run()");
        expect(violations.map(({ id, nodes }) => `${name}: ${id} ${nodes[0].html}`)).toEqual([]);
      }

      await page.goto(`${pilot.panel_link}${engine}-1`);
      if ((await page.getAttribute("html", "lang")) !== words.tag) await page.locator("a[lang]").click();
      await page.getByLabel(words.consent.may_train).check();
      await inspect("consent");
      await press(page, words.consent.agree);
      const kindNow = () => page.evaluate('document.querySelector("[data-kind]")?.dataset.kind');
      for (let kind = await kindNow(), part = -1; kind; kind = await kindNow()) {
        const isNew = !seen.has(`${kind}-${kind === "start" ? ++part : part}`);
        if (kind === "check" || kind === "turn")
          await page
            .locator("[name=rating]")
            .nth(kind === "check" ? 1 : 3)
            .check();
        if (kind === "turn") await page.getByLabel(words.tags.tension_flat).check();
        if (kind === "turn" && isNew) {
          await page.locator(".text p").first().selectText();
          await page.getByText(words.turn.edit).click();
          await button(page, words.turn.copy).click();
          if (part === 1) await page.locator("[name=edit]").fill("Other words");
        }
        if (kind === "start" && part === 1) {
          await page.getByRole("checkbox").check();
          await page.getByLabel(words.start.ask).fill(await page.locator(".check b").textContent());
          await press(page, words.start.find);
          await page.getByText(words.start.found).waitFor();
          expect(await page.getByRole("checkbox").isChecked()).toBe(true);
        }
        await inspect(`${kind}-${part}`);
        const names = {
          pair: words.pair.choose("B"),
          start: words.start.begin,
          review: words.review.approve,
        };
        await press(page, names[kind] ?? words.turn.next);
      }
      await page.getByText("C0DE").waitFor();
      await inspect("done");
      const [link] = await pilot.links();
      const edits = (await ownData(link)).steps.flatMap(({ answer }) => (answer.edit ? answer : []));
      expect(edits).toMatchObject([{ edit: "Other words", original: expect.stringMatching(/.{20}/) }]);
      expect(await pilot.sheet("readers")).toMatchObject([
        { participant: `${engine}-1`, ratings: "6", attention_check: "passed" },
      ]);
      if (SWEEP) {
        if (engine === "chromium") await page.emulateMedia({ colorScheme: "dark" });
        for (const [name, url] of Object.entries({
          library: `${link}/library`,
          data: `${link}/data`,
          researcher: pilot.link,
        })) {
          await page.goto(url);
          await inspect(name);
        }
      }
      expect(troubles).toEqual([]);
    },
    600_000,
  );

  test("no slip is final, and no second tab, reload or lost connection loses what was typed", async () => {
    const [link] = await (await startPilot()).invite(1);
    await post(`${link}/consent`);
    const context = await phone();
    let page = await context.newPage();
    const comment = (tab = page) => tab.getByLabel("Anything to add?");
    const answers = async () => (await ownData(link)).steps.flatMap(({ answer }) => answer ?? []);
    const at = (name) => page.getByRole("heading", { name }).waitFor();
    let isOffline = false;
    await context.route(/\/(steps\/\d+\?.*|library)$/, (route) =>
      isOffline && route.request().method() === "POST" ? route.abort() : route.continue(),
    );
    async function sendOffline(name) {
      isOffline = true;
      await button(page, name).click();
      await page.getByText("Not sent yet").waitFor();
    }
    async function reopen(url) {
      await page.close();
      isOffline = false;
      page = await context.newPage();
      await page.goto(url, { waitUntil: "commit" });
    }

    // A tap that lands as a page appears.
    await page.addInitScript(() =>
      addEventListener("DOMContentLoaded", () => document.querySelector("[name=choice]")?.click()),
    );
    await page.goto(link);
    await button(page, "I prefer A").click({ trial: true });
    expect(await answers()).toEqual([]);

    await advance(link, "turn");
    const idle = await context.newPage();
    await idle.goto(link);
    await reopen(link);
    await comment().fill("x".repeat(2001));
    await page.getByText("This has 2001 characters").waitFor();
    await comment().fill("one");
    await page.getByLabel("4 Good").check();
    await button(page, "Continue").click({ trial: true });
    await page.getByLabel("4 Good").press("Enter");
    await idle.waitForTimeout(1100);
    await page.reload();
    expect([await comment().inputValue(), (await answers()).length]).toEqual(["one", 4]);

    await page.getByText("Had enough").click();
    await press(page, "End this part here");
    await at("Part 2 of 2");
    await press(page, "Change my last answer");
    await sendOffline("Continue");
    await comment().fill("one, and more");
    isOffline = false;
    await at("Passage 2 of 3");
    await idle.bringToFront();
    await comment(idle).fill("too late");
    await button(idle, "Continue").click();
    await idle.locator("#status", { hasText: /first answer stands.*too late/s }).waitFor();
    await idle.close();
    await page.bringToFront();

    // Time with the page hidden is no dwell.
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await page.waitForTimeout(2000);
    await comment().fill("two");
    await sendOffline("Continue");
    await reopen(link);
    await at("Passage 3 of 3");
    const turns = (await ownData(link)).steps.slice(4, 6);
    expect(turns.map(({ answer }) => answer)).toMatchObject([
      { comment: "one, and more", rating: 4, stop: false },
      { comment: "two" },
    ]);
    const [, { shown_at, answered_at, answer }] = turns;
    expect([answer.dwell_ms > 0, answered_at - shown_at - answer.dwell_ms >= 2000]).toEqual([true, true]);

    await comment().fill("a draft");
    await press(page, "Change my last answer");
    await press(page, "Continue");
    await at("Passage 3 of 3");
    expect(await comment().inputValue()).toBe("a draft");

    await advance(link, "review", { turn: { tags: "tension_flat" } });
    await page.goto(link);
    await page.getByText("Edit it first").click();
    await page.getByLabel("In your words").fill("on a card");
    await sendOffline("Approve as edited");
    await page.goto(`${link}/library`);
    await page.getByText("Add an entry").click();
    await page.getByLabel("Title").fill("Sea");
    await page.getByLabel("In your words").fill("in the library");
    await sendOffline("Save");
    await reopen(`${link}/data`);
    await expect
      .poll(async () => (await ownData(link)).library.map(({ content }) => content).sort())
      .toEqual(["in the library", "on a card"]);

    await page.getByLabel("cannot be undone").check();
    await press(page, "Delete my data");
    expect(await page.evaluate("localStorage.length")).toBe(0);
  }, 600_000);
});
