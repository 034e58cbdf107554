// Two views of the whole bank: a form for all but surfaces and buses, and the text with its changes and problems.
import { button, fill, h } from "./dom.js";
import { TYPING, draft } from "./draft.js";
import { form } from "./form.js";
import { bankScope } from "./scopes.js";
import { tryToParse } from "./toml.js";
import { changesBetween, dotted, literal } from "./toml_edit.js";

const MOST_LISTED = 300;
const LONGEST_SHOWN_VALUE = 120; // characters

/** @param {HTMLElement} view @param {() => void} refresh */
function keepFresh(view, refresh) {
  view.addEventListener("show", refresh);
  draft.on(["text", "check"], () => !view.hidden && refresh());
  return view;
}

export function makeSettingsView() {
  const { element, refresh } = form(bankScope(), { leftOut: ["format", "surfaces", "buses", "snapshots"] });
  const view = h(
    "div",
    { className: "scroll" },
    h(
      "div",
      { className: "page" },
      h("h2", {}, "Settings of the whole bank"),
      h(
        "p",
        {},
        "Defaults for every sound, walker types, materials for synthesis, and the words that match the game's names.",
      ),
      element,
    ),
  );
  return keepFresh(view, refresh);
}

/** @param {import("./toml.js").Value | undefined} value */
export function shortly(value) {
  const text = value === undefined ? "not set" : literal(value).replace(/\n */g, " ");
  return text.length > LONGEST_SHOWN_VALUE ? `${text.slice(0, LONGEST_SHOWN_VALUE)}…` : text;
}

/**
 * Takes over only what was typed, since a text area turns every line end into LF.
 * @param {string} text @param {string} typed
 */
function withTyping(text, typed) {
  const old = text.split(/(?<=\n)/);
  const now = typed.split(/(?<=\n)/).map((line) => (text.includes("\r\n") ? line.replace("\n", "\r\n") : line));
  const isSame = (/** @type {string} */ a, /** @type {string} */ b) => a.replace("\r", "") === b.replace("\r", "");
  let [head, tail] = [0, 0];
  const shared = Math.min(old.length, now.length);
  while (head < shared && isSame(old[head], now[head])) head++;
  while (tail < shared - head && isSame(old[old.length - 1 - tail], now[now.length - 1 - tail])) tail++;
  return [...old.slice(0, head), ...now.slice(head, now.length - tail), ...old.slice(old.length - tail)].join("");
}

export function makeTextView() {
  const area = h("textarea", {
    className: "source code",
    spellcheck: false,
    wrap: "off",
    "aria-label": "The bank's text",
  });
  area.oninput = () => draft.replace(withTyping(draft.text, area.value), TYPING);
  const problems = h("ul", { className: "findings" });
  const changes = h("ul", { className: "changes" });

  /** @param {number} line */
  const goTo = (line) => {
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.scrollTop = (area.scrollHeight * (line - 1)) / lines.length - area.clientHeight / 2;
  };
  const refresh = () => {
    if (area.value !== draft.text.replace(/\r\n/g, "\n")) area.value = draft.text;
    fill(
      problems,
      ...draft.findings
        .slice(0, MOST_LISTED)
        .map(({ line, is_error, text }) =>
          h(
            "li",
            { className: is_error ? "error" : "warning" },
            line > 0 && button(`Line ${line}`, () => goTo(line), { className: "quiet" }),
            text,
          ),
        ),
    );
    const [saved, edited] = [draft.savedText, draft.text].map((text) => tryToParse(text)?.root.value);
    fill(
      changes,
      ...(saved && edited ? changesBetween(saved, edited) : []).slice(0, MOST_LISTED).map(({ path, before, after }) =>
        h(
          "li",
          {},
          h(
            "div",
            {},
            h("b", {}, dotted(path)),
            h("div", {}, h("del", {}, shortly(before)), " → ", h("ins", {}, shortly(after))),
          ),
          button("Revert", () => draft.set(path, before), {
            className: "quiet",
            "aria-label": `Revert ${dotted(path)}`,
          }),
        ),
      ),
    );
  };
  const side = h(
    "div",
    { className: "scroll" },
    h("h2", {}, "Problems"),
    problems,
    h("h2", {}, "Changes since the last save"),
    changes,
  );
  return keepFresh(
    h(
      "div",
      { className: "split" },
      h("div", { className: "column" }, area),
      h("aside", { className: "inspector" }, side),
    ),
    refresh,
  );
}
