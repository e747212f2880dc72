// The mouse, touch and keyboard of a MapViewer.

const CLICK_SLACK_PX = 4;
export const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
export const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

/** Whether a press has travelled too far to be a click. */
export const isDrag = (start, now) => Math.hypot(now.x - start.x, now.y - start.y) > CLICK_SLACK_PX;

/** A pinch on a trackpad arrives as small steps with the control key. */
export const wheelZoom = ({ deltaY, ctrlKey }) => Math.exp(-deltaY / (ctrlKey ? 100 : 500));

const onScreen = (event) => ({ x: event.offsetX, y: event.offsetY });

function followPointer(viewer) {
  const { canvas, camera } = viewer;
  let press;

  canvas.addEventListener("pointerdown", (event) => {
    if (!viewer.map || event.button > 1) return;
    const start = onScreen(event);
    const point = camera.toMap(start);
    press = { start, point, moved: false, drag: event.button === 0 && viewer.grab(point) };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!viewer.map) return;
    const now = onScreen(event);
    if (press) press.moved ||= isDrag(press.start, now);
    if (press?.moved && press.drag) press.drag.move(camera.toMap(now));
    else if (press?.moved) camera.pin(viewer.map, press.point, now);
    canvas.classList.toggle("dragging", Boolean(press?.moved));
    viewer.pointAt(camera.toMap(now));
  });
  canvas.addEventListener("pointerup", (event) => {
    if (press?.moved && press.drag) press.drag.drop();
    else if (press && !press.moved && event.button === 0) viewer.pick(press.point);
    press = null;
  });
  canvas.addEventListener("lostpointercapture", () => {
    if (press?.drag) press.drag.cancel();
    press = null;
    canvas.classList.remove("dragging");
  });
  canvas.addEventListener("pointerleave", () => viewer.map && viewer.pointAt(null));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (viewer.map) viewer.zoomBy(wheelZoom(event), onScreen(event));
  }, { passive: false });
}

function step(viewer, [across, down], stride) {
  const { map, camera } = viewer;
  const from = viewer.cursor ?? map.cellAt(camera) ?? map.cell(0, 0);
  const to = map.cell(from.column + across * stride, from.row + down * stride) ?? from;
  viewer.reveal(to);
  viewer.pointAt(to);
}

export function addControls(viewer) {
  const commands = {
    "+": () => viewer.zoomBy(ZOOMS["+"]),
    "=": () => viewer.zoomBy(ZOOMS["="]),
    "-": () => viewer.zoomBy(ZOOMS["-"]),
    0: () => viewer.fit(),
    Enter: () => viewer.cursor && viewer.pick(viewer.cursor),
  };
  followPointer(viewer);
  viewer.canvas.addEventListener("keydown", (event) => {
    if (!viewer.map || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) step(viewer, STEPS[event.key], event.shiftKey ? 5 : 1);
    else if (event.key in commands) commands[event.key]();
    else return;
    event.preventDefault();
  });
  for (const button of viewer.element.querySelectorAll("[data-map-key]")) {
    button.addEventListener("click", () => viewer.map && commands[button.dataset.mapKey]());
  }
}
