// What a study may show.
import type { Population } from "../../../schemas/agent-protocol.ts";
import type { LibraryNovel } from "../../../schemas/novels.ts";
import type { Design } from "../../../schemas/pilot.ts";
import { CANDIDATES } from "../../loop/choosing.ts";
import type { World } from "../../readers/rules/simulation.ts";
import type { Passage } from "./passages.ts";

/** `author` is the novel's own next passages, if a study has that agent. */
export type Story = { opening: Passage; author: string[] };

export type Shelf = {
  design: Design;
  world: World;
  population: Population;
  novels: LibraryNovel[];
  passages: Map<string, Passage>;
  /** Where the agents write: what they go on from, and about how long one of their passages is. */
  writing?: { stories: Story[]; length: number };
};

/** No reader has a passage twice, and the last choice still has a full offer. */
export function passagesNeeded({
  agents,
  turns,
  pairs,
  choices,
}: Omit<Design, "novels" | "release_digest">): number {
  return 2 * (pairs + choices) + agents.length * turns + CANDIDATES;
}

/** Each novel's first passage. Where that leaves the agents little to choose from, each one's next too, and so on. */
export function stock(novels: Iterator<Passage>[], needed: number): Shelf["passages"] {
  const passages: Shelf["passages"] = new Map();
  for (let before = -1; passages.size > before && passages.size < 2 * needed; ) {
    before = passages.size;
    for (const novel of novels) {
      const { done, value } = novel.next();
      if (!done) passages.set(value.id, value);
    }
  }
  return passages;
}
