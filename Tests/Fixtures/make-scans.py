"""Draws the pictures in scans/. Needs Pillow and the DejaVu fonts."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont  # type: ignore[import-not-found]

FOLDER = Path(__file__).parent / "scans"
ORIENTATION = 0x0112
RUSSIAN = """Паром отходит от северного причала в половине
восьмого и идёт до острова около сорока минут.
На берегу пассажиров ждёт автобус, который
довозит их до деревни и старого маяка. Билеты
лучше покупать заранее, потому что летом мест
бывает мало, а вечерний рейс часто отменяют."""


def page(text: str, height: int = 160, paper: int = 255) -> Image.Image:
    picture = Image.new("L", (900, height), paper)
    font = ImageFont.truetype("DejaVuSerif.ttf", 30)
    ImageDraw.Draw(picture).multiline_text((40, 60), text, font=font, fill=0, spacing=14)
    return picture


# As a phone saves it: on its side, with a note of which way is up.
exif = Image.Exif()
exif[ORIENTATION] = 6
photo = page("The key hangs behind the kitchen door.", paper=215).rotate(90, expand=True)
photo.save(FOLDER / "photo.jpg", quality=50, exif=exif)

first, second = (
    page(text).convert("1", dither=Image.Dither.NONE)
    for text in ("Please send twelve boxes of nails.", "We need them before Friday.")
)
first.save(FOLDER / "fax.tif", compression="group4", save_all=True, append_images=[second])

page(RUSSIAN, height=400).convert("1", dither=Image.Dither.NONE).save(FOLDER / "russian.png")
