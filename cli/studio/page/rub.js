// The pad on which a drag scrapes or rolls. The engine renders a short block at a time, at the speed of the hand.
import { attempt, h, pause } from "./dom.js";
import { excerptFor, player } from "./player.js";
import { call } from "./server.js";

/** @typedef {import("./server.js").Act} Act */
/** @typedef {import("./server.js").Recording} Recording */

const BLOCK = 0.04; // seconds
const LEAD = 0.06; // The next block is asked for when no more than these seconds are waiting to be played.
const LONGEST_RUB = 60; // seconds
const PIXELS_PER_METRE = 300;
const SMOOTHING = 0.5; // The share of the last speed that is kept in each block.

/** @param {Recording[]} blocks @returns {Recording} */
function joined(blocks) {
  const samples = new Float32Array(blocks.reduce((sum, block) => sum + block.samples.length, 0));
  blocks.reduce((at, block) => (samples.set(block.samples, at), at + block.samples.length), 0);
  const seconds = blocks.reduce((sum, block) => sum + block.seconds, 0);
  const voices = blocks.flatMap((block) => block.voices);
  const levels = btoa(blocks.map((block) => atob(block.levels ?? "")).join(""));
  const advice = Object.assign({}, ...blocks.map((block) => block.advice));
  const cues = blocks.flatMap((block) => block.cues);
  return {
    ...blocks[0],
    samples,
    seconds,
    voices,
    levels,
    cues,
    advice,
    meters: [],
    column_seconds: seconds / voices.length,
  };
}

/**
 * `actOf` gives the loop to play. Its own speed is used while a key is held on the pad.
 * @param {string} label @param {() => Act} actOf
 */
export function rubPad(label, actOf) {
  const pad = h(
    "button",
    { type: "button", className: "pad", title: "Drag here, or hold the space bar" },
    `Drag to ${label}`,
  );
  /** @type {"pointer" | "key" | undefined} */
  let heldBy;
  let pixels = 0;
  let isRubbing = false;

  const rub = async () => {
    const act = { ...actOf(), end: LONGEST_RUB };
    player.audition = undefined;
    player.stop();
    /** @type {Recording[]} */
    const blocks = [];
    let [due, speed, measuredAt] = [0, 0, performance.now() - 1000 * BLOCK];
    for (let isLast = false; !isLast;) {
      isLast = !heldBy || blocks.length * BLOCK >= LONGEST_RUB;
      const handSpeed = pixels / PIXELS_PER_METRE / Math.max((performance.now() - measuredAt) / 1000, BLOCK / 4);
      [pixels, measuredAt] = [0, performance.now()];
      speed = heldBy === "key" ? (act.speed ?? 1) : SMOOTHING * speed + (1 - SMOOTHING) * handSpeed;
      /** @type {string | undefined} */
      const text = blocks.length === 0 ? excerptFor(player.text, [act]) : undefined;
      const block = await call("play", {
        text,
        acts: [{ ...act, speed, end_speed: speed }],
        seconds: BLOCK,
        rings_out: isLast,
      });
      const source = player.sourceFor(block);
      source.connect(player.context.destination);
      if (due < player.context.currentTime) due = player.context.currentTime + LEAD / 2;
      source.start(due);
      due += block.seconds;
      blocks.push(block);
      pad.textContent = `${speed.toFixed(1)} m/s`;
      await pause(1000 * Math.min(due - player.context.currentTime - LEAD, BLOCK));
    }
    player.draw(`${act.surface} ${act.kind}, by hand`, joined(blocks));
  };
  /** @param {"pointer" | "key"} by */
  const hold = async (by) => {
    heldBy = by;
    if (isRubbing) return;
    isRubbing = true;
    await attempt(rub);
    isRubbing = false;
    pad.textContent = `Drag to ${label}`;
  };
  pad.onpointerdown = (event) => {
    pad.setPointerCapture(event.pointerId);
    pixels = 0;
    hold("pointer");
  };
  pad.onpointermove = (event) => (pixels += Math.hypot(event.movementX, event.movementY));
  pad.onkeydown = (event) => (event.key === " " || event.key === "Enter" ? hold("key") : undefined);
  pad.onlostpointercapture = pad.onkeyup = pad.onblur = () => (heldBy = undefined);
  return pad;
}
