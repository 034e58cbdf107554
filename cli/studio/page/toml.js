// Reads TOML into a tree that knows where each value is written, so that toml_edit.js can change one value and
// leave every other byte alone. It does not judge a bank: the engine's own loader does that on the server.

/**
 * @typedef {import("./value").Value} Value
 * @typedef {string[]} Path
 */

/**
 * How a node is written. A `header` table has a [heading], an `implicit` one is only named by the headings of tables
 * under it, and a `dotted` one by dotted keys. `headers` is an array of [[headings]].
 * @typedef {"header" | "implicit" | "dotted" | "inline" | "array" | "headers" | "scalar"} Style
 */

export class Node {
  /** @param {Style} style @param {string} key @param {Node | undefined} parent */
  constructor(style, key, parent) {
    this.style = style;
    this.key = key;
    this.parent = parent;
    /** @type {Node[]} */
    this.children = [];
    /** @type {Value} */
    this.scalar = "";
    /** Where its key or its heading starts. */
    this.keyStart = 0;
    /** Where its value starts and ends. A heading is its table's value. */
    this.start = 0;
    this.end = 0;
    /** @type {Node | undefined} The last value that is written in this table, perhaps under a dotted key. */
    this.last = undefined;
    parent?.children.push(this);
  }

  get isTable() {
    return this.style !== "scalar" && this.style !== "array" && this.style !== "headers";
  }

  /** Whether it is written after a key or in an array, as one run of text. */
  get isLiteral() {
    return this.style === "scalar" || this.style === "array" || this.style === "inline";
  }

  /** @returns {Path} */
  get path() {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  /** @returns {Value} */
  get value() {
    if (this.style === "scalar") return this.scalar;
    if (!this.isTable) return this.children.map((child) => child.value);
    return Object.fromEntries(this.children.map((child) => [child.key, child.value]));
  }

  /**
   * Names in a bank ignore letter case.
   * @param {string} key
   */
  get(key) {
    if (!this.isTable) return undefined;
    return (
      this.children.find((child) => child.key === key) ?? this.children.find((child) => isSameName(child.key, key))
    );
  }

  /** @param {Path} path @returns {Node | undefined} */
  at(path) {
    return path.length === 0 ? this : this.get(path[0])?.at(path.slice(1));
  }

  /**
   * Itself and all that is under it.
   * @returns {Node[]}
   */
  all() {
    return [this, ...this.children.flatMap((child) => child.all())];
  }
}

/** @param {string} a @param {string} b */
export const isSameName = (a, b) => a.length === b.length && a.toLowerCase() === b.toLowerCase();

const BLANK = /(?:[\s\uFEFF]+|#[^\r\n]*)*/y;
const SPACES = /[ \t]*/y;
const BARE_KEY = /[\w-]+/y;
const STRING = /"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^\\"\n])*"|'[^'\n]*'/y;
const BARE_VALUE = /[\w+.:-]+/y;
const ESCAPES = new Map(Object.entries({ b: "\b", t: "\t", n: "\n", f: "\f", r: "\r" }));

/** @param {string} quoted */
function unquote(quoted) {
  const isLong = quoted.length >= 6 && quoted.startsWith(quoted[0].repeat(3));
  const text = isLong
    ? quoted
        .slice(3, -3)
        .replace(/^\r?\n/, "")
        .replace(/\r\n/g, "\n")
    : quoted.slice(1, -1);
  if (quoted[0] === "'") return text;
  return text.replace(/\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8})|(\s+)|(.))/g, (_, short, long, blank, letter) =>
    short || long ? String.fromCodePoint(parseInt(short ?? long, 16)) : blank ? "" : (ESCAPES.get(letter) ?? letter),
  );
}

class Parser {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.at = 0;
    /** @type {string[]} */
    this.comments = [];
  }

  /** @param {RegExp} pattern */
  take(pattern) {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0] ?? "";
    this.at += found.length;
    return found;
  }

  /** @param {string} mark */
  accept(mark) {
    const isThere = this.text.startsWith(mark, this.at);
    if (isThere) this.at += mark.length;
    return isThere;
  }

  /** @param {unknown} isFine */
  require(isFine) {
    if (!isFine) throw new SyntaxError("This is not valid TOML.");
  }

  skipBlank() {
    this.comments.push(...(this.take(BLANK).match(/#[^\r\n]*/g) ?? []));
  }

  keys() {
    const keys = [];
    do {
      this.take(SPACES);
      const quoted = this.take(STRING);
      keys.push(quoted ? unquote(quoted) : this.take(BARE_KEY));
      this.require(quoted || keys[keys.length - 1]);
      this.take(SPACES);
    } while (this.accept("."));
    return keys;
  }

  /**
   * Finds or makes the table.
   * @param {Node} parent @param {string} key @param {Style} style
   */
  enter(parent, key, style) {
    const table = parent.children.find((child) => child.key === key) ?? new Node(style, key, parent);
    this.require(!table.isLiteral);
    return table;
  }

  /** @param {Node} root */
  heading(root) {
    const start = this.at;
    const isListed = this.accept("[[") || !this.accept("[");
    const keys = this.keys();
    this.require(this.accept(isListed ? "]]" : "]"));
    let table = root;
    keys.forEach((key, index) => {
      if (table.style === "headers") table = table.children[table.children.length - 1];
      table = this.enter(table, key, isListed && index === keys.length - 1 ? "headers" : "implicit");
    });
    if (isListed) table = new Node("header", `${table.children.length}`, table);
    return Object.assign(table, { style: "header", keyStart: start, start, end: this.at });
  }

  /** @param {Node} holder */
  entry(holder) {
    const keyStart = this.at;
    const keys = this.keys();
    const tables = [holder];
    for (const key of keys.slice(0, -1)) tables.push(this.enter(tables[tables.length - 1], key, "dotted"));
    this.require(this.accept("="));
    this.take(SPACES);
    const node = Object.assign(this.value(keys[keys.length - 1], tables[tables.length - 1]), { keyStart });
    for (const table of tables) table.last = node;
  }

  /** @param {string} key @param {Node} parent */
  value(key, parent) {
    const node = Object.assign(new Node("scalar", key, parent), { start: this.at, keyStart: this.at });
    if (this.accept("[")) {
      node.style = "array";
      this.items("]", () => this.value(`${node.children.length}`, node));
    } else if (this.accept("{")) {
      node.style = "inline";
      this.items("}", () => this.entry(node));
    } else {
      node.scalar = this.scalar();
    }
    node.end = this.at;
    return node;
  }

  /** @param {string} closer @param {() => unknown} readItem */
  items(closer, readItem) {
    for (this.skipBlank(); !this.accept(closer); this.skipBlank()) {
      readItem();
      this.skipBlank();
      this.require(this.accept(",") || this.text.startsWith(closer, this.at));
    }
  }

  scalar() {
    const quoted = this.take(STRING);
    if (quoted) return unquote(quoted);
    const word = this.take(BARE_VALUE);
    this.require(word);
    return word === "true" || word === "false" ? word === "true" : Number(word.replace(/_/g, ""));
  }
}

/** @typedef {{text: string, root: Node, comments: string[]}} Document */

/** @type {Document[]} One edit reads the same text several times, so the last few are kept. */
const recent = [];
const RECENT_KEPT = 4;

/**
 * Throws a SyntaxError if the text cannot be read.
 * @param {string} text @returns {Document}
 */
export function parse(text) {
  const known = recent.find((document) => document.text === text);
  if (known) return known;
  const parser = new Parser(text);
  const root = new Node("header", "", undefined);
  let table = root;
  for (parser.skipBlank(); parser.at < text.length; parser.skipBlank()) {
    if (text[parser.at] === "[") table = parser.heading(root);
    else parser.entry(table);
  }
  recent.unshift({ text, root, comments: parser.comments });
  recent.splice(RECENT_KEPT);
  return recent[0];
}

/**
 * Returns nothing if the text cannot be read.
 * @param {string} text
 */
export function tryToParse(text) {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Reads one value, such as `[1, 2]`.
 * @param {string} text
 */
export const parseValue = (text) => tryToParse(`value = ${text}`)?.root.get("value")?.value;

/**
 * The path of the first key or heading on a line, counted from 1.
 * @param {Document} document @returns {(line: number) => Path}
 */
export function pathsByLine({ text, root }) {
  const starts = [0, ...[...text.matchAll(/\n/g)].map((found) => (found.index ?? 0) + 1), Infinity];
  const written = root.all().filter((node) => node.end > 0);
  return (line) =>
    written.find((node) => node.keyStart >= starts[line - 1] && node.keyStart < starts[line])?.path ?? [];
}
