#!/usr/bin/python3
"""Draws the pictures in this folder. Needs Debian's python3-pil, libavif-bin and ExifTool.

Each is stored 16 by 8. All but printed.jpg have the word SECRET in every kind of metadata that it can hold.
"""

import base64
import struct
import subprocess
from pathlib import Path

from PIL import Image, ImageCms

NOTES = ["Artist", "Make", "Model", "GPSAreaInformation", "XMP-dc:Creator", "XMP-photoshop:City"]


def run(*command: str) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def annotate(name: str, *more: str) -> None:
    tags = [f"-{tag}=SECRET" for tag in [*NOTES, *more]]
    run("exiftool", "-overwrite_original", "-Orientation#=6", "-GPSLatitude=52.5", *tags, name)


picture = Image.new("RGB", (16, 8))
picture.putdata([(x * 16, y * 32, 200 - x * y) for y in range(8) for x in range(16)])
# With red and green swapped, so that a picture which lost its profile would look different.
profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
profile = profile.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")

for name in ["photo.jpg", "photo.png", "photo.webp", "photo.tif"]:
    picture.save(name, icc_profile=profile, progressive=True)
run("avifenc", "--irot", "3", "photo.png", "photo.avif")
picture.save("moving.gif", save_all=True, append_images=[picture.rotate(180)], loop=0, duration=9000)

annotate("photo.jpg", "Comment", "IPTC:By-line")
annotate("photo.png", "PNG:Author")
annotate("photo.tif", "IPTC:By-line")
annotate("moving.gif", "Comment")
annotate("photo.webp")
annotate("photo.avif")

png = Path("photo.png").read_bytes()
Path("icon.ico").write_bytes(struct.pack("<3H4B2H2I", 0, 1, 1, 16, 8, 0, 0, 1, 32, len(png), 22) + png)

# As a phone appends a second picture or a video.
photo = Path("photo.jpg").read_bytes()
Path("photo.jpg").write_bytes(photo + b"SECRET")
embedded = base64.encodebytes(photo).decode().replace("\n", "&#10;")
Path("drawing.svg").write_text(f"""<?xml version="1.0"?>
<!-- By SECRET -->
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
  width="16" height="8" inkscape:export-filename="/home/SECRET/drawing.png">
  <metadata><creator xmlns="http://purl.org/dc/elements/1.1/">SECRET</creator></metadata>
  <circle cx="4" cy="4" r="3" fill="teal"/>
  <image x="8" width="4" height="8" href="data:image/jpeg;base64,{embedded}"/>
</svg>
""")

# A printer's profile in which cyan ink looks red: 16 corners of a table from CMYK to Lab.
curve = bytes(range(256))
corners = bytes([250, 128, 128] * 8 + [130, 190, 170] * 8)
identity = struct.pack(">9i", *[65536 * (n % 4 == 0) for n in range(9)])
table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + identity + curve * 4 + corners + curve * 3
header = struct.pack(">I4xI12s12x4s", 144 + len(table), 0x02100000, b"prtrCMYKLab ", b"acsp")
header = header.ljust(68, b"\0") + struct.pack(">3i", 63190, 65536, 54061)
inks = header.ljust(128, b"\0") + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table
printed = Image.new("CMYK", (16, 8))
printed.putdata([(x * 17, 0, 0, 0) for _ in range(8) for x in range(16)])
printed.save("printed.jpg", icc_profile=inks)
