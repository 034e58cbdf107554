// The bar at the top, the banners under it, and the keys that work everywhere.
import { auditionKeys } from "./audition.js";
import { ask, attempt, button, byId, counted, field, fill, h, offer, tell } from "./dom.js";
import { draft } from "./draft.js";
import { player } from "./player.js";
import { call } from "./server.js";
import { shortly } from "./text_views.js";
import { dotted } from "./toml_edit.js";

const SHORTCUTS = [
  ["Arrows", "move in the grid"],
  ["Space, Enter", "play the cell"],
  ["P, W, R, D", "play, walk, run, drop"],
  ["Escape", "stop"],
  ["C", "hear the saved bank, or the edited one"],
  ["/", "find a surface"],
  ["1 to 6", "change the view"],
  ["Ctrl+S", "save"],
  ["Ctrl+Z, Ctrl+Shift+Z", "undo, redo"],
];
const THEMES = ["system", "light", "dark"];

const bankName = () => draft.file.split(/[\\/]/).pop() ?? "";

async function save() {
  // A value that is still being typed counts only once its box is left.
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  focused.blur();
  focused.focus();
  await draft.save();
  tell(`Saved ${bankName()}.`);
}

function askToPack() {
  const file = h("input", { type: "text", required: true, value: bankName().replace(/\.toml$/i, ".thud") });
  const lossless = h("input", { type: "checkbox" });
  const needsSaving = draft.isEdited || !draft.isOnDisk;
  const pack = async () => {
    if (needsSaving) await draft.save();
    const { bytes } = await call("pack", { file: file.value, lossless: lossless.checked });
    tell(
      `Wrote ${file.value} beside the bank: ${bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`}.`,
    );
  };
  ask(
    "Export a pack",
    needsSaving ? "Save and export" : "Export",
    pack,
    h(
      "p",
      {},
      "A pack is the bank and its clips in one small file, which the game ships. It replaces a pack of the same name.",
    ),
    field("File", file),
    field("Keep every sample exactly", lossless),
  );
}

function showOptions() {
  const theme = offer(h("select"), THEMES);
  theme.value = localStorage.getItem("theme") ?? THEMES[0];
  theme.onchange = () => localStorage.setItem("theme", (document.documentElement.dataset.theme = theme.value));
  const quit = async () => {
    document.querySelector("dialog")?.close();
    await call("quit", {});
    await draft.poll();
  };
  ask(
    "Keys and options",
    "Done",
    () => undefined,
    field("Theme", theme),
    h(
      "table",
      { className: "tally" },
      ...SHORTCUTS.map(([keys, action]) => h("tr", {}, h("th", {}, keys), h("td", {}, action))),
    ),
    button("Quit the studio", quit),
  );
}

function downloadEdits() {
  h("a", { href: URL.createObjectURL(new Blob([draft.text])), download: bankName() }).click();
}

/** @returns {import("./dom.js").Child[]} */
function bannerContent() {
  if (draft.isServerGone) {
    return [
      h(
        "span",
        {},
        "The studio's server has stopped. ",
        draft.isEdited
          ? "Your edits are kept in this browser, and come back when you start thud studio again."
          : "Start thud studio again to go on.",
      ),
      draft.isEdited && button("Download the edited bank", downloadEdits),
    ];
  }
  if (draft.fileProblem) return [draft.fileProblem];
  if (draft.conflict) {
    const clashes = draft.conflict.clashes.map(({ path, before, after }) =>
      h("li", {}, h("b", {}, dotted(path)), `: the file has ${shortly(before)}, and you have ${shortly(after)}`),
    );
    return [
      h(
        "div",
        {},
        `${bankName()} was changed elsewhere, and that clashes with your unsaved edits. Nothing has been overwritten.`,
        h("ul", {}, ...clashes),
      ),
      button("Keep my edits", () => draft.settleConflict(true)),
      button("Take the file, without my edits", () => draft.settleConflict(false)),
    ];
  }
  return [];
}

/** @param {KeyboardEvent} event @param {() => unknown} compare @returns {(() => unknown) | undefined} */
function actionOf(event, compare) {
  const key = event.key.toLowerCase();
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.closest("dialog") || event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key === "s") return save;
    // A box in which the designer is typing has an undo of its own.
    if (target.matches("input:is([type=text], [type=search]), textarea:not(.source)")) return undefined;
    return key === "y" || (key === "z" && event.shiftKey)
      ? () => draft.redo()
      : key === "z"
        ? () => draft.undo()
        : undefined;
  }
  if (key === "escape") return () => player.stop();
  if (target.matches("textarea, select, input:not([type=range], [type=checkbox])")) return undefined;
  if (key === "/") return () => (byId("views").querySelector("a")?.click(), setTimeout(() => byId("filter").focus()));
  if (/^[1-9]$/.test(key)) return () => byId("views").querySelectorAll("a")[Number(key) - 1]?.click();
  return key === "c" ? compare : key === "?" ? showOptions : auditionKeys.get(key);
}

export function startHeader() {
  const state = h("span", { id: "state", role: "status" });
  const problems = h("a", { href: "#text", id: "problems" });
  const undo = button("Undo", () => draft.undo(), { title: "Ctrl+Z" });
  const redo = button("Redo", () => draft.redo(), { title: "Ctrl+Shift+Z" });
  /** @param {boolean} hearsSaved */
  const hearSaved = (hearsSaved) => compare.setAttribute("aria-pressed", `${(player.hearsSaved = hearsSaved)}`);
  const toggleCompare = () => (hearSaved(!player.hearsSaved), player.again());
  const compare = button("Hear saved", toggleCompare, {
    title: "C: compare with the saved bank",
    "aria-pressed": false,
  });
  const saver = button("Save", save, { className: "primary", title: "Ctrl+S" });
  fill(byId("file"), h("b", { title: draft.file }, bankName()), state, problems);
  fill(
    byId("actions"),
    undo,
    redo,
    compare,
    saver,
    button("Export pack", askToPack),
    button("⋯", showOptions, { "aria-label": "Keys and options", title: "Keys and options" }),
  );

  let banner = "";
  const refresh = () => {
    const errors = draft.findings.filter((finding) => finding.is_error);
    const warnings = draft.findings.length - errors.length;
    state.textContent = draft.isEdited ? "edited" : draft.isOnDisk ? "saved" : "not saved yet";
    document.title = `${draft.isEdited ? "• " : ""}${bankName()} – Thud Studio`;
    problems.className = errors.length > 0 ? "error" : "warning";
    problems.textContent =
      errors.length > 0
        ? `${counted(errors.length, "error")}: ${errors[0].text}`
        : warnings > 0
          ? counted(warnings, "warning")
          : "";
    problems.title = problems.textContent;
    undo.disabled = draft.done.length === 0;
    redo.disabled = draft.undone.length === 0;
    saver.disabled = !draft.isEdited && draft.isOnDisk;
    const now = JSON.stringify([draft.isServerGone, draft.isEdited, draft.fileProblem, draft.conflict?.clashes]);
    if (now !== banner) fill(byId("banner"), ...bannerContent());
    banner = now;
  };
  draft.on(["text", "check", "state"], refresh);
  // An edit that could not be heard would seem to do nothing.
  draft.on(["text"], () => hearSaved(false));
  document.onkeydown = (event) => {
    const action = actionOf(event, toggleCompare);
    if (!action) return;
    event.preventDefault();
    attempt(action);
  };
  window.onbeforeunload = (event) => (draft.isEdited ? event.preventDefault() : undefined);
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? THEMES[0];
}
