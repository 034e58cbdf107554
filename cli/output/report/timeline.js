// Draws a run: its waveform, spectrogram, voices and cues. The report and the studio both use it, and
// report_data.cpp writes what it reads. Names from a bank reach the page only as text.

/**
 * @typedef {{t: number, op: number, voice: number, loop: boolean, gain: number, speed: number, source: string,
 *   kind: string, surface: string, by: string, why: string, clip: string}} Cue
 * @typedef {{samples: Float32Array, channels: number, rate: number}} Samples
 * @typedef {{seconds: number, cues: Cue[], advice: Record<string, string>, voices: number[], column_seconds: number,
 *   rows?: number, levels?: string}} Run
 */

export const [PLAY, STOP, DROP] = [0, 2, 4];
const WIDTH = 1600;
const MOST_LANES = 40;
const LANE_HEIGHT = 20;
const VOICES_HEIGHT = 36;
const SHORTEST_DRAG = 0.005; // as a share of the timeline's width
const KIND_COLOURS = [
  "#2f81f7",
  "#3fb950",
  "#d29922",
  "#a371f7",
  "#f0883e",
  "#1fb6c1",
  "#db61a2",
  "#8b949e",
  "#9bc53d",
  "#b5764b",
  "#6c6cf0",
  "#0f8a6b",
  "#e0c341",
  "#79c0ff",
  "#c04ad1",
];
const DROP_COLOUR = "#e5534b";

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {string} className
 */
function append(parent, tag, className = "", text = "") {
  return Object.assign(parent.appendChild(document.createElement(tag)), { className, textContent: text });
}

/** @param {Cue[]} cues @param {(cue: Cue) => string} keyOf */
function grouped(cues, keyOf) {
  /** @type {Map<string, Cue[]>} */
  const groups = new Map();
  for (const cue of cues) {
    const key = keyOf(cue);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(cue);
  }
  return [...groups];
}

export class Timeline {
  /**
   * `onPick` gets the stretch that was dragged over, or the same time twice for a click.
   * @param {Element} parent @param {(from: number, to: number) => void} onPick
   */
  constructor(parent, onPick) {
    this.element = append(parent, "div", "timeline");
    this.legend = append(this.element, "div", "legend");
    const frame = append(this.element, "div", "lanes");
    this.lanes = append(frame, "div");
    this.marks = append(frame, "div", "marks");
    this.stretch = append(this.marks, "div", "stretch");
    this.playhead = append(this.marks, "div", "playhead");
    this.axis = append(this.element, "div", "axis");
    this.from = 0;
    this.to = 1;
    /** @type {number | undefined} The time at which the drag that is going on began. */
    this.dragStart = undefined;
    /** @type {string[]} Each kind keeps its colour for as long as the timeline lasts. */
    this.kinds = [];
    this.markStretch(0, 0);
    this.movePlayhead(-1);

    frame.addEventListener("pointerdown", (event) => {
      this.dragStart = this.timeAt(event);
      frame.setPointerCapture(event.pointerId);
    });
    frame.addEventListener("pointermove", (event) => {
      if (this.dragStart !== undefined) this.markStretch(this.dragStart, this.timeAt(event));
    });
    frame.addEventListener("pointerup", (event) => {
      if (this.dragStart === undefined) return;
      const [from, to] = [this.dragStart, this.timeAt(event)].sort((a, b) => a - b);
      this.dragStart = undefined;
      this.markStretch(0, 0);
      onPick(from, to - from > SHORTEST_DRAG * (this.to - this.from) ? to : from);
    });
  }

  /** @param {MouseEvent} event */
  timeAt(event) {
    const box = this.marks.getBoundingClientRect();
    return this.from + Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1) * (this.to - this.from);
  }

  /** @param {number} time */
  shareOf(time) {
    return (time - this.from) / (this.to - this.from);
  }

  /**
   * Removes all lanes, and sets the seconds that the next will span.
   * @param {number} from @param {number} to
   */
  clear(from, to) {
    this.from = from;
    this.to = Math.max(to, from + 0.001);
    for (const part of [this.legend, this.lanes, this.axis]) part.replaceChildren();
    for (let tick = 0; tick <= 5; tick++)
      append(this.axis, "span", "", `${(from + ((to - from) * tick) / 5).toFixed(to - from < 3 ? 2 : 1)} s`);
  }

  /** @param {number} time */
  movePlayhead(time) {
    this.playhead.style.left = `${100 * this.shareOf(time)}%`;
  }

  /** @param {number} from @param {number} to */
  markStretch(from, to) {
    this.stretch.hidden = from === to;
    this.stretch.style.left = `${100 * this.shareOf(Math.min(from, to))}%`;
    this.stretch.style.width = `${100 * Math.abs(this.shareOf(to) - this.shareOf(from))}%`;
  }

  /** @param {string} label @param {number} height */
  addLane(label, height) {
    const lane = append(this.lanes, "div", "lane");
    append(lane, "span", "", label).title = label;
    const canvas = Object.assign(append(lane, "canvas"), { width: WIDTH, height });
    canvas.style.height = `${height}px`;
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", label);
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * It is scaled to its peak, which its label gives.
   * @param {Samples} audio @param {number} height
   */
  addWaveform({ samples, channels, rate }, height) {
    const indexAt = (/** @type {number} */ x) =>
      Math.min(Math.floor((this.from + ((this.to - this.from) * x) / WIDTH) * rate) * channels, samples.length);
    const peaks = new Float32Array(WIDTH).map((_, x) => {
      let peak = 0;
      for (let index = indexAt(x), end = indexAt(x + 1); index < end; index++)
        peak = Math.max(peak, Math.abs(samples[index]));
      return peak;
    });
    const most = Math.max(...peaks);
    const lane = this.addLane(most > 0 ? `peak ${(20 * Math.log10(most)).toFixed(1)} dB` : "silence", height);
    lane.fillStyle = KIND_COLOURS[0];
    peaks.forEach((peak, x) => {
      const size = Math.max((peak / (most || 1)) * (height - 4), 1);
      lane.fillRect(x, (height - size) / 2, 1, size);
    });
    return lane;
  }

  /** @param {Run} run @param {number} height */
  addSpectrogram({ voices, rows = 0, levels = "", column_seconds }, height) {
    const lane = this.addLane("50 Hz to 20 kHz", height);
    if (voices.length === 0) return;
    const picture = Object.assign(document.createElement("canvas"), { width: voices.length, height: rows });
    const image = new ImageData(picture.width, picture.height);
    const palette = Array.from({ length: 256 }, (_, level) =>
      Uint8ClampedArray.of(1.7 * level, (level * level) / 255, 30 + 90 * Math.sin(level / 70) ** 2, 255),
    );
    bytesOf(levels).forEach((level, index) => {
      image.data.set(palette[level], 4 * ((rows - 1 - (index % rows)) * picture.width + Math.floor(index / rows)));
    });
    picture.getContext("2d")?.putImageData(image, 0, 0);
    const left = WIDTH * this.shareOf(0);
    lane.drawImage(picture, left, 0, WIDTH * this.shareOf(voices.length * column_seconds) - left, height);
  }

  /** @param {Run} run */
  addVoices({ voices, column_seconds }) {
    const first = Math.floor(this.from / column_seconds);
    const shown = voices.slice(first, Math.ceil(this.to / column_seconds));
    const most = shown.reduce((a, b) => Math.max(a, b), 0);
    const lane = this.addLane(`voices in use, at most ${most}`, VOICES_HEIGHT);
    const width = (WIDTH * column_seconds) / (this.to - this.from) + 1;
    lane.fillStyle = "#8b949e";
    shown.forEach((count, column) => {
      const left = WIDTH * this.shareOf((first + column) * column_seconds);
      lane.fillRect(left, VOICES_HEIGHT, width, ((2 - VOICES_HEIGHT) * count) / (most || 1));
    });
  }

  /**
   * Adds a lane for each source and surface, and one for what was dropped.
   * @param {Run} run
   */
  addCues(run) {
    const stops = new Map(run.cues.filter((cue) => cue.op === STOP).map((cue) => [cue.voice, cue.t]));
    const endOf = (/** @type {Cue} */ cue) =>
      cue.loop && cue.op === PLAY ? (stops.get(cue.voice) ?? run.seconds) : cue.t;
    const shown = run.cues.filter((cue) => cue.t <= this.to && endOf(cue) >= this.from);
    const plays = shown.filter((cue) => cue.op === PLAY);
    const drops = shown.filter((cue) => cue.op === DROP);
    let lanes = grouped(plays, (cue) => `${cue.source} · ${cue.surface}`);
    if (lanes.length > MOST_LANES) lanes = grouped(plays, (cue) => `${cue.source.split(" ")[0]}s · ${cue.surface}`);
    lanes.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
    if (drops.length > 0) lanes.push(["not played", drops]);

    for (const [kind] of grouped(plays, (cue) => cue.kind)) {
      if (!this.kinds.includes(kind)) this.kinds.push(kind);
      const entry = append(this.legend, "span");
      append(entry, "i").style.background = this.colourOf(kind);
      entry.append(kind);
    }
    for (const [label, cues] of lanes) this.addCueLane(label, cues, endOf);
  }

  /** @param {string} kind */
  colourOf(kind) {
    return KIND_COLOURS[this.kinds.indexOf(kind) % KIND_COLOURS.length];
  }

  /** @param {string} label @param {Cue[]} cues @param {(cue: Cue) => number} endOf */
  addCueLane(label, cues, endOf) {
    const lane = this.addLane(label, LANE_HEIGHT);
    for (const cue of cues) {
      const [left, right] = [cue.t, endOf(cue)].map((time) => WIDTH * this.shareOf(time));
      const height = right > left ? 6 : 6 + (LANE_HEIGHT - 6) * Math.min(cue.gain, 1);
      lane.fillStyle = cue.op === DROP ? DROP_COLOUR : this.colourOf(cue.kind);
      // A roll is drawn along the top, since a body may slide at the same time.
      lane.fillRect(left, cue.kind === "roll" ? 7 : LANE_HEIGHT, Math.max(right - left, 4), -height);
    }
    lane.canvas.addEventListener("mousemove", (event) => {
      const time = this.timeAt(event);
      const cue = cues.find((near) => Math.abs(near.t - time) < (this.to - this.from) / 200);
      lane.canvas.title = cue
        ? `${cue.t} s: ${cue.kind} on ${cue.surface}, by ${cue.by}, ${cue.speed} m/s, gain ${cue.gain} ${cue.clip}${cue.why}`
        : "";
    });
  }
}

/**
 * Adds the tables of why sounds were dropped and why surfaces were chosen.
 * @param {Element} parent @param {Run} run @param {(time: number) => void} seek
 */
export function appendExplanations(parent, run, seek) {
  /** @param {string} title @param {string[]} headings @param {number} op @param {(cue: Cue) => string[]} fieldsOf */
  const addTable = (title, headings, op, fieldsOf) => {
    const section = append(parent, "section");
    append(section, "h2", "", title);
    const table = append(section, "table", "tally");
    const heading = append(table, "tr");
    for (const text of headings) append(heading, "th", "", text);
    const groups = grouped(
      run.cues.filter((cue) => cue.op === op),
      (cue) => fieldsOf(cue).join("\n"),
    );
    for (const [, [first, ...rest]] of groups) {
      const row = append(table, "tr");
      for (const field of [...fieldsOf(first), `${1 + rest.length}`]) append(row, "td", "", field);
      append(append(row, "td"), "button", "time", `${first.t.toFixed(2)} s`).addEventListener("click", () =>
        seek(first.t),
      );
      if (op === DROP) append(row, "td", "", run.advice[first.why]);
    }
    if (groups.length === 0) append(append(table, "tr"), "td", "", "None");
  };
  addTable("Not played", ["Kind", "Reason", "Count", "First", "Meaning"], DROP, (cue) => [cue.kind, cue.why]);
  addTable("Why those surfaces", ["Surface", "Decided by", "Count", "First"], PLAY, (cue) => [cue.surface, cue.by]);
}
