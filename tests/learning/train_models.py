"""Trains the small ONNX models that the tests and the benchmarks run.

usage: train_models.py FOLDER
"""

import pathlib
import sys

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

ATTACK, RETREAT, TAKE_COVER = range(3)


def teacher(situations):
    """The tactic for each row of health, threat, distance and cover, all from 0 to 1."""
    health, threat, distance, cover = situations.T
    in_danger = threat * (1 - distance / 2) > health
    return np.where(in_danger, np.where(cover > 0.5, TAKE_COVER, RETREAT), ATTACK)


def forward(weights, situations):
    hidden = np.tanh(situations @ weights["w1"] + weights["b1"])
    odds = np.exp(hidden @ weights["w2"] + weights["b2"])
    return hidden, odds / odds.sum(axis=1, keepdims=True)


def train(situations, random):
    """Fits one hidden layer by gradient descent with momentum."""
    wanted = np.eye(3)[teacher(situations)]
    weights = {
        "w1": random.normal(size=(4, 16)),
        "b1": np.zeros(16),
        "w2": random.normal(size=(16, 3)) / 4,
        "b2": np.zeros(3),
    }
    velocity = dict.fromkeys(weights, 0)
    for _ in range(600):
        hidden, scores = forward(weights, situations)
        error = (scores - wanted) / len(situations)
        inner = error @ weights["w2"].T * (1 - hidden**2)
        gradient = {
            "w1": situations.T @ inner,
            "b1": inner.sum(axis=0),
            "w2": hidden.T @ error,
            "b2": error.sum(axis=0),
        }
        for name in weights:
            velocity[name] = 0.9 * velocity[name] - 0.3 * gradient[name]
            weights[name] += velocity[name]
    return weights


def port(name, shape, kind=TensorProto.FLOAT):
    return helper.make_tensor_value_info(name, kind, shape)


def save(path, steps, inputs, outputs, weights=None):
    """Each step is an operator, the names of its operands and the name of its result."""
    nodes = [helper.make_node(op, operands, [result]) for op, operands, result in steps]
    constants = [
        numpy_helper.from_array(value.astype(np.float32), name)
        for name, value in (weights or {}).items()
    ]
    graph = helper.make_graph(nodes, path.stem, inputs, outputs, constants)
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    onnx.checker.check_model(model)
    onnx.save(model, str(path))


def save_tactics(path, weights, rows):
    steps = [
        ("Gemm", ["x", "w1", "b1"], "sums"),
        ("Tanh", ["sums"], "hidden"),
        ("Gemm", ["hidden", "w2", "b2"], "logits"),
        ("Softmax", ["logits"], "scores"),
    ]
    outputs = [port("scores", [rows, 3]), port("logits", [rows, 3])]
    save(path, steps, [port("x", [rows, 4])], outputs, weights)


def save_misfits(folder):
    """Valid models that a scorer cannot use."""
    same = [("Identity", ["x"], "y")]
    table = ["rows", 4]
    wholes = TensorProto.INT64
    save(folder / "wholes.onnx", same, [port("x", table, wholes)], [port("y", table, wholes)])
    save(folder / "images.onnx", same, [port("x", ["rows", 8, 8])], [port("y", ["rows", 8, 8])])
    inputs = [port("x", table), port("z", table)]
    save(folder / "two_inputs.onnx", [("Add", ["x", "z"], "y")], inputs, [port("y", table)])
    steps = [("ReduceMean", ["x"], "y")]
    save(folder / "one_row_out.onnx", steps, [port("x", table)], [port("y", [1, 1])])


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.RandomState(1)
    situations = random.rand(1000, 4)
    weights = train(situations, random)

    # Situations that it has not seen, each with the teacher's tactic and the model's scores.
    unseen = random.rand(200, 4)
    rows = np.column_stack([unseen, teacher(unseen), forward(weights, unseen)[1]])
    np.savetxt(folder / "unseen.txt", rows)

    # A second model, which learns from the first one's scores how bold to be.
    scores = forward(weights, situations)[1]
    boldness = np.array([1, 0, 0.5])[teacher(situations)]
    line = {"w": np.linalg.lstsq(scores, boldness, rcond=None)[0]}
    steps = [("MatMul", ["x", "w"], "y")]
    save(folder / "boldness.onnx", steps, [port("x", ["rows", 3])], [port("y", ["rows"])], line)

    save_misfits(folder)
    save_tactics(folder / "single_row.onnx", weights, 1)
    save_tactics(folder / "tactics.onnx", weights, "rows")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(pathlib.Path(sys.argv[1]))
