"""What a screen keeps in the memory behind its pages: sprites, solids and canvases."""

from typing import Literal

from modey._blitter import Blitter, Surface
from modey._canvas import Canvas
from modey._inks import Inks
from modey._memory import Request, VideoMemory
from modey._picture import Picture


class OffScreen:
    def __init__(self, memory: VideoMemory, blitter: Blitter, inks: Inks) -> None:
        self._memory, self._blitter, self._inks = memory, blitter, inks
        self._canvases: dict[Canvas, Surface] = {}

    def store(self, picture: Picture, what: Literal["sprite", "solid"]) -> Picture:
        self._upload(picture, self._allocate(Request(picture.width, picture.height, what)))
        return picture

    def canvas(self, width: int, height: int) -> Canvas:
        surface = self._allocate(Request(width, height, "canvas"))
        canvas = Canvas(self._blitter, surface, width, height, self._inks)
        self._canvases[canvas] = surface
        canvas.clear()
        return canvas

    def free(self, item: Picture | Canvas) -> None:
        if isinstance(item, Picture) and item in self._blitter.stored:
            self._memory.free(self._blitter.forget(item))
        elif isinstance(item, Canvas) and item in self._canvases:
            self._memory.free(self._canvases.pop(item))
            item._size, item.clip = (0, 0), None  # noqa: SLF001 (only its screen may)
        else:
            raise ValueError("that is not in this screen's off-screen memory")

    def free_all(self) -> None:
        items: list[Picture | Canvas] = [*self._blitter.stored, *self._canvases]
        for item in items:
            self.free(item)

    def _allocate(self, request: Request) -> Surface:
        surface, moves = self._memory.allocate(request)
        if moves:
            for picture, home in self._blitter.stored.items():
                if moves[home] != home:
                    self._upload(picture, moves[home])
        return surface

    def _upload(self, picture: Picture, surface: Surface) -> None:
        Canvas(self._blitter, surface, *picture.size).draw(Picture(picture), 0, 0)
        self._blitter.keep(picture, surface)
