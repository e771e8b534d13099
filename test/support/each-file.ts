// Test files share a process, so each leaves it as it found it, even after a failure.
import { afterAll, vi } from "vitest";
import { closeServers } from "./http-server.ts";

afterAll(async () => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs();
  await closeServers();
});
