"""Runs the program on inputs that are too large for the tests, each under a cap of 1 GiB.

Usage: python large_inputs.py MAPWRIGHT FOLDER
"""

import json
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

CAP = 1 << 30


def run(*arguments: str | Path, status: int = 0) -> str:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))

    command = [sys.argv[1], *map(str, arguments)]
    done = subprocess.run(command, preexec_fn=cap, stdout=subprocess.PIPE, text=True)
    assert done.returncode == status, done.args
    return done.stdout


def anti_aliased(folder: Path) -> None:
    """30,000 provinces whose blurred edges make ten million runs."""
    colors = np.random.default_rng(1).choice(1 << 24, (120, 250), replace=False)
    rgb = np.stack([colors >> 16, colors >> 8, colors], axis=-1).astype(np.uint8)
    hard = Image.fromarray(rgb).resize((16384, 8192), Image.Resampling.NEAREST)
    image, table = folder / "soft.png", folder / "soft.txt"
    hard.filter(ImageFilter.BoxBlur((2, 0))).save(image, compress_level=1)
    table.write_text("".join(f"#{color:06x}\n" for color in colors.flat))
    trace = json.loads(run("trace", image, "--colors", table, "--rules", "coilbox", "--format", "json"))
    assert len(trace["provinces"]) == 30_000 and all(trace["provinces"])
    assert trace["softEdgePixels"] > 8_000_000 and trace["unlistedPixels"] == 0


def thinly_anti_aliased(folder: Path) -> None:
    """As many diamonds, between which the blended pixels meet only at their corners: millions of patches."""
    colors = np.random.default_rng(1).choice(np.arange(1, 1 << 24), (262, 262), replace=False)
    pixels, x = np.zeros((8192, 16384, 3), dtype=np.uint8), np.arange(16384)
    for y, row in enumerate(pixels):
        (across, right), (down, left) = np.divmod(x + y, 94), np.divmod(x - y + 8192, 94)
        values = np.where((right == 0) | (left == 0), 0, colors[across, down])
        row[:] = np.stack([values >> 16, values >> 8, values], axis=-1).astype(np.uint8)
    image, table = folder / "thin.png", folder / "thin.txt"
    Image.fromarray(pixels).save(image, compress_level=1)
    table.write_text("".join(f"#{color:06x}\n" for color in colors.flat))
    trace = json.loads(run("trace", image, "--colors", table, "--format", "json"))
    assert sum(map(bool, trace["provinces"])) > 30_000 and len(trace["unlisted"]) > 2_500_000
    run("trace", image, "--colors", table, "-o", folder / "thin.geojson", status=2)
    run("trace", image, "--colors", table, "-o", folder / "thin.geojson", "--edge-softness", "2")


def noise(folder: Path) -> None:
    """A million pieces, nearly each a province of its own."""
    pixels = np.random.default_rng(1).integers(0, 256, (1000, 1000, 3), dtype=np.uint8)
    image, export = folder / "noise.png", folder / "noise.geojson"
    Image.fromarray(pixels).save(image)
    run("trace", image, "-o", export)
    with export.open() as lines:
        assert sum('"type":"Feature"' in line for line in lines) == len(np.unique(pixels.reshape(-1, 3), axis=0))


def picture(folder: Path, name: str, size: tuple[int, int]) -> None:
    """A map of two provinces under a large green picture."""
    halves = Image.fromarray(np.array([[[200, 0, 0], [0, 0, 200]]], dtype=np.uint8))
    halves.resize(size, Image.Resampling.NEAREST).save(folder / "halves.png")
    home = folder / name.replace(".", "-")
    run("new", "coilbox", home, "--from", folder / "halves.png")
    Image.new("RGB", size, (0, 200, 0)).save(home / name)
    manifest = home / "map.json"
    manifest.write_text(manifest.read_text().replace("picture.png", name))
    run("convert", home, "--to", "glb", "-o", folder / "map.glb")
    run("preview", home, "-o", folder / "preview.png")
    red, green, blue = np.moveaxis(np.array(Image.open(folder / "preview.png").convert("RGB"), dtype=int), -1, 0)
    assert ((green > red + 20) & (green > blue + 20)).mean() > 0.1


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    folder = Path(sys.argv[2])
    anti_aliased(folder)
    thinly_anti_aliased(folder)
    noise(folder)
    picture(folder, "picture.jpg", (8192, 5120))
    picture(folder, "picture.webp", (6000, 6000))


if __name__ == "__main__":
    main()
