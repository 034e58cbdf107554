// The page of `--report`. report.cpp puts it in one script with timeline.js, and takes out the import.
import { DROP, PLAY, Timeline, appendExplanations, bytesOf } from "./timeline.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * @type {import("./timeline.js").Run &
 *   {title: string, bank: string, audio: string, audio_seconds: number, cues_left_out: number}}
 */
const run = JSON.parse(find("#run").textContent ?? "");
const audio = /** @type {HTMLAudioElement} */ (find("audio"));
const timeline = new Timeline(find("#run-view"), seek);

/** @param {number} time */
function seek(time) {
  audio.currentTime = time;
  timeline.movePlayhead(time);
}

function describe() {
  const count = (/** @type {number} */ op) => run.cues.filter((cue) => cue.op === op).length;
  const about = [
    `${run.seconds.toFixed(1)} s`,
    run.bank || "built-in bank",
    `${count(PLAY)} sounds`,
    `${count(DROP)} not played`,
  ];
  if (run.audio_seconds < run.seconds) about.push(`the audio stops at ${run.audio_seconds} s`);
  if (run.cues_left_out > 0) about.push(`${run.cues_left_out} later cues are left out`);
  document.title = find("h1").textContent = run.title;
  find("#about").textContent = `${about.join(" · ")}. Click a lane to listen from there.`;
}

audio.src = URL.createObjectURL(new Blob([bytesOf(run.audio)], { type: "audio/ogg" }));
audio.addEventListener("timeupdate", () => timeline.movePlayhead(audio.currentTime));
describe();
timeline.clear(0, run.seconds);
timeline.addSpectrogram(run, 160);
timeline.addVoices(run);
timeline.addCues(run);
appendExplanations(find("#run-view"), run, seek);
