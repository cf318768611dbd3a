"""Exported by hapscope. Run it with pytest or by itself; HDC_SERVER_HOST and HDC_SERVER_PORT name a remote server."""

import os
import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any

from hmdriver2.driver import Driver  # type: ignore[import-not-found, import-untyped, unused-ignore]
from hmdriver2.proto import DisplayRotation  # type: ignore[import-not-found, import-untyped, unused-ignore]

BUNDLE = "__BUNDLE__"
SECRETS: list[str] = ["__SECRETS__"]
TIMEOUT_MS = 11_000

Target = dict[str, Any]
Node = dict[str, Any]
Box = tuple[int, ...]
OVERLAYS = {"Dialog", "AlertDialog", "ActionSheet", "SheetWrapper", "MenuWrapper", "ModalPage"}


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in node.get("children", []):
        yield from walk(child)


def box(node: Node) -> Box:
    return tuple(map(int, re.findall(r"-?\d+", node["attributes"].get("bounds") or "0 0 0 0")))


def words(node: Node) -> list[str]:
    texts = (str(node["attributes"].get(key) or "").strip() for key in ("text", "hint", "description"))
    return [text for text in texts if text]


def folded(text: str) -> str:
    """A text without kinds of space and widths of punctuation."""
    narrow = re.sub(r"[\uff01-\uff5e\uffe0-\uffe6…]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    typed = re.sub(r"[\xad\u200b-\u200f\ufe0f\ufeff]", "", narrow).translate(str.maketrans("。“”‘’", ".\"\"''"))
    return re.sub(r"(?<![0-9A-Za-z]) | (?![0-9A-Za-z])", "", " ".join(typed.split()))


def says(text: str, target: Target) -> bool:
    wanted, part = str(target.get("text", text)).strip(), str(target.get("contains", ""))
    is_cut = len(wanted) > 60 and wanted.endswith("…") and text.startswith(wanted[:-1])
    has_part = part in text or (part == part.strip() and folded(part) in folded(text))
    is_match = re.fullmatch(target.get("matches", ".*"), text, re.DOTALL) is not None
    return (folded(text) == folded(wanted) or is_cut) and has_part and is_match


def fits(node: Node, target: Target) -> bool:
    given, (left, top, right, bottom) = node["attributes"], box(node)
    if left >= right or top >= bottom:
        return False
    if any(key in target and given.get(key) != target[key] for key in ("id", "type")):
        return False
    states = ("enabled", "checked", "selected", "focused")
    if any(key in target and str(given.get(key)).lower() != str(target[key]).lower() for key in states):
        return False
    is_specific = "id" in target or "type" in target
    if not any(key in target for key in ("text", "contains", "matches")):
        return is_specific or str(given.get("clickable")).lower() == "true" or not node.get("children")
    label = [text for inner in walk(node) for text in words(inner)][:1] if is_specific else []
    return any(says(text, target) for text in words(node) + label)


def distance(side: str, it: Box, anchor: Box) -> int | None:
    across = max(it[0] - anchor[2], anchor[0] - it[2], 0)
    down = max(it[1] - anchor[3], anchor[1] - it[3], 0)
    x, y = (it[0] + it[2]) // 2, (it[1] + it[3]) // 2
    is_there = {"rightOf": x >= anchor[2], "leftOf": x < anchor[0], "below": y >= anchor[3], "above": y < anchor[1]}
    if not is_there[side]:
        return None
    return across + 100 * down if side.endswith("Of") else down + 3 * across


def is_in_another_item(root: Node, node: Node, anchor: Node) -> bool:
    """A row that has lost its button must not be given the next row's."""
    items = [item for item in walk(root) if item["attributes"].get("type") == "ListItem"]
    ours, theirs = ([id(item) for item in items if any(it is inner for inner in walk(item))] for it in (node, anchor))
    is_apart = box(node)[1] > box(anchor)[3] or box(anchor)[1] > box(node)[3]
    return bool(ours and theirs) and ours[-1] != theirs[-1] and is_apart


def find(root: Node, target: Target) -> Node | None:
    parent = find(root, target["childOf"]) if "childOf" in target else root
    found = [node for node in walk(parent) if node is not parent and fits(node, target)] if parent else []
    for side in ("rightOf", "leftOf", "below", "above"):
        if side in target:
            anchor = find(root, target[side])
            if anchor and side.endswith("Of"):
                found = [node for node in found if not is_in_another_item(root, node, anchor)]
            placed = [(distance(side, box(node), box(anchor)), node) for node in found] if anchor else []
            placed.sort(key=lambda pair: pair[0] or 0)
            found = [node for apart, node in placed if apart is not None]
    index: int = target.get("index", 0)
    return found[index] if index < len(found) else None


class App:
    def __init__(self) -> None:
        self.driver = Driver()

    def find(self, target: Target) -> Node | None:
        root = self.driver.dump_hierarchy()
        overlays = [node for node in walk(root) if node["attributes"].get("type") in OVERLAYS]
        toasts = [node for node in walk(root) if node["attributes"].get("type") == "Toast"]
        return find({"attributes": {}, "children": overlays[-1:] + toasts} if overlays else root, target)

    def shows(self, visible: Target | None, not_visible: Target | None) -> bool:
        return (not visible or bool(self.find(visible))) and not (not_visible and self.find(not_visible))

    def until(self, holds: Callable[[], object], target: Target, timeout_ms: int = TIMEOUT_MS) -> bool:
        deadline = time.monotonic() + (1000 if target.get("optional") else timeout_ms) / 1000
        while not holds():
            if time.monotonic() > deadline:
                assert target.get("optional"), f"waited in vain for {target}"
                return False
            time.sleep(0.3)
        return True

    def point(self, target: Target) -> tuple[int, int] | None:
        area: Box = (0, 0, *self.driver.display_size)
        if set(target) - {"point", "optional"}:
            node = self.find(target) or (self.until(lambda: self.find(target), target) and self.find(target))
            if not node:
                return None
            area = box(node)
        across, down = target.get("point", (0.5, 0.5))
        # hmdriver2 takes a number under 1 for a share of the screen.
        return max(1, int(area[0] + (area[2] - area[0]) * across)), max(1, int(area[1] + (area[3] - area[1]) * down))

    def launch_app(self, clear_state: bool) -> None:
        self.stop_app()
        if clear_state:
            self.driver.clear_app(BUNDLE)
        self.resume_app()

    def resume_app(self) -> None:
        self.driver.start_app(BUNDLE)

    def stop_app(self) -> None:
        self.driver.stop_app(BUNDLE)

    def tap_on(self, target: Target) -> None:
        if point := self.point(target):
            self.driver.click(*point)

    def double_tap_on(self, target: Target) -> None:
        if point := self.point(target):
            self.driver.double_click(*point)

    def long_press_on(self, target: Target) -> None:
        if point := self.point(target):
            self.driver.long_click(*point)

    def input_text(self, target: Target, text: str) -> None:
        for name in SECRETS:
            text = text.replace("${" + name + "}", os.environ[name])
        if point := self.point(target):
            self.driver.click(*point)
            # Select all and delete it; then type.
            self.driver.shell("uitest uiInput keyEvent 2072 2017")
            self.driver.press_key(2055)
            if text:
                self.driver.input_text(text)

    def swipe(self, start: Target, end: Target, speed: int = 1000) -> None:
        if (first := self.point(start)) and (last := self.point(end)):
            self.driver.swipe(*first, *last, speed=speed)

    def fling(self, start: Target, end: Target) -> None:
        self.swipe(start, end, 6000)

    def scroll_until_visible(self, target: Target, direction: str) -> None:
        ends = {"down": (0.5, 0.7, 0.5, 0.3), "up": (0.5, 0.3, 0.5, 0.7), "right": (0.8, 0.5, 0.2, 0.5)}
        for _ in range(40):
            if self.find(target):
                return
            self.driver.swipe(*ends.get(direction, (0.2, 0.5, 0.8, 0.5)), speed=1000)
        self.assert_visible(target)

    def press_key(self, codes: list[int]) -> None:
        self.driver.shell("uitest uiInput keyEvent " + " ".join(map(str, codes)))

    def back(self) -> None:
        self.driver.go_back()

    def home(self) -> None:
        self.driver.go_home()

    def hide_keyboard(self) -> None:
        bundles = (str(node["attributes"].get("bundleName")) for node in walk(self.driver.dump_hierarchy()))
        if any("inputmethod" in bundle or "keyboard" in bundle for bundle in bundles):
            self.back()

    def wait(self, ms: int) -> None:
        time.sleep(ms / 1000)

    def extended_wait_until(self, visible: Target | None, not_visible: Target | None, timeout_ms: int) -> None:
        self.until(lambda: self.shows(visible, not_visible), visible or not_visible or {}, timeout_ms)

    def set_orientation(self, quarter_turns: int) -> None:
        self.driver.set_display_rotation(DisplayRotation.from_value(quarter_turns))

    def assert_visible(self, target: Target) -> None:
        self.until(lambda: self.find(target), target)

    def assert_not_visible(self, target: Target) -> None:
        self.until(lambda: not self.find(target), target)


def test___NAME__() -> None:
    app = App()
    app.wait(0)  # __STEPS__


if __name__ == "__main__":
    test___NAME__()
