// Changes values in TOML text. Comments, order, spacing and line ends stay as the designer wrote them.
import { parse } from "./toml.js";

/** @typedef {import("./toml.js").Value} Value */
/** @typedef {import("./toml.js").Path} Path */
/** @typedef {import("./toml.js").Node} Node */
/** @typedef {{path: Path, before: Value | undefined, after: Value | undefined}} Change */

const LONGEST_ONE_LINE_ARRAY = 80; // characters

/** @param {Value | undefined} value @returns {value is {[key: string]: Value}} */
export const isTable = (value) => typeof value === "object" && !Array.isArray(value);

/** @param {Value | undefined} a @param {Value | undefined} b */
export const isEqual = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {string} text */
const quoted = (text) => JSON.stringify(text).replace(/\u007F/g, "\\u007F");

/** @param {Path} path */
export const dotted = (path) => path.map((key) => (/^[\w-]+$/.test(key) ? key : quoted(key))).join(".");

/** @param {Value} value @returns {string} */
export function literal(value) {
  if (typeof value === "string") return quoted(value);
  if (isTable(value)) {
    const entries = Object.entries(value).map(([key, inner]) => `${dotted([key])} = ${literal(inner)}`);
    return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
  }
  if (!Array.isArray(value)) return `${value}`;
  const items = value.map(literal);
  const line = `[${items.join(", ")}]`;
  return line.length <= LONGEST_ONE_LINE_ARRAY ? line : `[\n${items.map((item) => `  ${item},\n`).join("")}]`;
}

/**
 * New lines end as the text's do.
 * @param {string} text @param {number} start @param {number} end @param {string} addition
 */
function spliced(text, start, end, addition) {
  return (
    text.slice(0, start) + (text.includes("\r\n") ? addition.replace(/\r?\n/g, "\r\n") : addition) + text.slice(end)
  );
}

/** @param {string} text @param {number} at */
const lineStart = (text, at) => Math.max(text.lastIndexOf("\n", at - 1) + 1, text.startsWith("\uFEFF") ? 1 : 0);

/**
 * Just after the line's end.
 * @param {string} text @param {number} at
 */
const nextLine = (text, at) => text.indexOf("\n", at) + 1 || text.length;

/** @param {string} text @param {number} at */
const indentAt = (text, at) => /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? "";

/** @param {string} text @param {number} at @param {string} lines */
function withLinesAt(text, at, lines) {
  const isOpen = at > lineStart(text, at);
  return spliced(text, at, at, (isOpen ? "\n" : "") + lines);
}

/** @param {Path} path @param {Value} value @returns {Value} */
const nested = (path, value) => path.reduceRight((inner, key) => Object.fromEntries([[key, inner]]), value);

/**
 * The table in whose section or braces the node is written.
 * @param {Node} node @returns {Node}
 */
const holderOf = (node) => (node.style === "dotted" && node.parent ? holderOf(node.parent) : node);

/**
 * Where the comma after an item is, or -1.
 * @param {string} text @param {Node} item
 */
function commaAfter(text, item) {
  const gap = Object.assign(/(?:\s|#[^\n]*\n)*,/y, { lastIndex: item.end });
  return gap.test(text) ? gap.lastIndex - 1 : -1;
}

/**
 * Removes text, and its line too if nothing else is on it. A comment stays.
 * @param {string} text @param {number} start @param {number} end
 */
function withoutSpan(text, start, end) {
  const [first, next] = [lineStart(text, start), nextLine(text, end)];
  const rest = text.slice(end, next);
  if (text.slice(first, start).trim() === "" && rest.trim() === "") return spliced(text, first, next, "");
  return spliced(text, start, end + (/^[ \t]*/.exec(rest)?.[0].length ?? 0), "");
}

/**
 * Removes one heading, one `key = value`, or one item of an array.
 * @param {string} text @param {Node} node
 */
function withoutStatement(text, node) {
  if (node.style === "header") {
    const blankBefore = /\n(\r?\n)$/.exec(text.slice(Math.max(node.start - 3, 0), node.start))?.[1].length ?? 0;
    const isSpaced = /^\s*?\n(\r?\n|$)|^$/.test(text.slice(node.end, node.end + 8));
    return withoutSpan(text, node.start - (isSpaced ? blankBefore : 0), node.end);
  }
  const holder = holderOf(/** @type {Node} */ (node.parent));
  if (!holder.isLiteral) return withoutSpan(text, node.keyStart, node.end);
  const comma = commaAfter(text, node);
  if (comma >= 0) return withoutSpan(spliced(text, comma, comma + 1, ""), node.keyStart, node.end);
  // The last item takes the comma before it along, since an inline table may not end in one.
  const before = /,[ \t]*$/.exec(text.slice(holder.start, node.keyStart))?.[0].length;
  return before ? spliced(text, node.keyStart - before, node.end, "") : withoutSpan(text, node.keyStart, node.end);
}

/** @param {Node} node @returns {Node[]} */
function statementsOf(node) {
  if (node.isLiteral) return [node];
  return [...(node.style === "header" ? [node] : []), ...node.children.flatMap(statementsOf)];
}

/**
 * Removes a key with all that is under it.
 * @param {string} text @param {Path} path @returns {string}
 */
export function without(text, path) {
  const node = parse(text).root.at(path);
  if (!node) return text;
  const statements = statementsOf(node).sort((a, b) => b.keyStart - a.keyStart);
  return statements.reduce(withoutStatement, text);
}

/** @param {string} text @param {Node} array @param {Value[]} items */
function withItemsAppended(text, array, items) {
  const last = array.children[array.children.length - 1];
  const comma = commaAfter(text, last);
  const isOnOwnLine =
    lineStart(text, last.start) > array.start && nextLine(text, Math.max(last.end, comma)) < array.end;
  if (!isOnOwnLine) {
    const line = items.map((item) => `, ${literal(item)}`).join("");
    return spliced(
      text,
      last.end,
      last.end,
      line.length <= LONGEST_ONE_LINE_ARRAY ? line : items.map((item) => `,\n  ${literal(item)}`).join(""),
    );
  }
  const lines = items.map((item) => `${indentAt(text, last.start)}${literal(item)},\n`).join("");
  const longer = withLinesAt(text, nextLine(text, Math.max(last.end, comma)), lines);
  return comma >= 0 ? longer : spliced(longer, last.end, last.end, ",");
}

/**
 * An array is changed item by item, so that the comments in it stay.
 * @param {string} text @param {Node} node @param {Value} value
 */
function withLiteral(text, node, value) {
  if (isEqual(node.value, value)) return text;
  if (node.style !== "array" || !Array.isArray(value) || node.children.length === 0)
    return spliced(text, node.start, node.end, literal(value));
  const kept = [...node.children];
  /** @type {Node[]} */
  const removed = [];
  for (let index = 0; kept.length > value.length;) {
    if (index < value.length && isEqual(kept[index].value, value[index])) index++;
    else removed.push(...kept.splice(index, 1));
  }
  let edited = value.length > kept.length ? withItemsAppended(text, node, value.slice(kept.length)) : text;
  for (const item of [...node.children].reverse())
    edited = removed.includes(item)
      ? withoutStatement(edited, item)
      : withLiteral(edited, item, value[kept.indexOf(item)]);
  return edited;
}

/**
 * A new section goes after the last of its relatives.
 * @param {string} text @param {Node} relative @param {Path} path @param {{[key: string]: Value}} members
 */
function withSection(text, relative, path, members) {
  const end = statementsOf(relative).reduce((most, node) => Math.max(most, node.end), 0);
  const lines = Object.entries(members).map(([key, value]) => `${dotted([key])} = ${literal(value)}\n`);
  return withLinesAt(
    text,
    relative.parent ? nextLine(text, end) : text.length,
    `\n[${dotted(path)}]\n${lines.join("")}`,
  );
}

/** @param {string} text @param {Node} table @param {Path} rest @param {Value} value */
function withNewKey(text, table, rest, value) {
  const holder = holderOf(table);
  const entry = `${dotted([...table.path.slice(holder.path.length), ...rest])} = ${literal(value)}`;
  const last = table.last;
  if (holder.style === "inline")
    return last
      ? spliced(text, last.end, last.end, `, ${entry}`)
      : spliced(text, table.start, table.end, `{ ${entry} }`);
  if (table.style !== "dotted") {
    const path = [...table.path, ...rest];
    if (isTable(value)) return withSection(text, table, path, value);
    if (rest.length > 1 || table.style === "implicit")
      return withSection(text, table, path.slice(0, -1), Object.fromEntries([[rest[rest.length - 1], value]]));
  }
  if (last) return withLinesAt(text, nextLine(text, last.end), `${indentAt(text, last.keyStart)}${entry}\n`);
  if (table.parent) return withLinesAt(text, nextLine(text, table.end), `${entry}\n`);
  // A key of the top level must come before every heading.
  const first = statementsOf(table)
    .slice(1)
    .reduce((least, node) => Math.min(least, node.keyStart), text.length);
  return withLinesAt(text, first < text.length ? lineStart(text, first) : first, `${entry}\n`);
}

/**
 * Sets a key, or removes it if `value` is undefined.
 * @param {string} text @param {Path} path @param {Value | undefined} value @returns {string}
 */
export function withValue(text, path, value) {
  if (value === undefined) return without(text, path);
  let node = parse(text).root;
  let rest = path;
  for (let next; rest.length > 0 && (next = node.get(rest[0])); rest = rest.slice(1)) node = next;
  if (rest.length > 0 && node.isTable) return withNewKey(text, node, rest, value);
  if (node.isLiteral) return withLiteral(text, node, nested(rest, value));
  return withValue(without(text, node.path), path, value);
}

/**
 * Lists the values that differ. An array counts as one value.
 * @param {Value | undefined} before @param {Value | undefined} after @param {Path} path @returns {Change[]}
 */
export function changesBetween(before, after, path = []) {
  const isFilled = (/** @type {Value | undefined} */ value) => isTable(value) && Object.keys(value).length > 0;
  const goesInside = isTable(after) && (isTable(before) || (before === undefined && isFilled(after)));
  if (!goesInside) return isEqual(before, after) ? [] : [{ path, before, after }];
  const [old, now] = [before, after].map((table) => new Map(Object.entries(table ?? {})));
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((key) =>
    changesBetween(old.get(key), now.get(key), [...path, key]),
  );
}

/**
 * Makes the changes from `base` to `mine` again in `theirs`. `clashes` are the changes that meet one of theirs.
 * Comments that only `mine` has are added at the end. Throws a SyntaxError if one of the texts cannot be read.
 * @param {string} base @param {string} mine @param {string} theirs
 */
export function merged(base, mine, theirs) {
  const [old, own, other] = [base, mine, theirs].map(parse);
  const changes = changesBetween(old.root.value, own.root.value);
  const theirChanges = changesBetween(old.root.value, other.root.value);
  /** @param {Path} a @param {Path} b */
  const overlap = (a, b) => a.every((key, index) => index >= b.length || key.toLowerCase() === b[index].toLowerCase());
  const clashes = changes
    .filter(({ path }) => theirChanges.some((change) => overlap(path, change.path)))
    .map(({ path, after }) => ({ path, before: other.root.at(path)?.value, after }))
    .filter(({ before, after }) => !isEqual(before, after));
  const text = changes.reduce((edited, { path, after }) => withValue(edited, path, after), theirs);
  const known = new Set([...old.comments, ...other.comments]);
  const comments = own.comments.filter((comment) => !known.has(comment)).map((comment) => `${comment}\n`);
  return { text: comments.length > 0 ? withLinesAt(text, text.length, comments.join("")) : text, clashes };
}
