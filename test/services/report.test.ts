import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterAll, expect, test } from "vitest";
import { BAD_RATING, MARKUP, MAX_TURNS, troubledBuild } from "../report/troubled-build.ts";
import { startBrowser } from "../support/browser.ts";
import { filesUnder, publicManifest, readTable } from "../support/builds.ts";

const [WIDE, PHONE] = [1200, 360];

const [{ store, release, failed_checks }, browser] = await Promise.all([troubledBuild(), startBrowser()]);
afterAll(() => browser.close());

const ADDRESS = pathToFileURL(join(release, "data_build_report.html")).href;
const page = await browser.newPage({ offline: true });

/** Every request but for the release's own files, every error and every breach of the page's policy. */
const troubles = [];
page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
page.on("console", (message) => troubles.push(message.text()));
page.on("pageerror", (error) => troubles.push(error.message));

async function open(width = WIDE, hash = "") {
  await page.goto("about:blank");
  await page.setViewportSize({ width, height: 740 });
  await page.goto(ADDRESS + hash);
}

const unfold = () => page.$$eval("details", (all) => all.map((one) => one.setAttribute("open", "")));

const trajectories = readTable(release, "trajectories");
const picked = async () => {
  const option = await page.locator("option:checked").textContent();
  return trajectories.find(({ trajectory_id }) => option.includes(trajectory_id));
};

/** The picker, the counter and the panels all show this turn. */
async function expectTurn({ trajectory_id, events }, turn) {
  const { paragraph_refs, hidden_reader_state_after, gold_agent_state_update } = events[turn - 1];
  await expect.poll(() => page.locator("output").textContent()).toBe(`Turn ${turn} of ${events.length}`);
  const panels = await page.locator(".turn:visible .panel").allInnerTexts();
  expect((await picked()).trajectory_id).toBe(trajectory_id);
  expect(await page.locator("[aria-current=true]:visible").getAttribute("href")).toBe(
    `#${trajectory_id}/${turn}`,
  );
  expect(panels).toHaveLength(4);
  expect(panels[0]).toContain(paragraph_refs[0]);
  expect(panels[2]).toContain(hidden_reader_state_after.trust.toFixed(2));
  expect(panels[3]).toContain(gold_agent_state_update[0]?.target ?? "No update");
}

test("the report opens with each problem, its book, its consequence and its next step", async () => {
  await open();
  expect(failed_checks).toEqual(["13 (Features are length)"]);
  expect(await page.locator("h1 + p").innerText()).toBe(
    "Needs attention: 1 unknown licence · 1 failed check · 3 quarantined records · 1 doubtful chapter split",
  );
  const problems = await page.locator("section:first-child .problem").allInnerTexts();
  for (const problem of problems) expect(problem).toMatch(/\nConsequence\n.{20,}\nNext step\n.{20,}/);
  const [licence, check, quarantine, doubt] = problems;
  expect(licence).toMatch(/“.+” and 13 more.*serials.*NOASSERTION/s);
  expect(check).toMatch(/Features are length \(13\).*where ≤ 0\.\d passes/s);
  expect(quarantine).toMatch(/ratings\.csv.*3 of 895 records/s);
  expect(doubt).toContain(`“${MARKUP}”`);
  expect(doubt).toContain("(8 after 6)");
  expect(doubt).toContain(readTable(release, "novels").find(({ title }) => title === MARKUP).novel_id);

  const folder = join(store, /quarantine\/\w+\//.exec(quarantine)[0]);
  expect(readFileSync(join(folder, filesUnder(folder)[0]), "utf8")).toContain(BAD_RATING);
  const html = await page.content();
  for (const secret of [BAD_RATING, store]) expect(html).not.toContain(secret);
});

test("an auditor gets whole checksums, the restricted source, and links to the release's files", async () => {
  await open();
  await unfold();
  const sources = await page.locator("#sources").innerText();
  for (const { sha256 } of publicManifest(release).sources.flatMap(({ files }) => files))
    expect(sources).toContain(sha256);
  expect(sources).toMatch(/never requested.*closed\s+restricted/s);
  const links = await page.$$eval('a:not([href^="#"])', (all) => all.map(({ href }) => href));
  const paths = links.map((link) => fileURLToPath(link).slice(release.length + 1));
  expect(paths).toContain("public_manifest.json");
  expect(filesUnder(release)).toEqual(expect.arrayContaining(paths));
});

test("markup in a title, a paragraph or a manifest is shown as text, and our own backticks are not shown", async () => {
  await open();
  expect(await page.locator("option").first().textContent()).toContain(MARKUP);
  expect(await page.locator("blockquote").first().textContent()).toContain(MARKUP);
  expect(await page.locator("td", { hasText: MARKUP }).count()).toBe(2);
  expect(await page.locator('video, q, a[href^="javascript"]').count()).toBe(0);
  expect(await page.title()).toBe("Build report: tiny 1.0.0");
  const text = await page.locator("main").textContent();
  expect(text).toContain("(title overrides that)");
  expect(text).not.toContain("`");
});

test("the viewer steps by keyboard before any click, and by mouse, to where max_turns stopped the reading", async () => {
  await open();
  const trajectory = await picked();
  await page.keyboard.press("ArrowRight");
  expect(await page.evaluate("scrollY")).toBe(0);
  await expectTurn(trajectory, 1);
  await page.locator(".viewer").evaluate((viewer) => viewer.scrollIntoView());
  await page.keyboard.press("ArrowRight");
  await expectTurn(trajectory, 2);
  await page.getByRole("button", { name: "Next" }).click();
  await expectTurn(trajectory, 3);
  for (const [key, turn] of [
    ["ArrowLeft", 2],
    ["Home", 1],
    ["ArrowLeft", 1],
    ["End", MAX_TURNS],
  ]) {
    await page.keyboard.press(key);
    await expectTurn(trajectory, turn);
  }
  expect(await page.locator(".turn:visible").innerText()).toContain(`stopped at max_turns (${MAX_TURNS})`);
  await page.locator(".timeline:visible a").nth(4).click();
  await expectTurn(trajectory, 5);
});

test("trajectories and turns have addresses, and Back brings the picker and the panels back together", async () => {
  await open();
  const [english, texts] = [await picked(), []];
  for (const index of [2, 1]) {
    await page.getByLabel("Trajectory").selectOption({ index });
    texts.push(await page.locator(".turn:visible .panel > :last-child").first().innerText());
  }
  expect(texts).toEqual([expect.stringContaining("withheld"), expect.stringMatching(/\p{Script=Han}{4}/u)]);
  const chinese = await picked();
  await page.keyboard.press("ArrowRight");
  expect(page.url()).toBe(`${ADDRESS}#${chinese.trajectory_id}/2`);

  await page.getByRole("link", { name: "Sources", exact: true }).click();
  await page.getByRole("link", { name: "public_manifest.json" }).first().click();
  await page.waitForURL(/public_manifest/);
  await page.goBack();
  await expectTurn(chinese, 2);
  await page.evaluate(() => history.go(-3));
  await expectTurn(english, 1);

  await open(WIDE, `#${chinese.trajectory_id}/3`);
  await expectTurn(chinese, 3);
  expect((await page.locator(".viewer").boundingBox()).y).toBeLessThan(100);
  await page.goto(`${ADDRESS}#${english.trajectory_id}`);
  await expectTurn(english, 1);
  expect(await page.getByText("is not in the report").isVisible()).toBe(false);
  await page.goto(`${ADDRESS}#${english.trajectory_id}/999`);
  await page.getByText("is not in the report").waitFor();
});

test.each([
  [WIDE, "light"],
  [PHONE, "dark"],
])(
  "at %i pixels and %s, axe finds nothing, and all is drawn, legible and within the page",
  async (width, colorScheme) => {
    await page.emulateMedia({ colorScheme });
    await open(width);
    await unfold();
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    expect(violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);

    const seen = await page.evaluate(() => {
      const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
      const pixels = (one) =>
        Number.parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1);
      // Axe passes over symbols.
      const { Color, getContrast } = window.axe.commons.color;
      const colour = (selector, key) =>
        new Color().parseString(getComputedStyle(document.querySelector(selector))[key]);
      return {
        width: document.documentElement.scrollWidth,
        smallest: Math.min(...shown("body :not(svg *), text").map(pixels)),
        stars: getContrast(colour(".viewer", "backgroundColor"), colour(".stars", "color")),
        charts: shown(".plot").filter((plot) => plot.querySelector('[fill^="var("] > *').getBBox().height > 0)
          .length,
      };
    });
    expect(seen).toMatchObject({ width, charts: 6 });
    expect(seen.smallest).toBeGreaterThanOrEqual(12);
    expect(seen.stars).toBeGreaterThanOrEqual(4.5);
  },
);

test("on a phone the steps stay in reach, what overflows says so, and focus stays clear of the menu", async () => {
  await open(PHONE);
  await unfold();
  const isOnTop = (one) => {
    const { x, y, width } = one.getBoundingClientRect();
    return one.contains(document.elementFromPoint(x + width / 2, y + 2));
  };
  await page
    .locator(".turn:visible .panel")
    .last()
    .evaluate((gold) => gold.scrollIntoView({ block: "center" }));
  expect(await page.getByRole("button", { name: "Next" }).evaluate(isOnTop)).toBe(true);
  await page.getByRole("button", { name: "Next" }).click();
  expect(await page.locator(".turn:visible .panel h3").first().evaluate(isOnTop)).toBe(true);

  const [address, menu] = [page.url(), await page.locator("nav.overflows").boundingBox()];
  await page.mouse.click(menu.x + menu.width - 5, menu.y + menu.height / 2);
  expect([page.url(), await page.locator("nav").evaluate((nav) => nav.scrollLeft > 0)]).toEqual([
    address,
    true,
  ]);

  const link = page.getByRole("link", { name: "LICENSES.md" });
  await link.evaluate((one) => scrollBy(0, one.getBoundingClientRect().top - 10));
  expect(await link.evaluate(isOnTop)).toBe(false);
  await link.focus();
  expect(await link.evaluate(isOnTop)).toBe(true);

  // Here tables are still tables, and the leaderboard is too wide in any font.
  await page.setViewportSize({ width: 620, height: 740 });
  const cues = (all) =>
    all
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map((box) => getComputedStyle(box, "::before").content);
  await expect
    .poll(async () => new Set(await page.$$eval(".scrolls", cues)))
    .toEqual(new Set(['"Scroll sideways for more →"']));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(620);
});

test("the page asked for nothing and broke none of its policy, which stops a script that is not its own", async () => {
  expect(troubles).toEqual([]);
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    return "ran" in window;
  });
  expect(ran).toBe(false);
  await expect.poll(() => troubles.join()).toContain("Content Security Policy");
});
