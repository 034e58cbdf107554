// Draws a run. Names from a bank reach the page only through textContent and title.
"use strict";

const run = JSON.parse(document.getElementById("run").textContent);
const audio = document.querySelector("audio");
const [PLAY, STOP, DROP] = [0, 2, 4];
const WIDTH = 2000;
const MOST_LANES = 60;
const COLOURS = ["#2f81f7", "#3fb950", "#d29922", "#a371f7", "#f0883e", "#1fb6c1", "#db61a2", "#8b949e"];
const seconds = Math.max(run.seconds, 0.001);
const plays = run.cues.filter((cue) => cue.op === PLAY);
const drops = run.cues.filter((cue) => cue.op === DROP);
const stops = new Map(run.cues.filter((cue) => cue.op === STOP).map((cue) => [cue.voice, cue.t]));
const kinds = [...new Set(plays.map((cue) => cue.kind))];

const colourOf = (kind) => COLOURS[kinds.indexOf(kind) % COLOURS.length];
const xOf = (time) => (time / seconds) * WIDTH;
const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

function append(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function grouped(cues, keyOf) {
  const groups = new Map();
  for (const cue of cues) {
    if (!groups.has(keyOf(cue))) groups.set(keyOf(cue), []);
    groups.get(keyOf(cue)).push(cue);
  }
  return [...groups];
}

function movePlayhead(time) {
  document.getElementById("playhead").style.left = `calc(200px + (100% - 200px) * ${time / seconds})`;
}

function seek(time) {
  audio.currentTime = time;
  movePlayhead(time);
}

function addLane(label, height, cues = []) {
  const lane = append(document.getElementById("lanes"), "div");
  lane.className = "lane";
  append(lane, "span", label).title = label;
  const canvas = append(lane, "canvas");
  canvas.width = WIDTH;
  canvas.height = height;
  canvas.style.height = `${height}px`;
  const timeOf = (event) => ((event.clientX - canvas.getBoundingClientRect().left) / canvas.clientWidth) * seconds;
  canvas.addEventListener("click", (event) => seek(timeOf(event)));
  canvas.addEventListener("mousemove", (event) => {
    const cue = cues.find((near) => Math.abs(near.t - timeOf(event)) < seconds / 200);
    canvas.title = cue ? `${cue.t} s: ${cue.kind}, ${cue.speed} m/s, gain ${cue.gain} ${cue.clip}${cue.why}` : "";
  });
  return canvas.getContext("2d");
}

function drawSpectrogram() {
  const lane = addLane("50 Hz to 20 kHz", 160);
  if (run.voices.length === 0) return;
  const picture = Object.assign(document.createElement("canvas"), { width: run.voices.length, height: run.rows });
  const image = new ImageData(picture.width, picture.height);
  bytesOf(run.levels).forEach((level, index) => {
    const pixel = (run.rows - 1 - (index % run.rows)) * picture.width + Math.floor(index / run.rows);
    image.data.set([1.7 * level, (level * level) / 255, 30 + 90 * Math.sin(level / 70) ** 2, 255], 4 * pixel);
  });
  picture.getContext("2d").putImageData(image, 0, 0);
  lane.drawImage(picture, 0, 0, xOf(run.voices.length * run.column_seconds), 160);
}

function drawVoices() {
  const most = Math.max(0, ...run.voices);
  const lane = addLane(`voices in use, at most ${most}`, 40);
  lane.fillStyle = "#8b949e";
  run.voices.forEach((count, column) => {
    lane.fillRect(xOf(column * run.column_seconds), 40, xOf(run.column_seconds) + 1, (-38 * count) / (most || 1));
  });
}

function drawCues() {
  let lanes = grouped(plays, (cue) => `${cue.source} · ${cue.surface}`);
  if (lanes.length > MOST_LANES) lanes = grouped(plays, (cue) => `${cue.source.split(" ")[0]}s · ${cue.surface}`);
  if (drops.length > 0) lanes.push(["not played", drops]);
  for (const [label, cues] of lanes) {
    const lane = addLane(label, 20, cues);
    for (const cue of cues) {
      const end = cue.loop && cue.op === PLAY ? stops.get(cue.voice) ?? seconds : cue.t;
      const height = end > cue.t ? 6 : 6 + 14 * Math.min(cue.gain, 1);
      lane.fillStyle = cue.op === DROP ? "#e5534b" : colourOf(cue.kind);
      lane.fillRect(xOf(cue.t), cue.kind === "roll" ? 7 : 20, Math.max(xOf(end - cue.t), 5), -height);
    }
  }
}

function fillTable(id, cues, fieldsOf, meaningOf) {
  const table = document.getElementById(id);
  for (const [, group] of grouped(cues, (cue) => JSON.stringify(fieldsOf(cue)))) {
    const row = append(table, "tr");
    for (const field of [...fieldsOf(group[0]), group.length]) append(row, "td", field);
    append(append(row, "td"), "button", `${group[0].t.toFixed(2)} s`).addEventListener("click", () => seek(group[0].t));
    if (meaningOf) append(row, "td", meaningOf(group[0]));
  }
  if (cues.length === 0) append(append(table, "tr"), "td", "None");
}

function describe() {
  document.title = document.querySelector("h1").textContent = run.title;
  const about = [`${run.seconds.toFixed(1)} s`, run.bank || "built-in bank", `${plays.length} sounds`, `${drops.length} not played`];
  if (run.audio_seconds < run.seconds) about.push(`the audio stops at ${run.audio_seconds} s`);
  if (run.cues_left_out > 0) about.push(`${run.cues_left_out} later cues are left out`);
  document.getElementById("about").textContent = `${about.join(" · ")}. Click a lane to listen from there.`;
  for (const kind of kinds) {
    const entry = append(document.getElementById("legend"), "span");
    append(entry, "i").style.background = colourOf(kind);
    entry.append(kind);
  }
  for (let tick = 0; tick <= 5; tick++) append(document.getElementById("axis"), "span", `${((seconds * tick) / 5).toFixed(1)} s`);
}

audio.src = URL.createObjectURL(new Blob([bytesOf(run.audio)], { type: "audio/ogg" }));
audio.addEventListener("timeupdate", () => movePlayhead(audio.currentTime));
describe();
drawSpectrogram();
drawVoices();
drawCues();
fillTable("drops", drops, (cue) => [cue.kind, cue.why], (cue) => run.advice[cue.why]);
fillTable("surfaces", plays, (cue) => [cue.surface, cue.by]);
