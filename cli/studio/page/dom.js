// Builds elements. Text is only ever set as text, so no name or note from a bank can become markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * `properties` may also hold attributes, such as "aria-label" or "role".
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & Record<string, unknown>} [properties]
 * @param {Child[]} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.includes("-") || name === "role") element.setAttribute(name, `${value}`);
    else Reflect.set(element, name, value);
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's content.
 * @param {Element} element @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter((child) => child)));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Shows a message for a few seconds, and has screen readers read it.
 * @param {string} text
 */
export function tell(text, isProblem = false) {
  fill(byId("toast"), h("div", { className: isProblem ? "problem" : "" }, text));
}

/**
 * Runs something that the designer asked for, and says why if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    tell(error instanceof Error ? error.message : `${error}`, true);
  }
}

/** @param {string} label @param {() => unknown} action @param {Record<string, unknown>} properties */
export const button = (label, action, properties = {}) =>
  h("button", { type: "button", onclick: () => attempt(action), ...properties }, label);

/** @param {string} label @param {Child[]} controls */
export const field = (label, ...controls) => h("label", { className: "field" }, h("span", {}, label), ...controls);

/**
 * It keeps the choice if that is still offered.
 * @param {HTMLSelectElement} select @param {string[]} values
 */
export function offer(select, values, emptyLabel = "") {
  if (JSON.stringify([...select.options].map((option) => option.value)) === JSON.stringify(values)) return select;
  const chosen = select.value;
  fill(select, ...values.map((value) => h("option", { value }, value || emptyLabel)));
  if (values.includes(chosen)) select.value = chosen;
  return select;
}

/**
 * Lets a text input suggest the values of a list that `suggest` fills.
 * @param {HTMLInputElement} input @param {string} list
 */
export function suggesting(input, list) {
  input.setAttribute("list", `suggested-${list}`);
  return input;
}

/** @param {string} list @param {string[]} values */
export function suggest(list, values) {
  const element = byId(`suggested-${list}`) ?? document.body.appendChild(h("datalist", { id: `suggested-${list}` }));
  const signature = values.join("\n");
  if (element.dataset.signature !== signature) fill(element, ...values.map((value) => h("option", { value })));
  element.dataset.signature = signature;
}

/**
 * Opens a dialog, which stays open and says why if `accept` fails.
 * @param {string} title @param {string} verb @param {() => unknown} accept @param {Child[]} content
 */
export function ask(title, verb, accept, ...content) {
  const problem = h("p", { className: "problem", role: "alert" });
  const submit = h("button", { className: "primary" }, verb);
  const dialog = document.body.appendChild(h("dialog", { "aria-label": title }));
  const form = dialog.appendChild(
    h(
      "form",
      {},
      h("h2", {}, title),
      ...content,
      problem,
      h(
        "div",
        { className: "actions" },
        button("Cancel", () => dialog.close()),
        submit,
      ),
    ),
  );
  dialog.onclose = () => dialog.remove();
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await accept();
      dialog.close();
    } catch (error) {
      problem.textContent = error instanceof Error ? error.message : `${error}`;
    }
    submit.disabled = false;
  };
  dialog.showModal();
}

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/**
 * Returns a function that starts `work`, or has it run once more if it is running.
 * @param {() => Promise<unknown>} work
 */
export function oneAtATime(work) {
  let isWanted = false;
  /** @type {Promise<void> | undefined} */
  let running;
  const drain = async () => {
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      running = undefined;
    }
  };
  return () => {
    isWanted = true;
    return running ?? (running = drain());
  };
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
