"""Trains models/hyperbolas.onnx and models/window.onnx. Start it with `./run train hyperbolas DATA`."""

import argparse
import subprocess
from pathlib import Path

import network
import numpy as np
import scoring
import torch
from examples import AGC, Example, read_examples
from learning import COMPARISON, FIRST, SECOND, Sets, Stage, train_hyperbolas, train_window

ROOT = Path(__file__).resolve().parents[3]
WORK = ROOT / "build/training/hyperbolas"
# As detect::network::shipped_encoding.
SHIPPED_ENCODING = 6
SET_SIZES = {"scenes": 24000, "walls": 6016, "bars": 1600, "utilities": 1048, "empty": 1080}
HELD_OUT_SCENES = 600


def made(data: Path, name: str, count: int, seed: int) -> Path:
    """A set is made once and kept; delete build/training after changing how sets are made."""
    path = WORK / f"{name}-{count}-{seed}.bin"
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        program = ROOT / "build/native/bin/hyperbolas_examples"
        subprocess.run([program, data, partial, name, str(count), str(seed)], check=True)
        partial.rename(path)
    return path


def export(model: torch.nn.Module, inputs: dict[str, torch.Tensor], path: Path) -> None:
    torch.onnx.export(
        model.eval(),
        tuple(inputs.values()),
        path,
        input_names=list(inputs),
        output_names=["maps"],
        dynamic_axes={"planes": {2: "columns", 3: "rows"}, "maps": {2: "cell_columns", 3: "cell_rows"}},
        opset_version=17,
        dynamo=False,
    )


def judged(model: network.HyperbolaNetwork, scenes: list[Example], channels: list[int]) -> network.Decoded:
    """Prints the network's score, and gives it with its confidence calibrated."""
    logits, hits, targets = scoring.matched_peaks(lambda *inputs: model(*inputs)[:, network.HEAT], scenes, channels)
    print(f"average precision {scoring.average_precision(logits, hits, targets):.3f} on {targets} held-out targets")
    return network.Decoded(model, *scoring.calibration(logits, hits))


def export_hyperbolas(model: network.Decoded) -> None:
    inputs = {"planes": torch.zeros(1, network.INPUT_CHANNELS, 112, 72), "picture": torch.zeros(1)}
    export(model, inputs, ROOT / "models/hyperbolas.onnx")


def make_window(sets: Sets, held_out: list[Example], seed: int) -> None:
    model = train_window(sets, seed)
    logits, hits, targets = scoring.matched_peaks(lambda planes, _: model.logits(planes)[:, 0], held_out, [AGC])
    print(f"window: average precision {scoring.average_precision(logits, hits, targets):.3f}")
    model.rescale(*scoring.calibration(logits, hits))
    export(model, {"planes": torch.zeros(1, 1, 112, 72)}, ROOT / "models/window.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds labelled/ and field/")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=["hyperbolas", "window"])
    parser.add_argument("--compare", type=int, nargs="+", metavar="ENCODING", help="train each briefly; export nothing")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    encodings = np.loadtxt(made(options.data, "encodings", 0, 0), dtype=int).tolist()
    sets = {name: read_examples(made(options.data, name, size, options.seed)) for name, size in SET_SIZES.items()}
    held_out = read_examples(made(options.data, "scenes", HELD_OUT_SCENES, options.seed + 1000))

    def trained(stages: list[Stage], encoding: int) -> network.Decoded:
        print(f"encoding {encoding}")
        channels = encodings[encoding - 1]
        model = train_hyperbolas(sets, stages, channels, options.seed, WORK / "checkpoint.pt")
        return judged(model, held_out, channels)

    if options.compare:
        for encoding in options.compare:
            trained([COMPARISON], encoding)
        return
    if options.only != "window":
        export_hyperbolas(trained([FIRST, SECOND], SHIPPED_ENCODING))
    if options.only != "hyperbolas":
        make_window(sets, held_out, options.seed)


if __name__ == "__main__":
    main()
