// Follows a trace that a running game writes: its cues, its voices, and the names that the bank does not know.
import { Timeline, appendExplanations } from "../../output/report/timeline.js";
import { attempt, button, field, fill, h, offer, pause } from "./dom.js";
import { draft } from "./draft.js";
import { meteredBuses, player } from "./player.js";
import { call } from "./server.js";

/** @typedef {import("./server.js").Run} Run */

const POLL_INTERVAL = 250; // ms
const SHOWN_SECONDS = 20;
const CLICKED_SECONDS = 4; // The length of the replay that a click starts.
const MOST_CUES = 50000;
// What the engine's warnings call a name, in the order of thud_name_use, and the key of a surface that maps it.
const NAME_USES = [
  ["material", "materials"],
  ["terrain layer", "terrain_layers"],
  ["surface", "materials"],
];
const UNKNOWN_NAME = /^unknown (material|terrain layer|surface) "(.*?)"; (?:did you mean "(.*?)")?/s;

/** @param {string} name @param {number} use @param {string} guess */
function unknownNameRow(name, use, guess) {
  const index = draft.gameNames.push({ name, use }) - 1;
  const surface = h("select", { "aria-label": `Surface for ${name}` });
  const assign = () => {
    const path = ["surfaces", surface.value, NAME_USES[use][1]];
    draft.set(path, [...[draft.root.at(path)?.value ?? []].flat(), name]);
  };
  const choice = h("div", { className: "bar" }, surface, button("Assign", assign, { "aria-label": `Assign ${name}` }));
  const settled = h("span");
  offer(surface, draft.surfaces).value = draft.rows.has(guess) ? guess : draft.surfaces[0];
  const refresh = () => {
    const match = draft.contents.matches[index];
    offer(surface, draft.surfaces);
    choice.hidden = Boolean(match);
    settled.textContent = match ? `→ ${match}${draft.isEdited ? ", once you save" : ""}` : "";
  };
  draft.on(["check"], refresh);
  return h("li", {}, h("div", {}, h("b", {}, name), h("small", {}, ` ${NAME_USES[use][0]}`)), choice, settled);
}

function makeInvitation() {
  return h(
    "div",
    { className: "scroll" },
    h(
      "div",
      { className: "page" },
      h("h2", {}, "Watch your game as it runs"),
      h("p", {}, "Have the game record a trace, and start the studio with that file:"),
      h("pre", { className: "code" }, "thud studio BANK --follow game.jsonl"),
      h(
        "p",
        {},
        "You then see each sound as it plays, why its surface was chosen, and what was dropped. Materials that " +
          "the bank does not know can be assigned with a click, and any stretch can be replayed with your edits. " +
          "In Godot, the Thud dock does all of this for you.",
      ),
    ),
  );
}

/** @param {string} trace */
export function makeGameView(trace) {
  if (!trace) return makeInvitation();
  /** @returns {Run} */
  const emptyRun = () => ({ seconds: 0, cues: [], advice: {}, voices: [], column_seconds: 1 });
  let run = emptyRun();
  let cursor = { run: 0, cues: 0, voices: 0, warnings: 0 };
  const status = h("span", { role: "status" });
  const isLive = h("input", { type: "checkbox", checked: true });
  const position = h("input", { type: "range", min: "0", step: "0.1", value: "0", className: "wide" });
  const [from, to] = ["0", "0"].map((value) => h("input", { type: "number", min: "0", step: "any", value }));
  const picture = h("div");
  const explanations = h("div");
  const names = h("ul", { className: "changes" });
  const warnings = h("ul", { className: "findings" });

  const replay = () => {
    const stretch = to.valueAsNumber
      ? { from: from.valueAsNumber || 0, to: to.valueAsNumber }
      : { from: timeline.from, to: Math.min(timeline.to, run.seconds) };
    if (stretch.to <= stretch.from) throw new Error("Drag over a stretch of the timeline, or give its start and end.");
    const render = (/** @type {string} */ text) => call("replay", { text, ...stretch, buses: meteredBuses() });
    return player.hear({ title: `The game from ${stretch.from.toFixed(1)} s to ${stretch.to.toFixed(1)} s`, render });
  };
  /** @param {number} start @param {number} end */
  const pick = (start, end) => {
    isLive.checked = false;
    from.value = (Math.floor(start * 10) / 10).toFixed(1);
    to.value = (end > start ? end : start + CLICKED_SECONDS).toFixed(1);
    if (start < timeline.from || start > timeline.to) position.valueAsNumber = start - 1;
    draw();
    return attempt(replay);
  };
  const timeline = new Timeline(picture, pick);
  const draw = () => {
    position.max = `${Math.max(run.seconds - SHOWN_SECONDS, 0)}`;
    if (timeline.dragStart !== undefined) return;
    const start = isLive.checked ? Number(position.max) : position.valueAsNumber;
    position.valueAsNumber = start;
    timeline.clear(start, start + SHOWN_SECONDS);
    timeline.addVoices(run);
    timeline.addCues(run);
    timeline.movePlayhead(run.seconds);
    timeline.markStretch(from.valueAsNumber || 0, to.valueAsNumber || 0);
  };
  const explain = () => {
    fill(explanations);
    appendExplanations(explanations, run, (time) => pick(time, time));
  };

  /** @param {string} warning */
  const addWarning = (warning) => {
    const [, what, name, guess] = UNKNOWN_NAME.exec(warning) ?? [];
    const use = NAME_USES.findIndex(([word]) => word === what);
    if (use < 0) warnings.append(h("li", { className: "warning" }, warning));
    else if (!draft.gameNames.some((known) => known.name === name && known.use === use))
      names.append(unknownNameRow(name, use, guess));
  };
  /** Returns whether the trace holds more already. */
  const catchUp = async () => {
    const news = await call("follow", cursor);
    const isNewRun = news.run !== cursor.run;
    const hasMoved = isNewRun || news.seconds !== run.seconds;
    if (isNewRun) [run, cursor] = [emptyRun(), { run: news.run, cues: 0, voices: 0, warnings: 0 }];
    if (isNewRun) fill(warnings);
    const voices = run.voices.slice(0, cursor.voices).concat(news.voices);
    run = { ...news, voices, cues: run.cues.concat(news.cues).slice(-MOST_CUES) };
    // The last column of voices is still being filled, so it is asked for again.
    cursor = {
      run: news.run,
      cues: news.cue_count,
      voices: Math.max(voices.length - 1, 0),
      warnings: cursor.warnings + news.warnings.length,
    };
    news.warnings.forEach(addWarning);
    if (news.warnings.length > 0) draft.check();
    status.textContent =
      news.failure ||
      (run.seconds > 0 ? `${run.seconds.toFixed(1)} s of ${trace}` : `Waiting for the game to write ${trace}`);
    status.className = news.failure ? "problem" : "";
    if (hasMoved) draw();
    // Drawing the tables again would take the focus from their buttons.
    if ((isNewRun || news.cues.length > 0) && !explanations.contains(document.activeElement)) explain();
    return news.is_behind;
  };
  const follow = async () => {
    for (;;) {
      // The draft tells the designer if the server has gone.
      const isBehind = !view.hidden && (await catchUp().catch(() => false));
      if (!isBehind) await pause(POLL_INTERVAL);
    }
  };
  position.oninput = () => ((isLive.checked = false), draw());
  isLive.onchange = from.onchange = to.onchange = draw;

  const view = h(
    "div",
    { className: "split" },
    h(
      "div",
      { className: "column" },
      h(
        "div",
        { className: "bar" },
        field("Live", isLive),
        field("Scroll", position),
        field("Replay from", from, "s"),
        field("to", to, "s"),
        button("▶ Replay with my edits", replay, { className: "primary" }),
      ),
      h(
        "div",
        { className: "scroll" },
        h("p", {}, status, ". Drag over the timeline to replay a stretch."),
        picture,
        explanations,
      ),
    ),
    h(
      "aside",
      { className: "inspector" },
      h(
        "div",
        { className: "scroll" },
        h("h2", {}, "Names that the bank does not know"),
        h("p", {}, "Until they are assigned and saved, these sound as the default surface."),
        names,
        h("h2", {}, "Warnings from the game"),
        warnings,
      ),
    ),
  );
  setTimeout(follow);
  return view;
}
