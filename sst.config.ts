/// <reference path="./.sst/platform/config.d.ts" />

export default $config({
  app() {
    return { name: "novel-feedback", home: "aws", removal: "retain" };
  },
  async run() {
    // SST allows imports only in here.
    const { execSync } = await import("node:child_process");
    // So that what is deployed is today's source, and is what this checkout's command expects.
    execSync("npm run --silent bundle", { cwd: $cli.paths.root, stdio: "inherit" });
    const { createStack } = await import("./stacks/stack.ts");
    return createStack();
  },
});
