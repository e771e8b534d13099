import { expect, it } from "vitest";
import { messageOf } from "../../functions/announcement.ts";

it("can be encoded wherever a long line is cut", () => {
  for (const lead of ["", "a"]) {
    const message = messageOf([lead + "𠮷".repeat(1000)]);
    expect(decodeURIComponent(encodeURIComponent(message))).toMatch(/^a?𠮷{299}.$/u);
  }
});
