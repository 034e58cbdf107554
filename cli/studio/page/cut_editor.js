// A dialog in which the cuts of a long take are heard and corrected.
import { Timeline } from "../../output/report/timeline.js";
import { ask, button, field, fill, h } from "./dom.js";
import { player } from "./player.js";
import { call } from "./server.js";

/** @typedef {import("./server.js").Cut} Cut */

const HEIGHT = 140;
const NEW_CUT_SECONDS = 0.3;
const CUT_COLOUR = "#2da44e";

/** @param {import("./proposal.js").Take} take @param {string} kind @param {() => void} onAccept */
export async function editCuts(take, kind, onAccept) {
  const audio = await call("clip", { file: take.file, kind });
  const seconds = audio.samples.length / audio.channels / audio.rate;
  let cuts = take.cuts.map((cut) => ({ ...cut }));
  const picture = h("div");
  const list = h("ol", { className: "cuts" });
  const listen = (/** @type {Cut} */ cut) => player.playClip(take.file, audio, cut.start, cut.end);

  const timeline = new Timeline(picture, (start, end) => {
    if (end === start)
      return listen(cuts.find((cut) => cut.start <= start && start <= cut.end) ?? { start, end: seconds });
    replace([...cuts.filter((cut) => cut.end <= start || cut.start >= end), { start, end }]);
    return listen({ start, end });
  });
  const draw = () => {
    timeline.clear(0, seconds);
    const lane = timeline.addWaveform(audio, HEIGHT);
    const scale = lane.canvas.width / seconds;
    lane.fillStyle = lane.strokeStyle = CUT_COLOUR;
    lane.lineWidth = 2;
    for (const { start, end } of cuts) {
      lane.globalAlpha = 0.2;
      lane.fillRect(start * scale, 0, (end - start) * scale, HEIGHT);
      lane.globalAlpha = 1;
      lane.strokeRect(start * scale, 1, (end - start) * scale, HEIGHT - 2);
    }
  };
  /** @param {Cut} cut @param {"start" | "end"} edge @param {number} index */
  const edgeBox = (cut, edge, index) => {
    const box = h("input", {
      type: "number",
      min: "0",
      step: "any",
      required: true,
      value: cut[edge].toFixed(3),
      "aria-label": `${edge} of cut ${index + 1}`,
    });
    box.onchange = () => ((cut[edge] = box.valueAsNumber), draw());
    return field(edge, box);
  };
  /** @param {Cut[]} changed */
  const replace = (changed) => {
    cuts = changed.sort((a, b) => a.start - b.start);
    fill(
      list,
      ...cuts.map((cut, index) =>
        h(
          "li",
          { className: "bar" },
          button("▶", () => listen(cut), { className: "icon", "aria-label": `Play cut ${index + 1}` }),
          edgeBox(cut, "start", index),
          edgeBox(cut, "end", index),
          button("✕", () => replace(cuts.filter((other) => other !== cut)), {
            className: "icon",
            "aria-label": `Remove cut ${index + 1}`,
          }),
        ),
      ),
    );
    draw();
  };
  const addCut = () => {
    const start = Math.min(cuts[cuts.length - 1]?.end ?? 0, Math.max(seconds - NEW_CUT_SECONDS, 0));
    replace([...cuts, { start, end: Math.min(start + NEW_CUT_SECONDS, seconds) }]);
  };
  const accept = () => {
    if (cuts.some((cut) => cut.end <= cut.start || cut.start >= seconds))
      throw new Error("Each cut must start inside the file, and end after its start.");
    take.cuts = cuts;
    onAccept();
  };
  replace(cuts);
  ask(
    `Cuts of ${take.file}`,
    "Use these cuts",
    accept,
    h(
      "p",
      {},
      "Each cut becomes a clip, and the file is not changed. Drag over the waveform to make a cut, and click to listen.",
    ),
    picture,
    h(
      "div",
      { className: "bar" },
      button("Find the cuts", () => replace(audio.cuts.map((cut) => ({ ...cut })))),
      button("Add a cut", addCut),
      button("Use the whole file", () => replace([])),
    ),
    list,
  );
}
