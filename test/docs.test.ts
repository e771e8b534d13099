import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const FILES = execFileSync("git", ["ls-files", "--cached", "--others", "--exclude-standard", ":!test"])
  .toString()
  .split("\n")
  .filter((file) => existsSync(file));

const proseOf = (page) => readFileSync(page, "utf8").replace(/^ *```.*?^ *```/gms, "");

/** As GitHub makes them from the headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere({ from, to }) {
  const [path, anchor] = to.split("#");
  const target = path ? join(dirname(from), path) : from;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

const LINKS = FILES.filter((file) => file.endsWith(".md")).flatMap((from) =>
  [...proseOf(from).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, to]) => ({ from, to })),
);

test("every relative link and anchor in the manual leads somewhere", () => {
  expect(LINKS.length).toBeGreaterThan(100);
  expect(LINKS.filter((link) => !leadsSomewhere(link))).toEqual([]);
  expect(leadsSomewhere({ from: "README.md", to: "docs/audit.md#no-such-heading" })).toBe(false);
});

test("the README links to every page", () => {
  const linked = LINKS.filter(({ from }) => from === "README.md").map(({ to }) => to);
  expect(FILES.filter((file) => /^docs\/.*\.md$/.test(file) && !linked.includes(file))).toEqual([]);
});

test("every page that the source names exists", () => {
  const named = FILES.flatMap((from) =>
    [...readFileSync(from, "utf8").matchAll(/(?<!\/)docs\/[\w-]+\.md/g)].map(([to]) => ({ from, to })),
  );
  expect(named.filter(({ from }) => from.endsWith(".ts")).length).toBeGreaterThan(5);
  expect(named.filter(({ to }) => !existsSync(to))).toEqual([]);
});
