import { expect, it } from "vitest";
import { describeChapters } from "../../../core/text/features/describe.ts";
import { describeOne, STORY } from "./samples.ts";

/** A chapter of someone else, who is the novel's lead. */
const ELSEWHERE = {
  en: ["“It is late,” said Edith. Then Edith looked at the sea, and Edith sighed."],
  zh: ["陈青山说道：“天晚了。”众人看着陈青山，又对陈青山点头。陈青山笑道：“走吧。”"],
};

function hookIn(language, ...chapters) {
  const novel = chapters.map((paragraphs) => ({ title: "", paragraphs }));
  return describeChapters(novel, language)[0].hook;
}

const hookOf = (language, ...ending) =>
  hookIn(language, [...STORY[language], ...ending], ...Array(4).fill(ELSEWHERE[language]));

it.each([
  ["en", "question", "Tobias", "But who had sent for Tobias?"],
  ["en", "danger", "Nora", "Nora screamed: there was blood on the knife."],
  ["en", "revelation", "Mr. Abbot", "The letter revealed the secret of Mr. Abbot."],
  ["en", "departure", "Tobias", "At dawn Tobias said farewell and sailed away."],
  ["zh", "question", "林飞", "究竟是谁在等林飞？"],
  ["zh", "danger", "苏小婉", "一声惨叫，苏小婉的手上满是鲜血。"],
  ["zh", "revelation", "林飞", "原来，这才是林飞的秘密。"],
  ["zh", "departure", "苏小婉", "天一亮，苏小婉便告辞上路。"],
])("%s: an ending of %s leaves %s open", (language, kind, thread, ending) => {
  const hook = hookOf(language, ending);
  expect(hook).toMatchObject({ kind, thread });
  expect(hook.strength).toBeGreaterThanOrEqual(0.5);
});

it("nobody waits for the commonest name, for one that half the chapters have, or for one that the ending lacks", () => {
  const opening = [...STORY.en, "But who had sent for Tobias?"];
  const [nobody, others] = [["It rained."], Array(4).fill(ELSEWHERE.en)];
  const nameless = { kind: "question", thread: "" };
  expect(hookIn("en", opening, STORY.en, ...others).thread).toBe("Tobias");
  expect(hookIn("en", opening, STORY.en, ...Array(4).fill(nobody))).toMatchObject(nameless);
  expect(hookIn("en", opening, STORY.en, STORY.en, [...STORY.en, ...ELSEWHERE.en], ...others)).toMatchObject(
    nameless,
  );
  expect(hookOf("en", "It rained on the roof. ".repeat(50), "But who had sent it?")).toMatchObject(nameless);
});

it("a reader waits for the one who is with the lead at the end", () => {
  expect(hookOf("en", ...ELSEWHERE.en, "But why had Tobias sent for Edith?").thread).toBe("Tobias");
});

it.each(["en", "zh"])("%s: a calm ending has no hook", (language) => {
  expect(hookOf(language)).toEqual({ kind: "none", strength: 0, thread: "" });
});

it("danger early in a chapter is no hook", () => {
  expect(
    describeOne(["Nora screamed: there was blood on the knife.", ...STORY.en, ...STORY.en], "en").hook.kind,
  ).toBe("none");
});

it.each(["未知後事如何？且聽下回分解。", "（本章完）", "求月票！大家觉得好看吗？"])(
  "the sign-off %s neither makes a hook nor hides one",
  (signOff) => {
    expect(hookOf("zh", signOff).kind).toBe("none");
    expect(hookOf("zh", "一声惨叫，满地鲜血。", signOff).kind).toBe("danger");
  },
);
