"""What is said of a picture, in a terminal or on a page. It is shared, but not public."""

import re
from collections import Counter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bsv._file import BsvFile
    from bsv._folder.picture import Picture

# Control codes, line and paragraph separators, the marks that reorder text, and undecodable bytes.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX_SIZES_LISTED = 5


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def kind_of(file: "BsvFile") -> str:
    kind = "not a picture" if file.kind == "other" else file.kind
    return kind if file.screen is None else f"{kind}, SCREEN {file.screen}"


def evidence(picture: "Picture") -> list[tuple[str, str]]:
    """Its layout, images and colours and what settled them, each under a label."""
    file = picture.file
    facts = [("layout", file.layout), ("settled by", picture.layout_reason)]
    if file.images:
        masks = f", with {counted(len(file.masks), 'mask')} among them" if file.masks else ""
        facts.append(("images", _sizes(file) + masks))
    return facts + _colour_facts(picture)


def remarks(picture: "Picture") -> list[str]:
    """Lines on the colours chosen, on what was assumed and on what may be wrong."""
    facts = _colour_facts(picture) + [("warning", warning) for warning in picture.warnings]
    return [f"{label}: {fact}" for label, fact in facts]


def palette_of(picture: "Picture") -> str:
    name, reason = picture.palette_name, picture.palette_reason
    return f"{name.rpartition('/')[2]} ({reason})" if name else reason


def _colour_facts(picture: "Picture") -> list[tuple[str, str]]:
    facts = [("palette", palette_of(picture))] if picture.file.colours else []
    paired = {"masks in": picture.mask_name, "masks of": picture.mask_of}
    facts += [(label, name) for label, name in paired.items() if name]
    return facts + [("note", note) for note in picture.notes]


def _sizes(file: "BsvFile") -> str:
    sizes = Counter(image.shape for image in file.images).most_common()
    if len(sizes) > _MAX_SIZES_LISTED:
        height, width = (max(shape[axis] for shape, _ in sizes) for axis in (0, 1))
        return f"{len(file.images):,} in {len(sizes)} sizes, up to {width}x{height}"
    return ", ".join(f"{count:,} of {width}x{height}" for (height, width), count in sizes)
