// The controls of the dock: play the chosen cell, walk or run on its surface, drop it on another, or rub it.
import { button, field, fill, byId, h, offer } from "./dom.js";
import { draft } from "./draft.js";
import { selection } from "./grid.js";
import { player } from "./player.js";
import { rubPad } from "./rub.js";
import { soundScope, valueOf } from "./scopes.js";

/** @typedef {import("./server.js").Act} Act */

const WALK = { title: "Walk", speed: 2, seconds: 2.4 };
const RUN = { title: "Run", speed: 6.5, seconds: 2 };
const GAIT_SPEEDS = [1, 8]; // m/s, for a sound that has no range of speeds of its own
const LOOP_SECONDS = 1.6;
const GRAVITY = 9.81; // m/s²
const BOUNCE = 0.4; // The share of its speed that a dropped body keeps.
const BOUNCES = 3;
const STANCES = ["upright", "crouch", "sneak"]; // in the order of thud_stance

const strength = h("input", { type: "range", min: "0", max: "1", step: "0.01", value: "0.4" });
const speedShown = h("output");
const walker = h("select");
const stance = offer(h("select"), STANCES);
const isWet = h("input", { type: "checkbox" });
const against = h("select");
const mass = h("input", { type: "number", min: "0.01", step: "any", value: "5" });
const height = h("input", { type: "number", min: "0.01", max: "50", step: "any", value: "1" });

/**
 * The speed that the slider means for a kind of the chosen surface.
 * @param {string} kind
 */
function speedOf(kind) {
  const cell = draft.rows.get(selection.surface)?.find((other) => other.kind === kind);
  const own = cell ? [valueOf(soundScope(cell), "speed")].flat().map(Number) : [];
  const [low, high] = own[1] > 1 ? own : GAIT_SPEEDS;
  return low + (high - low) * strength.valueAsNumber ** 2;
}

/** @param {string} kind @returns {Act} */
const actFor = (kind) => ({
  type: "loop",
  surface: selection.surface,
  kind,
  other: against.value,
  name: walker.value,
  speed: speedOf(kind),
});

/** @param {typeof WALK} gait @returns {Act} */
const walkAct = ({ speed, seconds }) => ({
  type: "walk",
  surface: selection.surface,
  other: isWet.checked ? "wet" : "",
  name: walker.value,
  stance: stance.selectedIndex,
  speed,
  end: seconds,
});

/** @param {number} start @returns {Act[]} */
function dropActs(start) {
  let speed = Math.sqrt(2 * GRAVITY * (height.valueAsNumber || 1));
  return Array.from({ length: BOUNCES }, () => {
    const act = {
      id: 1,
      surface: selection.surface,
      other: against.value || selection.surface,
      mass: mass.valueAsNumber || 1,
      speed,
      start,
    };
    speed *= BOUNCE;
    start += (2 * speed) / GRAVITY;
    return { ...act, type: "drop" };
  });
}

function playCell() {
  const cell = selection.cell;
  if (!cell) return undefined;
  const act = actFor(cell.kind);
  const title = `${cell.surface} ${cell.kind}, at ${act.speed?.toFixed(1)} m/s`;
  if (valueOf(soundScope(cell), "loop")) return player.perform(title, [{ ...act, end: LOOP_SECONDS }], LOOP_SECONDS);
  return player.perform(title, [{ ...act, type: "play" }], 0.05);
}

/** @param {typeof WALK} gait */
const walk = (gait) => player.perform(`${gait.title} on ${selection.surface}`, [walkAct(gait)], gait.seconds);

function drop() {
  const acts = dropActs(0);
  return player.perform(
    `${acts[0].mass} kg of ${acts[0].surface} on ${acts[0].other}`,
    acts,
    (acts[BOUNCES - 1].start ?? 0) + 0.1,
  );
}

/**
 * A walk, a drop and a slide together, for judging the mix.
 * @returns {{acts: Act[], seconds: number}}
 */
export function mixScene() {
  const seconds = 4;
  return {
    acts: [walkAct({ ...WALK, seconds }), ...dropActs(1), { ...actFor("slide"), id: 2, start: 2.2, end: 3.5 }],
    seconds,
  };
}

/** The action of each letter key. */
export const auditionKeys = new Map([
  ["p", playCell],
  ["w", () => walk(WALK)],
  ["r", () => walk(RUN)],
  ["d", drop],
]);

export function startAuditions() {
  fill(
    byId("auditions"),
    h(
      "div",
      { className: "bar", role: "group", "aria-label": "The chosen sound" },
      button("▶ Play", playCell, { className: "primary", title: "P" }),
      field("Speed", strength, speedShown),
      field("Against", against),
    ),
    h(
      "div",
      { className: "bar", role: "group", "aria-label": "Walking" },
      button("Walk", () => walk(WALK), { title: "W" }),
      button("Run", () => walk(RUN), { title: "R" }),
      field("Walker", walker),
      field("Stance", stance),
      field("Wet", isWet),
    ),
    h(
      "div",
      { className: "bar", role: "group", "aria-label": "Dropping" },
      button("Drop", drop, { title: "D" }),
      field("Mass", mass, "kg"),
      field("From", height, "m"),
    ),
    h(
      "div",
      { className: "bar pads" },
      rubPad("scrape", () => actFor("slide")),
      rubPad("roll", () => actFor("roll")),
    ),
  );
  const showSpeed = () => (speedShown.value = `${speedOf(selection.kind).toFixed(1)} m/s`);
  strength.oninput = showSpeed;
  strength.onchange = playCell;
  selection.addEventListener("change", () => {
    showSpeed();
    player.audition = undefined;
  });
  // An edit to a cell that was not played yet must be heard too.
  draft.on(["edit"], () => !player.audition && byId("filter").offsetParent && playCell());
  selection.addEventListener("play", playCell);
  draft.on(["check"], () => {
    offer(walker, draft.contents.walkers);
    offer(against, ["", ...draft.surfaces], "itself");
    showSpeed();
  });
}
