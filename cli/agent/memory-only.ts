#!/usr/bin/env node
// The built-in memory-only agent as an outside program: `evaluate` must give it its leaderboard score.
import { assemble } from "../../core/agents/agent.ts";
import { memoryOnly } from "../../core/agents/learners.ts";
import { serve } from "./serve.ts";

await serve(({ population }) => assemble(population, memoryOnly(population)));
