"""Times mapwright beside GDAL's polygonize on the same RGB or RGBA images.

Usage: python beside_gdal.py MAPWRIGHT IMAGE...   (after `pip install rasterio`)

mapwright is timed as a whole process. GDAL is timed inside Python with its decoding, and neither
simplifies nor finds neighbours or anchors.
"""

import subprocess
import sys
import timeit
import warnings

import rasterio  # type: ignore[import-untyped]
from rasterio.features import shapes  # type: ignore[import-untyped]


def polygonize(image: str) -> None:
    with rasterio.open(image) as dataset:
        red, green, blue = dataset.read((1, 2, 3), out_dtype="int32")
    for _ in shapes(red << 16 | green << 8 | blue, connectivity=4):
        pass


def trace(program: str, image: str) -> None:
    subprocess.run([program, "trace", image, "--format", "json"], stdout=subprocess.DEVNULL, check=True)


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
    for image in sys.argv[2:]:
        ours = min(timeit.repeat(lambda: trace(sys.argv[1], image), number=1, repeat=3))
        gdal = min(timeit.repeat(lambda: polygonize(image), number=1, repeat=3))
        print(f"{image}: mapwright {ours * 1000:.0f} ms, GDAL {gdal * 1000:.0f} ms, {gdal / ours:.1f} times as long")


if __name__ == "__main__":
    main()
