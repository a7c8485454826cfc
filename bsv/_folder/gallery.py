"""One self-contained page that shows a folder's pictures, with the evidence for each."""

import base64
import html
from collections import defaultdict
from collections.abc import Iterable, Mapping
from importlib import resources

from bsv._folder.picture import Picture
from bsv.codec import encode_png
from bsv.colour_match import widened
from bsv.pixels import Pixels, sheet, swatch, text_picture
from bsv.wording import UNPRINTABLE, counted, evidence, kind_of

_GAP = 2
_SHOWN_WIDTH, _SHOWN_HEIGHT, _MAX_ZOOM = 640, 400, 6
_SHEET_SHAPE = 2.0
_OPEN_LIST = 40
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def gallery(
    pictures: Iterable[Picture], unopened: Mapping[str, str] | None = None, title: str = "Pictures"
) -> str:
    """The page, as HTML with no script. Doubtful pictures come first, and `unopened` files last."""
    cards: dict[str, list[str]] = {"Doubtful": [], "Pictures": [], "Palettes": []}
    data: dict[str, str] = {}
    for picture in pictures:
        if picture.file.kind == "other":
            data[picture.name] = "; ".join([picture.file.layout, *picture.warnings])
        elif picture.file.kind == "palette":
            cards["Palettes"].append(_card(picture))
        else:
            cards["Doubtful" if picture.warnings else "Pictures"].append(_card(picture))
    sections = {
        heading: (len(found), f'<div class="cards">\n{"".join(found)}</div>')
        for heading, found in cards.items()
    }
    sections["Not pictures"] = len(data), _listed(data)
    sections["Not opened"] = len(unopened or {}), _listed(unopened or {})
    links, body = [], []
    for heading, (count, contents) in sections.items():
        if count:
            anchor, label = heading.lower().replace(" ", "-"), f"{heading} <b>{count:,}</b>"
            links.append(f"<span>{label}</span>")
            body.append(f'<section id="{anchor}">\n<h2>{label}</h2>\n{contents}\n</section>\n')
    style = (resources.files("bsv._folder") / "gallery.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_text(title)}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{_text(title)}</h1>
<p>{" ".join(links)}</p>
<label><input type="checkbox" id="large"> Large pictures</label>
</header>
<main>
{"".join(body)}</main>
</body>
</html>
"""


def _card(picture: Picture) -> str:
    pixels, colours = _overview(picture), widened(picture.palette)
    png = base64.b64encode(encode_png(pixels, colours)).decode()
    height, width = len(pixels) * picture.pixel_aspect, pixels.shape[1]
    zoom = max(1, min(_SHOWN_WIDTH // width, int(_SHOWN_HEIGHT * 1.2 // height), _MAX_ZOOM))
    name = _text(picture.name)
    facts = "".join(f"<dt>{label}</dt><dd>{_text(fact)}</dd>" for label, fact in evidence(picture))
    warnings = "".join(f'<p class="warning">{_text(each)}</p>' for each in picture.warnings)
    return f"""<article data-name="{name}">
<figure><img alt="{name}" style="--w: {width * zoom}; --h: {height * zoom:.1f}" \
src="data:image/png;base64,{png}"></figure>
<h3>{name} <small>{kind_of(picture.file)}</small></h3>
{warnings}<dl>{facts}</dl>
</article>
"""


def _overview(picture: Picture) -> Pixels:
    file = picture.file
    if file.text is not None:
        return text_picture(file.text)
    return sheet(file.images, gap=_GAP, shape=_SHEET_SHAPE) if file.images else swatch()


def _listed(reasons: Mapping[str, str]) -> str:
    groups = defaultdict(list)
    for name, reason in reasons.items():
        groups[reason].append(f"<li>{_text(name)}</li>")
    return "\n".join(
        f"<details{' open' * (len(names) <= _OPEN_LIST)}>"
        f"<summary>{_text(reason)} <b>{counted(len(names), 'file')}</b></summary>"
        f"<ul>{''.join(names)}</ul></details>"
        for reason, names in sorted(groups.items(), key=lambda group: len(group[1]))
    )


def _text(text: str) -> str:
    return html.escape(UNPRINTABLE.sub("\ufffd", text))
