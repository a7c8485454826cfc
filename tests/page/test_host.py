"""The page's host, with a script in the place of the page. tests/web has the real one."""

import json

import numpy as np
import pytest

import modey
from harness.hosts import keys
from harness.hosts.browser.files import PageFiles
from harness.hosts.browser.host import PageHost
from harness.hosts.browser.keys import CODES
from harness.hosts.browser.link import Link
from harness.hosts.browser.sound import PageSound
from harness.session.options import MachineOptions
from harness.session.session import Session


class Page:
    """`after_sleeps[n]` comes during the nth sleep, and `replies` one at each long wait."""

    def __init__(self, after_sleeps=None, replies=()):
        self.after_sleeps, self.replies = after_sleeps or {}, list(replies)
        self.told, self.sleeps, self.blocked_at = [], 0, []

    def post(self, message, data):
        self.told.append(json.loads(message) | {"data": data and bytes(data), "at": self.sleeps})

    def sleep(self, milliseconds):
        self.sleeps += 1
        return json.dumps(self.after_sleeps.get(self.sleeps, []))

    def receive(self):
        self.blocked_at.append(self.sleeps)
        return json.dumps(self.replies.pop(0))

    def of_kind(self, kind):
        return [message for message in self.told if message["kind"] == kind]


def run(page, program, frames=20):
    with Session(MachineOptions(frames=frames), PageHost(Link(page)), "Test") as session:
        session.run(program, hold=True)
    return session


def key(code, down, source="keyboard"):
    return {"kind": "key", "source": source, "code": code, "down": down}


def test_every_key_of_the_desktop_has_its_name_in_a_page():
    assert set(keys.SCAN_CODES.values()) <= set(CODES.values())
    names = ("KeyQ", "Digit0", "Semicolon", "F11", "Numpad0", "ArrowUp", "AltRight", "Pad2A")
    assert [CODES[name] for name in names] == [0x10, 0x0B, 0x27, 0x57, 0x52, 0xE048, 0xE038, 0x76]


def test_a_key_held_two_ways_is_one_press_and_a_blur_lets_it_go():
    heard = []
    page = Page(
        {
            2: [key("Pad1Left", True, "button"), key("Pad1Left", True, "stick"), key("Fn", True)],
            4: [key("Pad1Left", False, "stick"), key("KeyA", True)],
            6: [{"kind": "blur"}],
        }
    )

    def listen(pc):
        keyboard = modey.Keyboard(pc)
        while pc.next_frame():
            heard.extend(keyboard.events())

    session = run(page, listen)

    assert heard == [(0x64, True), (0x1E, True), (0x64, False), (0x1E, False)]
    assert session.frontend.take_focus_lost()


def test_keys_are_named_as_the_users_layout_has_them():
    page = Page({1: [{"kind": "layout", "labels": {"KeyQ": "a", "Minus": "ß", "Space": " "}}]})

    frontend = run(page, lambda pc: None).frontend

    assert [frontend.key_name(code) for code in (0x10, 0x0C, 0x39)] == ["A", "ß", "Space"]


def test_a_still_picture_is_sent_once():
    def fill(pc):
        modey.set_mode(pc, 0x13)
        pc.fill(0xA0000, 64000, 4)

    run(page := Page(), fill, frames=40)

    frames = page.of_kind("frame")
    data = frames[-1]["data"]
    assert (data[:64000], data[64000:][12:15]) == (bytes([4]) * 64000, bytes([170, 0, 0]))
    assert frames[-1]["indexed"]
    assert len(frames) < 15


def test_a_picture_of_more_than_one_palette_is_sent_in_colours():
    def redden_the_lower_part(pc):
        modey.set_mode(pc, 0x13)
        while True:
            for red, ticks in ((0, 9000), (63, 0)):
                pc.outb(0x3C8, 0)
                pc.outsb(0x3C9, bytes([red, 0, 0]))
                pc.idle(ticks)
            pc.wait(0x3DA, 8)

    run(page := Page(), redden_the_lower_part, frames=20)

    frame = page.of_kind("frame")[-1]
    assert (frame["indexed"], frame["data"][:3], frame["data"][-3:]) == (
        False,
        bytes(3),
        b"\xff\0\0",
    )


def test_no_sound_is_sent_until_it_can_be_heard_and_then_none_from_before():
    def beep(pc):
        for port, value in ((0x43, 0xB6), (0x42, 0xA9), (0x42, 0x04), (0x61, 3)):
            pc.outb(port, value)

    run(page := Page({15: [{"kind": "audible", "on": True}]}), beep)

    first = page.of_kind("sound")[0]
    assert (first["at"], first["drop"]) == (15, True)
    assert first["count"] < 0.06 * 44_100
    assert np.frombuffer(first["data"], np.float32).max() > 0.01


def test_a_hidden_tab_runs_a_few_frames_and_then_waits_to_be_shown():
    hidden, shown = ({"kind": "hidden", "on": on} for on in (True, False))
    page = Page({3: [hidden]}, replies=[[key("KeyA", False)], [shown]])

    assert run(page, lambda pc: None).frames == 20
    assert page.blocked_at == [7, 7]


def test_a_hidden_tab_can_be_stopped():
    page = Page({1: [{"kind": "hidden", "on": True}]}, replies=[[{"kind": "stop"}]])

    assert run(page, lambda pc: None).frames == 5


def test_the_queue_is_reckoned_by_the_clock_and_put_right_by_the_latest_report():
    now = [0.0]
    sound = PageSound(Link(Page()), lambda: now[0])
    sound.queue(np.ones(2000, np.float32))
    now[0] = 0.01
    assert sound.queued == 2000 - 441

    sound.queue(np.ones(500, np.float32))
    sound.report(1, 9999)
    assert sound.queued == 2059
    sound.report(2, 1800)
    now[0] = 0.02
    assert sound.queued == 1800 - 441


def test_files_give_the_pages_answers_and_keep_the_keys_that_came_meanwhile():
    answers = [{"value": "\xff\0a"}, {}, {"value": False}, {"error": "The quota is used up"}]
    replies = [[{"kind": "reply"} | answer] for answer in answers]
    link = Link(Page(replies=[[key("KeyA", True)], *replies]))
    files = PageFiles(link)

    assert files.read("a.txt", 3) == b"\xff\0a"
    assert files.read("b.txt", 3) is None
    with pytest.raises(FileNotFoundError):
        files.append("b.txt", b"more")
    with pytest.raises(OSError, match="quota"):
        files.write("b.txt", b"all")
    assert link.next_events() == [key("KeyA", True)]
