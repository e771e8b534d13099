"""Trains a LoRA for one prototype of reader on a release's `dpo` or `kto` table."""

from common import arguments, base_model, table
from peft import LoraConfig
from trl import DPOConfig, DPOTrainer, KTOConfig, KTOTrainer

parser = arguments(__doc__)
parser.add_argument("out", help="the folder for the adapter")
parser.add_argument("--prototype", required=True)
parser.add_argument("--method", choices=["dpo", "ipo", "kto"], default="dpo")
parser.add_argument("--steps", type=int, default=-1, help="default: one pass over the rows")
parser.add_argument("--batch", type=int, default=4)
parser.add_argument("--rate", type=float, default=5e-4)
parser.add_argument("--layers", type=int, help="adapt only the last so many, which is quicker")
args = parser.parse_args()

rows = table(args.release, "kto" if args.method == "kto" else "dpo", "train")
if args.prototype not in (known := rows.unique("prototype")):
    parser.error(f"--prototype must be one of {', '.join(known)}")
model, tokenizer = base_model(args)
depth = model.config.num_hidden_layers
settings = {
    "output_dir": args.out,
    "max_steps": args.steps,
    "num_train_epochs": 1,
    "per_device_train_batch_size": args.batch,
    "learning_rate": args.rate,
    "max_length": None,
    "bf16": False,
    "gradient_checkpointing": False,
    "logging_steps": 1,
    "save_strategy": "no",
    "report_to": "none",
}
if args.method == "kto":
    Trainer, config = KTOTrainer, KTOConfig(**settings)
else:
    Trainer, config = (
        DPOTrainer,
        DPOConfig(loss_type="ipo" if args.method == "ipo" else "sigmoid", **settings),
    )

trainer = Trainer(
    model=model,
    args=config,
    train_dataset=rows.filter(lambda row: row["prototype"] == args.prototype),
    processing_class=tokenizer,
    peft_config=LoraConfig(
        r=16,
        lora_alpha=32,
        target_modules=["q_proj", "v_proj", "o_proj", "down_proj"],
        layers_to_transform=list(range(depth))[-(args.layers or depth) :],
        task_type="CAUSAL_LM",
    ),
)
trainer.train()
trainer.save_model(args.out)
