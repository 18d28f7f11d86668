// Draws the report's timeline. Every text from a capture is set as text, and never as markup.
//
// Each lane is one canvas, and a crowded one is drawn as bars. So the elements and the drawing of a
// view follow its width, and not the hours that it covers.

/**
 * The records of timeline.rs, and what is made of them here.
 * @typedef {{name: string, marks: [number, number, number, number | null][]}} Listed
 * @typedef {{name: string, is_in_ticks: boolean, spans: Listed[], presses: Listed[]}} Group
 * @typedef {{start: number, end: number, groups: Group[], texts: [string, string][]}} Timeline
 * @typedef {{from: number, to: number, sort: string, text: string, stamp: number | null, name: string, group: Group}} Mark
 * @typedef {{canvas: HTMLCanvasElement, marks: Mark[], longest: number, group: Group}} Lane
 */

const HEIGHT = 26;
const BAR_WIDTH = 6;
const MARK_WIDTH = 4;
const LETTER_WIDTH = 7;
// In seconds: the shortest view, the view of one press, and how far from a typed time its loss may be.
const SHORTEST_VIEW = 0.25;
const CLOSE_VIEW = 3;
const NEAR = 30;
// From the foot of a bar to its top.
const PRESS_SORTS = ["used", "waiting", "missed", "unreached", "lost"];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {Mark} mark */
const isLoss = (mark) => PRESS_SORTS.indexOf(mark.sort) >= 2;
/** @param {Mark} mark */
const isPress = (mark) => PRESS_SORTS.includes(mark.sort);
/** @param {Mark[]} marks */
const sorted = (marks) => marks.sort((one, other) => one.from - other.from);

/** @type {Timeline[]} */
const timelines = JSON.parse(byId("data").textContent ?? "");
const axis = /** @type {HTMLCanvasElement} */ (byId("axis"));
const picker = /** @type {HTMLSelectElement} */ (byId("file"));
let timeline = timelines[0];
/** @type {Lane[]} */
let lanes = [];
/** @type {Mark[]} The presses and the notes, in order. */
let stops = [];
/** @type {Mark | undefined} */
let chosen;
let [start, length, width, isDrawn] = [0, 1, 1, true];

/** @param {number} seconds */
const xOf = (seconds) => ((seconds - start) / length) * (width - MARK_WIDTH);
/** @param {number} x */
const timeAt = (x) => start + (x * length) / (width - MARK_WIDTH);

/** @type {(seconds: number, decimals: number) => string} */
function minutes(seconds, decimals) {
  const units = Math.floor(seconds * 10 ** decimals + 1e-3) / 10 ** decimals;
  const rest = (units % 60).toFixed(decimals);
  return `${Math.floor(units / 60)}:${units % 60 < 10 ? "0" : ""}${rest}`;
}

/**
 * How many of the sorted marks begin before a time.
 * @type {(marks: Mark[], time: number) => number}
 */
function countBefore(marks, time) {
  let [low, high] = [0, marks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = marks[middle].from < time ? [middle + 1, high] : [low, middle];
  }
  return low;
}

/** @type {(lane: Lane, from: number, to: number) => Mark[]} */
const between = ({ marks, longest }, from, to) =>
  marks
    .slice(countBefore(marks, from - longest), countBefore(marks, to + 1e-6))
    .filter((mark) => mark.to >= from);
/** @param {Mark[]} marks */
const isCrowded = (marks) => marks.length > width / BAR_WIDTH;

/** @param {HTMLCanvasElement} canvas */
function clear(canvas) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const size = [width, HEIGHT].map((pixels) => Math.round(pixels * devicePixelRatio));
  if (canvas.width !== size[0] || canvas.height !== size[1]) {
    [canvas.width, canvas.height] = size;
  }
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, HEIGHT);
  pen.font = "12px system-ui, sans-serif";
  return pen;
}

/** @typedef {(pen: CanvasRenderingContext2D, marks: Mark[], colours: Record<string, string>) => void} Painter */

/** @type {Painter} A bar of presses is as high as their count, and one of spans as their share of the time. */
function drawBars(pen, marks, colours) {
  const sorts = isPress(marks[0]) ? PRESS_SORTS : [marks[0].sort];
  const bars = Array.from({ length: Math.ceil(width / BAR_WIDTH) }, () => sorts.map(() => 0));
  const isCounted = isPress(marks[0]) || marks[0].sort === "note";
  for (const mark of marks) {
    const [from, to] = [mark.from, mark.to].map((time) => Math.max(xOf(time), 0) / BAR_WIDTH);
    for (let bar = Math.floor(from); bar <= (isCounted ? from : to) && bar < bars.length; bar++) {
      const share = isCounted ? 1 : Math.min(to, bar + 1) - Math.max(from, bar);
      bars[bar][sorts.indexOf(mark.sort)] += share;
    }
  }
  const most = Math.max(1, ...bars.map((bar) => bar.reduce((sum, count) => sum + count)));
  bars.forEach((bar, index) => {
    let top = HEIGHT;
    bar.forEach((count, sort) => {
      const height = count && Math.max((count / most) * (HEIGHT - 4), 1);
      top -= height;
      pen.fillStyle = colours[sorts[sort]] || colours.span;
      pen.fillRect(index * BAR_WIDTH, top, BAR_WIDTH - 1, height);
    });
  });
}

/** @type {Painter} */
function drawMarks(pen, marks, colours) {
  for (const mark of [...marks.filter((it) => !isLoss(it)), ...marks.filter(isLoss)]) {
    const [x, end] = [mark.from, mark.to].map((time) => Math.min(Math.max(xOf(time), -9), width));
    const isNamed = mark.sort === "move" || mark.sort === "note";
    const height = isLoss(mark) || isNamed ? 20 : 10;
    const least = isPress(mark) || mark.sort === "note" ? MARK_WIDTH : 1;
    pen.fillStyle = colours[mark.sort] || colours.span;
    pen.fillRect(x, (HEIGHT - height) / 2, Math.max(end - x - 1, least), height);
    if (isNamed) {
      const next = marks[marks.indexOf(mark) + 1];
      const limit = mark.sort === "move" ? end : next ? xOf(next.from) : width;
      const left = Math.max(x, 0) + 6;
      const room = Math.floor((limit - left) / LETTER_WIDTH);
      // Moves differ most in the ends of their names.
      const part =
        mark.sort === "move" ? `…${mark.text.slice(1 - room)}` : `${mark.text.slice(0, room - 1)}…`;
      pen.fillStyle = colours.ink;
      pen.fillText(
        mark.text.length <= room ? mark.text : room > 3 ? part : "",
        left,
        17,
        limit - left,
      );
    }
  }
}

function draw() {
  isDrawn = true;
  const style = getComputedStyle(document.documentElement);
  const names = ["ink", "quiet", "span", "move", ...PRESS_SORTS];
  const colours = Object.fromEntries(names.map((it) => [it, style.getPropertyValue(`--${it}`)]));
  const least = (length * 70) / width;
  const steps = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1200];
  const step = steps.find((it) => it >= least) ?? 1800 * Math.ceil(least / 1800);
  const pen = clear(axis);
  pen.fillStyle = colours.quiet;
  for (let count = 0; count <= length / step; count++) {
    const time = (Math.ceil(start / step) + count) * step;
    pen.fillRect(xOf(time), 10, 1, HEIGHT);
    pen.fillText(xOf(time) < width - 50 ? minutes(time, step < 1 ? 2 : 0) : "", xOf(time) + 4, 20);
  }
  for (const lane of lanes) {
    const [pen, marks] = [clear(lane.canvas), between(lane, start, start + length)];
    (isCrowded(marks) ? drawBars : drawMarks)(pen, marks, colours);
    if (chosen) {
      const [x, end] = [xOf(chosen.from), xOf(chosen.to)];
      pen.fillStyle = pen.strokeStyle = colours.ink;
      pen.fillRect(x - 1, 0, 1, HEIGHT);
      if (marks.includes(chosen)) {
        pen.lineWidth = 2;
        pen.strokeRect(x, 2, Math.max(end - x, MARK_WIDTH), HEIGHT - 4);
      }
    }
  }
}

/** @type {(from: number, seconds: number) => void} */
function show(from, seconds) {
  const whole = Math.max(timeline.end - timeline.start, SHORTEST_VIEW);
  length = Math.min(Math.max(seconds, SHORTEST_VIEW), whole);
  start = Math.min(Math.max(from, timeline.start), timeline.start + whole - length);
  byId("lanes").dataset.view = `${start} ${length}`;
  if (isDrawn) {
    isDrawn = false;
    requestAnimationFrame(draw);
  }
}

/** @param {Mark | undefined} mark */
const isInView = (mark) => mark !== undefined && mark.to >= start && mark.from <= start + length;

/** @type {(factor: number, around?: number) => void} */
function zoom(factor, around = chosen && isInView(chosen) ? chosen.from : start + length / 2) {
  const seconds = Math.max(length * factor, SHORTEST_VIEW);
  show(around - ((around - start) * seconds) / length, seconds);
}

/** @type {(heading: string, sentence: string, context?: string, mark?: Mark) => void} */
function say(heading, sentence, context = "", mark = undefined) {
  chosen = mark;
  byId("details").className = mark?.sort ?? "";
  for (const [id, text] of Object.entries({ heading, sentence, context })) {
    byId(id).textContent = text;
  }
  show(start, length);
}

/** @param {Mark} mark */
function choose(mark) {
  const { from, stamp, group } = mark;
  const clock = stamp === null ? [] : [group.is_in_ticks ? `tick ${stamp}` : `time ${stamp} ms`];
  const owner = timeline.groups.length > 1 && stamp !== null ? [group.name] : [];
  const name = mark.sort === "unreached" ? `${mark.name} reached no object` : mark.name;
  const held = lanes
    .filter((lane) => lane.group === group && isPress(mark))
    .flatMap((lane) => between(lane, from, from))
    .filter((it) => (it.sort === "move" || it.sort === "span") && it.to > from)
    .map((it) => it.text);
  const heading = [minutes(from, 1), ...clock, ...owner, name].join(", ");
  const notes = lanes.find((lane) => lane.marks[0].sort === "note" && isPress(mark))?.marks ?? [];
  const note = notes[countBefore(notes, from + 1e-6) - 1];
  const context = [
    held.length && `At the press: ${held.join(", ")}.`,
    note && `Last note: ${note.text}`,
  ];
  say(heading, mark.text, context.filter(Boolean).join(" "), mark);
}

/** @type {(time: number, seconds?: number) => void} */
const centre = (time, seconds = Math.min(length, CLOSE_VIEW)) => show(time - seconds / 2, seconds);

/**
 * Goes on from the chosen mark if that is in view, and otherwise from the edge of the view.
 * @type {(way: 1 | -1, isWanted: (mark: Mark) => boolean) => void}
 */
function goTo(way, isWanted) {
  const own = chosen && isInView(chosen) ? stops.indexOf(chosen) : -1;
  const edge = way > 0 ? countBefore(stops, start) - 1 : countBefore(stops, start + length + 1e-6);
  for (let count = 1; count <= stops.length; count++) {
    const mark = stops[((own < 0 ? edge : own) + way * count + stops.length) % stops.length];
    if (isWanted(mark)) {
      choose(mark);
      centre(mark.from);
      return;
    }
  }
}

/** @type {(marks: Mark[], time: number) => Mark | undefined} */
function nearest(marks, time) {
  /** @param {Mark} mark */
  const distance = (mark) => Math.max(mark.from - time, time - mark.to, 0);
  return marks.reduce((best, it) => (distance(it) < distance(best) ? it : best), marks[0]);
}

/** @param {string} text Such as 41:30, 1:02:03.5 or 90s. */
function goToTime(text) {
  const parts = text.trim().replace(",", ".").replace(/\s*s$/i, "").split(":");
  const time = parts.reduce((sum, part) => sum * 60 + (/^\s*\d/.test(part) ? +part : NaN), 0);
  const range = `This capture runs from ${minutes(timeline.start, 0)} to ${minutes(timeline.end, 0)}.`;
  if (!(time >= timeline.start - NEAR && time <= timeline.end + NEAR)) {
    say("Type a time such as 41:30, or a number of seconds.", range);
    return;
  }
  const near = stops.slice(countBefore(stops, time - NEAR), countBefore(stops, time + NEAR));
  const loss = nearest(near.filter(isLoss), time);
  if (loss) {
    choose(loss);
  } else {
    say(`No press was lost within ${NEAR} seconds of ${minutes(time, 0)}.`, "");
  }
  centre(loss?.from ?? time, CLOSE_VIEW);
}

/** @type {(parent: Element, tag: string, text?: string) => HTMLElement} */
function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function open() {
  timeline = timelines[picker.selectedIndex];
  [lanes, stops] = [[], []];
  byId("lanes").replaceChildren();
  for (const group of timeline.groups) {
    /** @type {(lane: Listed) => [string, Mark[]]} */
    const read = ({ name, marks }) => [
      name,
      marks.map(([from, to, index, stamp]) => {
        const [sort, text] = timeline.texts[index];
        return { from, to, sort, text, stamp, name, group };
      }),
    ];
    const [spans, presses] = [group.spans.map(read), group.presses.map(read)];
    const all = presses.flatMap((lane) => lane[1]);
    stops = stops.concat(
      all,
      spans.flatMap((lane) => lane[1]).filter((it) => it.sort === "note"),
    );
    if (presses.length > 1) {
      presses.unshift(["all presses", all]);
    }
    add(byId("lanes"), "h3", group.name);
    for (const [name, marks] of [...spans, ...presses]) {
      const row = add(byId("lanes"), "div");
      row.className = "lane";
      // A long name breaks after its dots.
      const label = add(row, "span");
      for (const part of name.split(/(?<=[._])/)) {
        label.append(part, document.createElement("wbr"));
      }
      const canvas = /** @type {HTMLCanvasElement} */ (add(row, "canvas"));
      const longest = marks.reduce((most, mark) => Math.max(most, mark.to - mark.from), 0);
      lanes.push({ canvas, marks: sorted(marks), longest, group });
    }
  }
  byId("note").hidden = !sorted(stops).some((mark) => mark.sort === "note");
  say("Type a time, or choose a press.", "What became of it is shown here.");
  show(0, Infinity);
}

/** @type {Map<number, number>} Where each finger or the mouse is, while it is down. */
const pointers = new Map();
let dragged = 0;

byId("lanes").addEventListener("pointerdown", (event) => {
  if (event.target instanceof HTMLCanvasElement) {
    event.target.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event.offsetX);
    dragged = 0;
  }
});
byId("lanes").addEventListener("pointermove", ({ pointerId, offsetX: x }) => {
  const before = pointers.get(pointerId);
  const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
  if (before !== undefined) {
    pointers.set(pointerId, x);
    dragged += Math.abs(x - before);
    if (other === undefined) {
      show(timeAt(before - x), length);
    } else {
      zoom((Math.abs(before - other) + 9) / (Math.abs(x - other) + 9), timeAt(other));
    }
  }
});
for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  byId("lanes").addEventListener(type, (event) => pointers.delete(event.pointerId));
}
byId("lanes").addEventListener("click", ({ target, offsetX: x }) => {
  const lane = lanes.find((it) => it.canvas === target);
  if (lane && dragged < 5) {
    const near = between(lane, timeAt(x - 12), timeAt(x + 12));
    const isFar = isCrowded(between(lane, start, start + length));
    const mark = nearest(isFar && near.some(isLoss) ? near.filter(isLoss) : near, timeAt(x));
    if (mark) {
      choose(mark);
      isFar && centre(mark.from);
    }
  }
});
byId("lanes").addEventListener(
  "wheel",
  (event) => {
    // Some browsers count in lines.
    const [dx, dy] = [event.deltaX, event.deltaY].map((it) => it * (event.deltaMode ? 30 : 1));
    const zooms = event.ctrlKey || event.metaKey;
    if (event.target instanceof HTMLCanvasElement && (zooms || Math.abs(dx) > Math.abs(dy))) {
      event.preventDefault();
      if (zooms) {
        zoom(Math.exp(Math.min(Math.max(dy, -40), 40) / 100), timeAt(event.offsetX));
      } else {
        show(timeAt(dx), length);
      }
    }
  },
  { passive: false },
);

/** @type {[string, string[], () => void][]} Each command's button, and its keys. */
const commands = [
  ["previous", ["p"], () => goTo(-1, isLoss)],
  ["next", ["n"], () => goTo(1, isLoss)],
  ["note", [], () => goTo(1, (mark) => mark.sort === "note")],
  ["zoom-in", ["+", "="], () => zoom(0.5)],
  ["zoom-out", ["-"], () => zoom(2)],
  ["whole", ["home"], () => show(0, Infinity)],
  ["", [","], () => goTo(-1, isPress)],
  ["", ["."], () => goTo(1, isPress)],
  ["", ["arrowleft"], () => show(start - length / 5, length)],
  ["", ["arrowright"], () => show(start + length / 5, length)],
];
for (const [id, , run] of commands) {
  document.getElementById(id)?.addEventListener("click", run);
}
byId("timeline").addEventListener("keydown", (event) => {
  const isTyped = event.target === byId("time") || event.target === picker;
  const command = commands.find((it) => it[1].includes(event.key.toLowerCase()));
  if (command && !isTyped && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    command[2]();
  }
});
byId("controls").addEventListener("submit", (event) => {
  event.preventDefault();
  goToTime(/** @type {HTMLInputElement} */ (byId("time")).value);
});
new ResizeObserver(([{ contentRect }]) => {
  width = Math.max(contentRect.width, 2 * MARK_WIDTH);
  draw();
}).observe(axis);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
picker.addEventListener("change", open);
// A browser may put the picker back as it was, and tell nobody.
addEventListener("pageshow", () => timeline === timelines[picker.selectedIndex] || open());
open();
