"""Writes the `process` network as ONNX, whole and as its head alone, with sample inputs.

usage: python onnx_export.py MODEL PITTING_CSV OUTPUT_DIRECTORY
"""

import csv
import json
import pathlib
import random
import re
import struct
import sys

import numpy as np
from onnx import TensorProto, helper, numpy_helper

FIELDS = ["test_method", "scan_rate", "heat_treatment", "comments"]
model_path, table, output_directory = map(pathlib.Path, sys.argv[1:])

content = model_path.read_bytes()
offset = 16 + struct.unpack_from("<I", content, 12)[0]
metadata, tensors = json.loads(content[16:offset]), {}
for entry in metadata["tensors"]:
    value_count = entry.get("count") or int(np.prod(entry["shape"]))
    bits = np.frombuffer(content, f"<u{entry['bytes']}", value_count, offset).astype("<u4")
    tensors[entry["name"]] = (bits << (32 - 8 * entry["bytes"])).view("<f4")
    offset += value_count * entry["bytes"]


def reorder_gates(matrix):
    """From input, forget, candidate, output to ONNX's input, output, forget, candidate."""
    i, f, g, o = np.split(matrix, 4, -1)
    return np.concatenate([i, o, f, g], -1)


def make_encoder_nodes(field, constants):
    recurrent, kernel, bias, embedding = np.split(
        tensors[field], np.cumsum([32 * 128, 64 * 128, 128])
    )
    constants[f"{field}.E"] = embedding.reshape(-1, 64)
    constants[f"{field}.W"] = reorder_gates(kernel.reshape(64, 128)).T[None]
    constants[f"{field}.R"] = reorder_gates(recurrent.reshape(32, 128)).T[None]
    constants[f"{field}.B"] = np.concatenate([reorder_gates(bias), np.zeros(128, "f4")])[None]
    constants["axis"] = np.array([0])
    return [
        helper.make_node("Gather", [f"{field}.E", field], [f"{field}.X"]),
        helper.make_node(
            "LSTM",
            [f"{field}.{part}" for part in [*"XWRB", "length"]],
            ["", f"{field}.H"],
            hidden_size=32,
        ),
        helper.make_node("Squeeze", [f"{field}.H", "axis"], [f"{field}.out"]),
    ]


def make_head_nodes(constants):
    nodes, remaining_weights, x = [], tensors["head"], "features"
    for layer, (inputs, units, padded) in enumerate(
        [(157, 64, 64), (64, 64, 64), (64, 32, 32), (32, 1, 16)]
    ):
        block, remaining_weights = np.split(remaining_weights, [(inputs + 1) * padded])
        block = block.reshape(-1, padded)[:, :units]
        constants[f"W{layer}"], constants[f"b{layer}"] = block[:-1], block[-1]
        nodes.append(
            helper.make_node(
                "Gemm", [x, f"W{layer}", f"b{layer}"], [f"z{layer}" if units > 1 else "epit"]
            )
        )
        if units > 1:
            nodes.append(helper.make_node("Relu", [f"z{layer}"], [x := f"a{layer}"]))
    return nodes


def declare_values(shapes):
    def get_type(name):
        return TensorProto.INT32 if name.removesuffix(".length") in FIELDS else TensorProto.FLOAT

    return [helper.make_tensor_value_info(name, get_type(name), shapes[name]) for name in shapes]


def save_graph(name, nodes, inputs, outputs, constants):
    weights = [
        numpy_helper.from_array(np.ascontiguousarray(value), key)
        for key, value in constants.items()
    ]
    graph = helper.make_graph(nodes, name, declare_values(inputs), declare_values(outputs), weights)
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    (output_directory / f"{name}.onnx").write_bytes(model.SerializeToString())


features, epit, constants = {"features": ["rows", 157]}, {"epit": ["rows", 1]}, {}
save_graph("head", make_head_nodes(constants), features, epit, constants)
nodes, inputs = [], {"numbers": ["rows", 29]}
for field in FIELDS:
    nodes += make_encoder_nodes(field, constants)
    inputs |= {field: [f"{field}.steps", "rows"], f"{field}.length": ["rows"]}
nodes.append(
    helper.make_node(
        "Concat", [*(f"{field}.out" for field in FIELDS), "numbers"], ["features"], axis=1
    )
)
save_graph("whole", nodes + make_head_nodes(constants), inputs, epit | features, constants)


def tokenize(field, text):
    token_by_word = {
        word: i + 1 for i, word in enumerate(metadata["model"]["vocabulary"][field].split(" "))
    }
    words = re.sub(r"[!-/:-@\[-`{-~]", "", re.sub("[A-Z]+", lambda m: m[0].lower(), text)).split()
    return [token_by_word.get(word, 0) for word in words[:200]]


# The texts are those of 32 published rows, drawn anew each time.
sampled_rows = random.sample(list(csv.DictReader(table.open(encoding="utf-8"))), 32)
workload = {
    "mean": tensors["centre"].tolist(),
    "stddev": tensors["spread"].tolist(),
    "texts": [{field: row[field] for field in FIELDS} for row in sampled_rows],
    "tokens": [{field: tokenize(field, row[field]) for field in FIELDS} for row in sampled_rows],
}
(output_directory / "workload.json").write_text(json.dumps(workload))
