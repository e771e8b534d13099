"""Prints what onnxruntime predicts from each reading's inputs: run_onnx.py MODEL_FOLDER READINGS_JSON."""

import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from safetensors.numpy import load_file

folder = Path(sys.argv[1])
session = onnxruntime.InferenceSession(folder / "model.onnx")
names = [output.name for output in session.get_outputs()]
readings = []
for inputs in json.loads(Path(sys.argv[2]).read_text()):
    outputs = session.run(None, {name: np.array(rows, np.float32) for name, rows in inputs.items()})
    readings.append({name: rows.tolist() for name, rows in zip(names, outputs, strict=True)})
shapes = {name: list(tensor.shape) for name, tensor in load_file(folder / "model.safetensors").items()}
print(json.dumps({"readings": readings, "shapes": shapes}))
