"""How soon a room's map appears in Chromium, and how long a frame takes while it is panned.

python -m benchmarks.map GAME.sql ASSETS ROOM
"""

import argparse
import shutil
import statistics

from playwright.sync_api import Page, sync_playwright

from benchmarks.server import workspace

VISITS = 7
_NOTE_WHEN_DRAWN = """new MutationObserver(() => {
  if (document.querySelector("canvas[aria-busy=false]")) window.drawnAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] })"""
_PAN = """async (canvas) => {
  const times = [];
  for (let i = 0; i < 240; i++) {
    const to = { clientX: 580 + 300 * Math.sin(i / 20), clientY: 480 + 250 * Math.sin(i / 25) };
    canvas.dispatchEvent(new PointerEvent("pointermove", to));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, i) => time - times[i]);
}"""


def _visit(page: Page, url: str) -> float:
    page.goto(url)
    page.wait_for_selector("canvas[aria-busy=false]")
    return float(page.evaluate("window.drawnAt"))


def _pan(page: Page) -> str:
    page.mouse.move(580, 480)
    page.mouse.down()
    frames = page.locator("canvas").evaluate(_PAN)
    page.mouse.up()
    median, slow = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
    zoom = page.inner_text(".map-zoom span")
    return f"Panning at {zoom}: median frame {median:.1f} ms, 95th percentile {slow:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("sql", "assets", "room"):
        parser.add_argument(name)
    options = parser.parse_args()
    with workspace() as home, sync_playwright() as playwright:
        home.run("pull", options.sql, "--assets", options.assets)
        with home.serve() as server:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.add_init_script(_NOTE_WHEN_DRAWN)
            page.goto(f"{server.url}rooms/room/?q={options.room}")
            page.fill("[name=username]", "admin")
            page.fill("[name=password]", server.password)
            page.keyboard.press("Enter")
            link = page.get_by_role("link", name=options.room, exact=True)
            url = link.evaluate("link => link.href")
            first, *later = (_visit(page, url) for _ in range(VISITS))
            print(f"Drawn after {first:.0f} ms; later visits {statistics.median(later):.0f} ms")
            print(_pan(page))
            for _ in range(5):
                page.locator("canvas").press("+")
            print(_pan(page))


if __name__ == "__main__":
    main()
