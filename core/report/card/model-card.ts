// model/README.md, as the Hugging Face Hub reads it.
import { renderMarkdown } from "../markdown.ts";
import { type Block, paragraph } from "../model.ts";
import { type Learned, resultBlocks } from "../sections/learned-reader.ts";

const FRONT_MATTER = "---\nlibrary_name: onnx\ntags:\n  - user-modeling\n  - recommendation\n---\n\n";

const FILES = [
  "`model.safetensors` has the weights, and `config.json` the names of the inputs and how it was trained.",
  "`model.onnx` takes one reading's `chapter` and `feedback`, a row a turn, as `predict --inputs` prints them.",
  "`metrics.json` has every figure, beside its baselines.",
];

export function renderModelCard(learned: Learned): string {
  const sources = learned.config.personal_sources;
  const origin: Block =
    sources.length === 0
      ? { kind: "notice", text: "It has learned only from simulated readers, and says little about people." }
      : {
          kind: "notice",
          text: `It has learned from people, in ${sources.join(", ")}. If one is forgotten, train it again.`,
        };
  const page = {
    title: "ESUS: a learned reader",
    lead: [
      paragraph(
        "Predicts a reader's feedback on a chapter, from the chapter and their feedback on earlier ones.",
      ),
      origin,
    ],
    sections: [
      {
        title: "Results",
        blocks: resultBlocks(learned),
      },
      {
        title: "Use",
        blocks: [
          {
            kind: "code",
            language: "sh",
            text: "novel-feedback predict THIS_FOLDER observations.jsonl",
          } satisfies Block,
          ...FILES.map(paragraph),
          paragraph(
            "It holds no text of any novel. The terms of the data that it learned from still apply to it.",
          ),
        ],
      },
    ],
  };
  return FRONT_MATTER + renderMarkdown(page);
}
