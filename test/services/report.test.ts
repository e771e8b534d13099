import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { startBrowser } from "../support/browser.ts";
import { FREE, novelText, readTable, sharedBuild, source, writeProject } from "../support/builds.ts";

/** Of tags that the parser of novels leaves in. */
const MARKUP = `</script></option><video src="http://127.0.0.1:9/a.mp4" onerror="document.title='run'"><q>x</q>`;

const sample = (await sharedBuild("sample", [])).built.release;
const browser = await startBrowser();
afterAll(() => browser.close());

/** `troubles` gathers every request but the page's own, every error and every breach of its policy. */
async function openReport(release, width = 1280) {
  const address = pathToFileURL(join(release, "data_build_report.html")).href;
  const page = await browser.newPage({ viewport: { width, height: 900 }, offline: true });
  const troubles = [];
  page.on("request", (request) => request.url() === address || troubles.push(request.url()));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  await page.goto(address);
  return { page, troubles };
}

test("the report draws its charts, asks for nothing and breaks none of its own policy", async () => {
  const { page, troubles } = await openReport(sample);
  for (const title of ["Ratings", "Retention", "Dwell time", "Labels"]) {
    const marks = page.getByRole("img", { name: `Chart: ${title}` }).locator('[fill^="var("] > *');
    expect((await marks.first().boundingBox()).height).toBeGreaterThan(0);
  }
  expect(troubles).toEqual([]);
});

test("the viewer steps through a trajectory of the release, by mouse and by keyboard", async () => {
  const { page } = await openReport(sample);
  const chosen = await page.locator("option:checked").textContent();
  const { events } = readTable(sample, "trajectories").find(({ trajectory_id }) =>
    chosen.includes(trajectory_id),
  );
  const expectTurn = async (turn) => {
    const { paragraph_refs, hidden_reader_state_after, gold_agent_state_update } = events[turn - 1];
    const panels = await page.locator(".turn:visible .panel").allInnerTexts();
    expect(await page.locator("output").textContent()).toBe(`Turn ${turn} of ${events.length}`);
    expect(panels).toHaveLength(4);
    expect(panels[0]).toContain(paragraph_refs[0]);
    expect(panels[2]).toContain(hidden_reader_state_after.trust.toFixed(2));
    expect(panels[3]).toContain(gold_agent_state_update[0]?.target ?? "No update");
  };

  await expectTurn(1);
  await page.getByRole("button", { name: "Next" }).click();
  await expectTurn(2);
  const steps = { ArrowRight: 3, ArrowLeft: 2, End: events.length, Home: 1 };
  for (const [key, turn] of Object.entries(steps)) {
    await page.keyboard.press(key);
    await expectTurn(turn);
  }
  await page.keyboard.press("ArrowLeft");
  await expectTurn(1);
  const updated = events.findLast((event) => event.gold_agent_state_update.length > 0).turn;
  await page.getByRole("button", { name: `Turn ${updated}`, exact: true }).click();
  await expectTurn(updated);
});

test("the viewer has an English novel, a Chinese one, and one whose text it says is withheld", async () => {
  const { page } = await openReport(sample);
  const texts = [];
  for (const index of [0, 1, 2]) {
    await page.getByLabel("Trajectory").selectOption({ index });
    texts.push(await page.locator(".turn:visible .panel > :last-child").first().innerText());
  }
  expect(texts).toEqual([
    expect.stringMatching(/[a-z]+ [a-z]+/),
    expect.stringMatching(/\p{Script=Han}{4}/u),
    expect.stringContaining("withheld"),
  ]);
});

test.each([360, 800, 1440])("at %i pixels wide, the page does not scroll sideways", async (width) => {
  const { page } = await openReport(sample, width);
  for (const summary of await page.locator("summary").all()) await summary.click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
});

test("markup in a title, a paragraph or a manifest is shown as text", async () => {
  const license = { ...FREE, class: MARKUP, url: "javascript:document.title='run'" };
  const sources = [
    source("novels", [{ path: "novels/a.txt", title: MARKUP }], { license }),
    { id: "closed", access: "restricted", reason: MARKUP },
  ];
  const text = novelText().replace(/^(?!CHAPTER).+$/gm, `${MARKUP} $&`);
  const { release } = await writeProject({ sources }, { "novels/a.txt": text }).build();
  const { page, troubles } = await openReport(release);

  expect(await page.locator("option").first().textContent()).toContain(MARKUP);
  expect(await page.locator("blockquote").first().textContent()).toContain(MARKUP);
  expect(await page.locator("td", { hasText: MARKUP }).count()).toBe(2);
  expect(await page.locator('video, q, a[href^="javascript"]').count()).toBe(0);
  expect(await page.title()).toBe("Build report: tiny 1.0.0");
  expect(troubles).toEqual([]);
});

test("the page's policy stops a script that is not its own", async () => {
  const { page, troubles } = await openReport(sample);
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    return "ran" in window;
  });
  expect(ran).toBe(false);
  await expect.poll(() => troubles.join()).toContain("Content Security Policy");
});
