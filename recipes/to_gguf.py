# /// script
# dependencies = ["gguf==0.19.0", "huggingface_hub"]
# ///
"""Downloads a SmolLM2 model and saves it as a GGUF file: to_gguf.py NAME FILE [TYPE].

TYPE is Q4_0 (the default), Q8_0 or F32. The same weights give the same bytes, so a manifest can pin the file.
"""

import json
import sys
from pathlib import Path

import gguf
from gguf.utility import SafetensorsLocal
from huggingface_hub import hf_hub_download

Type = gguf.GGMLQuantizationType

name, target, *rest = sys.argv[1:]
wanted = Type[rest[0]] if rest else Type.Q4_0
config, tokenizer, chat = (
    json.loads(Path(hf_hub_download(name, f"{part}.json")).read_text())
    for part in ["config", "tokenizer", "tokenizer_config"]
)
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

Path(target).parent.mkdir(parents=True, exist_ok=True)
out = gguf.GGUFWriter(f"{target}.part", "llama")
out.add_name(name)
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_block_count(config["num_hidden_layers"])
out.add_feed_forward_length(config["intermediate_size"])
out.add_head_count(heads["q_proj"])
out.add_head_count_kv(heads["k_proj"])
out.add_layer_norm_rms_eps(config["rms_norm_eps"])
out.add_rope_freq_base(config["rope_theta"])

tokens = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
special = {token["content"] for token in tokenizer["added_tokens"]}
out.add_tokenizer_model("gpt2")
out.add_tokenizer_pre("smollm")
out.add_token_list(tokens)
out.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
out.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
out.add_bos_token_id(config["bos_token_id"])
out.add_eos_token_id(config["eos_token_id"])
out.add_add_bos_token(False)
out.add_chat_template(chat["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for key, tensor in SafetensorsLocal(Path(hf_hub_download(name, "model.safetensors"))).tensors.items():
    values = gguf.dequantize(tensor.mmap_bytes(), Type[tensor.dtype]).reshape(tensor.shape)
    if count := heads.get(key.split(".")[-2]):
        # llama.cpp rotates neighbouring rows together, and transformers the two halves of a head.
        values = values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
    # The embeddings are also the output layer, which suffers most from four bits.
    kind = Type.F32 if values.ndim == 1 else Type.Q8_0 if "embed" in key and wanted == Type.Q4_0 else wanted
    out.add_tensor(names.get_name(key, [".weight"]), gguf.quantize(values, kind), raw_dtype=kind)

out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
Path(f"{target}.part").rename(target)
