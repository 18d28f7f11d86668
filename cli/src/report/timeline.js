// Draws the report's timeline. Every text from a capture is set as text, and never as markup.

/**
 * The records of timeline.rs.
 * @typedef {{lane: number, from: number, to: number, fate: string, heading: string, sentence: string}} Press
 * @typedef {{seconds: number, lanes: string[], presses: Press[], spans: [number, number, number][]}} Timeline
 */

const LABEL_WIDTH = 130;
const LANE_HEIGHT = 28;
const AXIS_HEIGHT = 22;
const MARK_WIDTH = 5;
const SHORTEST_VIEW = 0.25;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {Press} press */
const isLoss = (press) => press.fate === "lost" || press.fate === "missed";

/** @type {Timeline[]} */
const timelines = JSON.parse(byId("data").textContent ?? "");
const svg = byId("timeline");
let timeline = timelines[0];
let start = 0;
let length = 0;
let chosen = -1;

const plotWidth = () => Math.max(svg.clientWidth - LABEL_WIDTH - 2 * MARK_WIDTH, 1);
/** @param {number} seconds */
const xOf = (seconds) =>
  LABEL_WIDTH + Math.min(Math.max((seconds - start) / length, 0), 1) * plotWidth();
/** @param {number} lane */
const yOf = (lane) => AXIS_HEIGHT + lane * LANE_HEIGHT;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function add(tag, attributes, text = "", parent = /** @type {Element} */ (svg)) {
  const element = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.textContent = text;
  return parent.appendChild(element);
}

function drawAxis() {
  const least = (length * 90) / plotWidth();
  const step =
    [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600].find((step) => step >= least) ??
    1800 * Math.ceil(least / 1800);
  const first = Math.ceil(start / step);
  for (let count = 0; count <= length / step && (first + count) * step <= start + length; count++) {
    const time = Math.round((first + count) * step * 100) / 100;
    const seconds = (time % 60).toFixed(step < 1 ? 2 : 0);
    add("path", {
      class: "grid",
      d: `M${xOf(time)} ${AXIS_HEIGHT - 6}V${yOf(timeline.lanes.length)}`,
    });
    if (xOf(time) < svg.clientWidth - 50) {
      add(
        "text",
        { x: xOf(time), y: 12 },
        `${Math.floor(time / 60)}:${time % 60 < 10 ? "0" : ""}${seconds}`,
      );
    }
  }
  timeline.lanes.forEach((name, lane) => {
    const letters = [...name];
    const label = letters.length > 17 ? `${letters.slice(0, 16).join("")}…` : name;
    add("title", {}, name, add("text", { x: 0, y: yOf(lane) + 18 }, label));
    add("path", { class: "grid", d: `M0 ${yOf(lane + 1)}H${svg.clientWidth}` });
  });
}

// Of the marks of one sort that begin on the same pixel, only the first is drawn. So the cost of a
// view follows its width, and not the hours that it covers.
function draw() {
  svg.replaceChildren();
  svg.setAttribute("height", String(yOf(timeline.lanes.length) + 1));
  drawAxis();
  const drawn = new Set();
  /** @type {(sort: string, from: number, to: number) => boolean} */
  const isShown = (sort, from, to) => {
    const key =
      to >= start &&
      from <= start + length &&
      `${sort} ${Math.round(xOf(from))} ${Math.round(xOf(to))}`;
    return key !== false && drawn.size < drawn.add(key).size;
  };
  for (const [lane, from, to] of timeline.spans) {
    if (isShown(`${lane}`, from, to)) {
      add("rect", {
        class: "span",
        x: xOf(from),
        y: yOf(lane) + 9,
        width: Math.max(xOf(to) - xOf(from), 0.5),
        height: 10,
      });
    }
  }
  // The losses go on top, and the chosen press on top of them.
  /** @type {(press: Press, index: number) => number} */
  const layerOf = (press, index) => (index === chosen ? 2 : Number(isLoss(press)));
  for (const layer of [0, 1, 2]) {
    timeline.presses.forEach((press, index) => {
      if (
        layerOf(press, index) === layer &&
        isShown(`${layer} ${press.lane}`, press.from, press.to)
      ) {
        const height = isLoss(press) ? 22 : 12;
        const mark = add("rect", {
          class: `press ${press.fate}${index === chosen ? " chosen" : ""}`,
          "data-press": index,
          x: xOf(press.from),
          y: yOf(press.lane) + (LANE_HEIGHT - height) / 2,
          width: Math.max(xOf(press.to) - xOf(press.from), MARK_WIDTH),
          height,
        });
        add("title", {}, press.heading, mark);
      }
    });
  }
}

/** @type {(from: number, seconds: number) => void} */
function show(from, seconds) {
  const whole = Math.max(timeline.seconds, SHORTEST_VIEW);
  length = Math.min(Math.max(seconds, SHORTEST_VIEW), whole);
  start = Math.min(Math.max(from, 0), whole - length);
  draw();
}

/** @type {(factor: number, around: number) => void} */
function zoom(factor, around) {
  const shrunk = Math.max(length * factor, SHORTEST_VIEW);
  show(around - ((around - start) * shrunk) / length, shrunk);
}

/** @param {number} index */
function choose(index) {
  const press = timeline.presses[index];
  chosen = index;
  byId("details").className = press?.fate ?? "";
  byId("heading").textContent = press?.heading ?? "Click a press to see what became of it.";
  byId("sentence").textContent = press?.sentence ?? "";
}

/** @param {1 | -1} way */
function goToLoss(way) {
  const losses = timeline.presses.flatMap((press, index) => (isLoss(press) ? [index] : []));
  const inOrder = way > 0 ? losses : losses.reverse();
  const index = inOrder.find((index) => (index - chosen) * way > 0) ?? inOrder[0];
  if (index !== undefined) {
    choose(index);
    const seconds = Math.min(length, 3);
    show(timeline.presses[index].from - seconds / 2, seconds);
  }
}

/**
 * Zooms on the chosen press if it is in view, and otherwise on the middle.
 * @param {number} factor
 */
function zoomByButton(factor) {
  const time = timeline.presses[chosen]?.from;
  const middle = time >= start && time <= start + length ? time : start + length / 2;
  const seconds = Math.max(length * factor, SHORTEST_VIEW);
  show(middle - seconds / 2, seconds);
}

/** @type {{x: number, start: number, hasMoved: boolean} | undefined} */
let drag;

svg.addEventListener("pointerdown", (event) => {
  drag = { x: event.clientX, start, hasMoved: false };
});
window.addEventListener("pointermove", (event) => {
  if (drag && event.buttons && (drag.hasMoved || Math.abs(event.clientX - drag.x) > 3)) {
    drag.hasMoved = true;
    show(drag.start - ((event.clientX - drag.x) * length) / plotWidth(), length);
  }
});
window.addEventListener("pointerup", () => {
  drag = undefined;
});
svg.addEventListener("click", (event) => {
  const index = /** @type {Element} */ (event.target).getAttribute("data-press");
  if (index !== null) {
    choose(Number(index));
    draw();
  }
});
svg.addEventListener(
  "wheel",
  (event) => {
    const x = event.clientX - svg.getBoundingClientRect().left - LABEL_WIDTH;
    if (x >= 0 && event.deltaY !== 0) {
      event.preventDefault();
      zoom(event.deltaY < 0 ? 0.8 : 1.25, start + (x * length) / plotWidth());
    }
  },
  { passive: false },
);
byId("previous").addEventListener("click", () => goToLoss(-1));
byId("next").addEventListener("click", () => goToLoss(1));
byId("zoom-in").addEventListener("click", () => zoomByButton(0.5));
byId("zoom-out").addEventListener("click", () => zoomByButton(2));
byId("whole").addEventListener("click", () => show(0, Infinity));
window.addEventListener("resize", draw);

const picker = /** @type {HTMLSelectElement} */ (byId("file"));
picker.selectedIndex = 0;
picker.addEventListener("change", () => {
  timeline = timelines[picker.selectedIndex];
  choose(-1);
  show(0, Infinity);
});
show(0, Infinity);
