import type { Evidence } from "./evidence.ts";

/** Answers a reader who says that they are lost with a recap. The planner foresees the need that goes unsaid. */
export class Retriever {
  wantsRecap = false;

  observe({ remark }: Evidence): void {
    this.wantsRecap = remark === "confusing";
  }
}
