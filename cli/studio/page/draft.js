// The bank that is being edited: its text, its history, and how it stands to the file. Every edit is a change to
// the text, and all else is worked out from that.
import { oneAtATime, tell } from "./dom.js";
import { ServerGone, call } from "./server.js";
import { parse, pathsByLine, tryToParse } from "./toml.js";
import { merged, withValue, without } from "./toml_edit.js";

/** @typedef {import("./toml.js").Path} Path */
/** @typedef {import("./toml.js").Value} Value */
/** @typedef {import("./server.js").Finding & {path: Path}} Finding */
/**
 * What really plays for one surface and kind.
 * @typedef {{surface: string, kind: string, origin: import("./server.js").Origin, sound: string, clips: number,
 *   synthesised: boolean, event: string, variants: number}} Cell
 */

const POLL_INTERVAL = 500; // ms
const CHECK_DELAY = 120; // ms. It lets the request for the changed sound go first.
const ADVICE_DELAY = 900; // ms. A large bank, whose advice takes long, waits that much longer.
const SAME_GESTURE = 1000; // Changes to one control that are this many ms apart or less are undone together.
const MOST_UNDO_STEPS = 200;

/** The gesture of typing in the text itself. Half-typed text is not played. */
export const TYPING = "typing text";

class Draft extends EventTarget {
  constructor() {
    super();
    this.file = "";
    this.starter = "";
    this.builtIn = parse("").root;
    /** @type {string | null} The file's text, on which the edits build. It is null if there has been no file. */
    this.saved = null;
    this.isOnDisk = false;
    this.version = 0;
    this.text = "";
    /** The text as a tree. It is empty while the text is not valid TOML. */
    this.root = parse("").root;
    /** @type {string[]} */
    this.undone = [];
    /** @type {string[]} */
    this.done = [];
    this.lastGesture = { name: "", time: 0 };
    /** @type {{theirs: string | null, clashes: import("./toml_edit.js").Change[]} | undefined} */
    this.conflict = undefined;
    /** @type {string | undefined} The text that this page last asked to have saved. */
    this.saving = undefined;
    this.isServerGone = false;
    /** Why the file cannot be read, or "". */
    this.fileProblem = "";

    /** @type {Finding[]} */
    this.findings = [];
    /** The text that `findings` are about. */
    this.checkedText = "";
    /** @type {import("./server.js").Contents} It is that of the last text that had no errors. */
    this.contents = { cells: [], files: [], buses: [], snapshots: [], walkers: [], matches: [] };
    /** @type {Map<string, Cell[]>} The cells of each surface. */
    this.rows = new Map();
    /** @type {import("./server.js").GameName[]} The names that `contents.matches` is to answer for. */
    this.gameNames = [];

    this.poll = oneAtATime(() => this.readFile());
    this.check = oneAtATime(() => this.runCheck(false));
    this.adviceTook = 0; // ms
    this.advise = oneAtATime(async () => {
      const start = performance.now();
      await this.runCheck(true);
      this.adviceTook = performance.now() - start;
    });
    this.timers = [0, 0];
  }

  /**
   * "text" is sent for any change of the text, and "edit" after it if the designer made it. "check" brings new
   * findings and contents, and "state" any other change.
   * @param {("text" | "edit" | "check" | "state")[]} events @param {() => unknown} listener
   */
  on(events, listener) {
    for (const event of events) this.addEventListener(event, listener);
  }

  /** @param {string} event */
  send(event) {
    this.dispatchEvent(new Event(event));
  }

  get savedText() {
    return this.saved ?? this.starter;
  }

  get isEdited() {
    return this.text !== this.savedText;
  }

  get surfaces() {
    return [...this.rows.keys()];
  }

  /** @param {string} starter The text of a new bank. @param {string} builtIn */
  async open(starter, builtIn) {
    Object.assign(this, { starter, builtIn: parse(builtIn).root, text: starter });
    const kept = localStorage.getItem(this.file);
    if (kept) Object.assign(this, JSON.parse(kept));
    this.show(this.text);
    await this.poll();
    if (kept && this.isEdited) tell("Your unsaved edits from last time are back.");
    await this.check();
    setInterval(this.poll, POLL_INTERVAL);
    // A clip may have been exported again while the designer was in another program.
    window.addEventListener("focus", () => this.checkSoon());
  }

  /** @param {string} text */
  show(text) {
    this.text = text;
    this.root = (tryToParse(text) ?? parse("")).root;
    try {
      if (this.isEdited) localStorage.setItem(this.file, JSON.stringify({ saved: this.saved, text }));
      else localStorage.removeItem(this.file);
    } catch {
      tell("The browser has no room for a copy of your edits, so save before you close this page.", true);
    }
    this.checkSoon();
    this.send("text");
  }

  /**
   * Makes one step of the history. Steps with the same `gesture` join.
   * @param {string} text
   */
  replace(text, gesture = "") {
    if (text === this.text) return;
    const goesOn =
      gesture !== "" && gesture === this.lastGesture.name && Date.now() - this.lastGesture.time <= SAME_GESTURE;
    this.lastGesture = { name: gesture, time: Date.now() };
    if (!goesOn) this.done = [...this.done.slice(1 - MOST_UNDO_STEPS), this.text];
    this.undone = [];
    this.show(text);
    if (gesture !== TYPING) this.send("edit");
  }

  /**
   * Sets a key, or removes it if `value` is undefined.
   * @param {Path} path @param {Value | undefined} value
   */
  set(path, value, gesture = "") {
    if (!tryToParse(this.text)) throw new Error("The bank's text is not valid TOML. Mend it under Text first.");
    let text = this.text;
    // A table hides the built-in walker type of its name, unless it takes that type as its base.
    const walker = path.slice(0, 2);
    if (
      path[0] === "walkers" &&
      path.length > 2 &&
      path[1] !== "default" &&
      this.builtIn.at(walker) &&
      !this.root.at(walker)
    )
      text = withValue(text, [...walker, "base"], path[1]);
    text = withValue(text, path, value);
    this.replace(value === undefined ? this.withoutLeftovers(text, path.slice(0, -1)) : text, gesture);
  }

  /**
   * Removes the empty tables that were made only to hold a key.
   * @param {string} text @param {Path} path @returns {string}
   */
  withoutLeftovers(text, path) {
    const isNamedThing = path.length === 2 && !this.builtIn.at(path);
    const isNeeded =
      isNamedThing || tryToParse(this.savedText)?.root.at(path) || parse(text).root.at(path)?.children.length;
    return path.length === 0 || isNeeded ? text : this.withoutLeftovers(without(text, path), path.slice(0, -1));
  }

  /** @param {string[]} from @param {string[]} to */
  travel(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.lastGesture.name = "";
    this.show(text);
    this.send("edit");
  }

  undo() {
    this.travel(this.done, this.undone);
  }

  redo() {
    this.travel(this.undone, this.done);
  }

  async save() {
    await this.poll();
    if (this.conflict) throw new Error("The file was changed elsewhere. Choose which changes to keep first.");
    const text = this.text;
    this.saving = text;
    const { is_saved } = await call("save", { text, base: this.isOnDisk ? this.saved : null });
    await this.poll();
    if (!is_saved) throw new Error("The file changed just now, and was not overwritten. Look at it, and save again.");
  }

  async readFile() {
    const before = [this.isServerGone, this.fileProblem].join();
    try {
      const { version, text } = await call("poll", { version: this.version });
      Object.assign(this, { version, isServerGone: false, fileProblem: "" });
      if (text !== undefined) this.takeFile(text);
    } catch (error) {
      if (error instanceof ServerGone) this.isServerGone = true;
      else this.fileProblem = /** @type {Error} */ (error).message;
    }
    if (before !== [this.isServerGone, this.fileProblem].join()) this.send("state");
  }

  /** @param {string | null} theirs */
  takeFile(theirs) {
    this.conflict = undefined;
    const isOwnSave = theirs === this.saving;
    this.saving = undefined;
    this.isOnDisk = theirs !== null;
    // A file that is gone may be in the middle of another editor's save, so the edits still build on its last text.
    if (theirs === null || theirs === this.saved || isOwnSave) {
      this.saved = theirs ?? this.saved;
      return this.show(this.text);
    }
    if (!this.isEdited || theirs === this.text) return this.buildOn(theirs, theirs);
    const merge = this.mergedWith(theirs);
    if (merge && merge.clashes.length === 0) {
      tell("The file was changed elsewhere. Your unsaved edits are on top of those changes.");
      return this.buildOn(theirs, merge.text);
    }
    this.conflict = { theirs, clashes: merge?.clashes ?? [] };
    this.send("state");
  }

  /**
   * Returns nothing if one of the texts is not valid TOML.
   * @param {string} theirs
   */
  mergedWith(theirs) {
    return [this.savedText, this.text, theirs].every(tryToParse)
      ? merged(this.savedText, this.text, theirs)
      : undefined;
  }

  /**
   * Older steps are forgotten, since undoing one would also undo the other editor's change.
   * @param {string} saved @param {string} text
   */
  buildOn(saved, text) {
    Object.assign(this, { saved, conflict: undefined, undone: [], done: text === saved ? [] : [saved] });
    this.lastGesture.name = "";
    this.show(text);
  }

  /**
   * Either choice can be taken back by undo.
   * @param {boolean} keepsMine
   */
  settleConflict(keepsMine) {
    const theirs = this.conflict?.theirs ?? "";
    const mine = this.mergedWith(theirs)?.text ?? this.text;
    this.buildOn(theirs, mine);
    if (!keepsMine) this.replace(theirs);
  }

  checkSoon() {
    this.timers.forEach(clearTimeout);
    this.timers = [setTimeout(this.check, CHECK_DELAY), setTimeout(this.advise, ADVICE_DELAY + this.adviceTook)];
  }

  /** @param {boolean} withAdvice */
  async runCheck(withAdvice) {
    const text = this.text;
    // readFile tells the designer if the server has gone.
    const answer = await call("check", { text, with_advice: withAdvice, names: this.gameNames }).catch(() => undefined);
    if (!answer || text !== this.text) return;
    const document = tryToParse(text);
    const pathOf = document && answer.findings.length > 0 ? pathsByLine(document) : () => [];
    const found = answer.findings.map((finding) => ({ ...finding, path: pathOf(finding.line) }));
    // The last warnings stay until new advice comes, so that they do not flicker while a slider moves.
    const isNew = (/** @type {Finding} */ old) => !old.is_error && !found.some((finding) => finding.text === old.text);
    this.findings = withAdvice ? found : [...found, ...this.findings.filter(isNew)];
    this.checkedText = text;
    if (answer.contents) this.takeContents(answer.contents);
    this.send("check");
  }

  /** @param {import("./server.js").Contents} contents */
  takeContents(contents) {
    this.contents = contents;
    this.rows = new Map();
    for (const [surface, kind, origin, sound, clips, synthesised, event, variants] of contents.cells) {
      if (!this.rows.has(surface)) this.rows.set(surface, []);
      this.rows.get(surface)?.push({ surface, kind, origin, sound, clips, synthesised, event, variants });
    }
  }
}

export const draft = new Draft();
