import io

from PIL import Image


def drawn(colour="red", kind="PNG", size=(40, 20), **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))
