// An install must work on every Node that `engines` names, whatever the libraries publish later.
import { readFileSync } from "node:fs";
import { minVersion, satisfies, subset } from "semver";
import { expect, test } from "vitest";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const [pkg, { packages }] = [read("package.json"), read("package-lock.json")];
const OURS = pkg.engines.node;

/** The lockfile's entry for `name`, as Node would find it from the package in `folder`. */
function folderOf(name, folder) {
  const path = `${folder && `${folder}/`}node_modules/${name}`;
  return path in packages || !folder
    ? path
    : folderOf(name, folder.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, ""));
}

/** What could keep an install from working. npm leaves out an optional package that does not fit, and types never run. */
function risksOf({ dependencies, peerDependencies }, folder = "") {
  return Object.entries({ ...dependencies, ...peerDependencies }).flatMap(([name, range]) => {
    if (name.startsWith("@types/")) return [];
    const path = folderOf(name, folder);
    const { version, engines } = packages[path];
    // A caret allows nothing else below 0.1.0, though semver does not count that as a subset.
    if (range.replace(/^\^(?=0\.0\.)/, "") !== version) return [`${name}@${range} allows a later version`];
    if (!subset(OURS, engines?.node ?? "*")) return [`${name} needs Node ${engines.node}`];
    return risksOf(packages[path], path);
  });
}

test("an install can take only the versions that are tested, and each allows every Node that we do", () => {
  expect(risksOf(pkg)).toEqual([]);
});

test("pinning the AWS SDK would not be enough, as its own ranges are open", () => {
  const { version } = packages["node_modules/@aws-sdk/client-s3"];
  expect(risksOf({ dependencies: { "@aws-sdk/client-s3": version } })).toContainEqual(
    expect.stringMatching(/^@smithy\/.* allows a later version$/),
  );
});

test("every bundled library allows our oldest Node", () => {
  const notices = readFileSync("dist/THIRD_PARTY_NOTICES.txt", "utf8");
  const bundled = Object.entries(packages).flatMap(([path, { version, engines }]) => {
    const name = path.replace(/^.*node_modules\//, "");
    return notices.includes(`== ${name} ${version} (`) ? [{ name, node: engines?.node ?? "*" }] : [];
  });
  expect(bundled.map(({ name }) => name)).toContain("@aws-sdk/client-s3");
  // It declares Node 22, but every local build in these tests runs it on ours.
  expect(bundled.filter(({ node }) => !satisfies(minVersion(OURS), node)).map(({ name }) => name)).toEqual([
    "aws-local-stepfunctions",
  ]);
});
