/** The unseen elements over the canvas's widgets; src/ui/platform/controls.hpp is the other side. */

/** @typedef {[left: number, top: number, right: number, bottom: number]} Edges */
/**
 * @typedef {object} Control
 * @property {number} id
 * @property {keyof typeof KINDS} role
 * @property {string} label
 * @property {string} value
 * @property {boolean} selected
 * @property {boolean} enabled
 * @property {boolean} covered
 * @property {Edges} area
 * @property {Edges} visible
 */
/**
 * @typedef {object} Actions
 * @property {(id: number) => void} press
 * @property {(id: number, steps: number) => void} step
 * @property {(id: number, words: string) => void} type
 * @property {(id: number) => void} focus
 * @property {(x: number, y: number, distance: number) => void} scroll
 * @property {(id: number, chosen: {path: string, blob: Blob}[]) => void} choose
 */

// No picker has an `accept` list: an iPad would grey out every extension that it does not know.
const KINDS = {
  text: { tag: "p" },
  alert: { tag: "p", role: "alert" },
  picture: { tag: "div", role: "img" },
  button: { tag: "button" },
  toggle: { tag: "button", role: "switch" },
  slider: { tag: "div", role: "slider", tabindex: "0" },
  field: { tag: "input", type: "text", autocomplete: "off", enterkeyhint: "done" },
  number: { tag: "input", type: "text", autocomplete: "off", enterkeyhint: "done", inputmode: "decimal" },
  lines: { tag: "textarea" },
  files: { tag: "input", type: "file", multiple: "" },
  folder: { tag: "input", type: "file", webkitdirectory: "" },
};

/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @type {(element: HTMLElement, actions: Actions) => void} */
function forwardScrolling(element, actions) {
  let lastY = 0;
  element.addEventListener("pointerdown", (event) => (lastY = event.clientY));
  element.addEventListener("pointermove", ({ pointerType, clientX, clientY }) => {
    if (pointerType !== "touch" || element === document.activeElement) return;
    actions.scroll(clientX, clientY, lastY - clientY);
    lastY = clientY;
  });
  element.addEventListener("wheel", (event) => actions.scroll(event.clientX, event.clientY, event.deltaY), {
    passive: true,
  });
}

/** @type {(field: HTMLInputElement, control: Control, actions: Actions) => void} */
function listenToField(field, { id, role }, actions) {
  // A number counts once it is whole; words count as they are typed, so that none are lost.
  field.addEventListener(role === "number" ? "change" : "input", () => actions.type(id, field.value));
  field.addEventListener("focus", () => role === "number" && field.select());
  field.addEventListener("blur", () => (field.value = field.dataset.value ?? ""));
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" || (key === "Enter" && role !== "lines")) document.getElementById("canvas")?.focus();
  });
}

/** @type {(picker: HTMLInputElement, id: number, actions: Actions) => void} */
function listenToPicker(picker, id, actions) {
  picker.addEventListener("change", () => {
    const chosen = Array.from(picker.files ?? [], (blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
    picker.value = "";
    actions.choose(id, chosen);
  });
}

/** @type {(control: Control, actions: Actions) => HTMLElement} */
function create(control, actions) {
  const { id, role } = control;
  const { tag, ...attributes } = KINDS[role];
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.dataset.kind = role;
  element.addEventListener("focus", () => actions.focus(id));
  if (tag === "button") element.addEventListener("click", () => actions.press(id));
  if (role === "slider") element.addEventListener("keydown", ({ key }) => actions.step(id, ARROW_STEPS[key] ?? 0));
  if (tag === "input" || tag === "textarea") {
    const input = /** @type {HTMLInputElement} */ (element);
    forwardScrolling(input, actions);
    if (input.type === "file") listenToPicker(input, id, actions);
    else listenToField(input, control, actions);
  }
  return element;
}

/** @type {(element: HTMLElement, control: Control) => void} */
function update(element, { role, label, value, selected, enabled, covered, area, visible }) {
  const [left, top, right, bottom] = area;
  const hidden = [visible[1] - top, right - visible[2], bottom - visible[3], visible[0] - left];
  Object.assign(element.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${right - left}px`,
    height: `${bottom - top}px`,
    clipPath: hidden.some((edge) => edge !== 0) ? `inset(${hidden.join("px ")}px)` : "",
  });
  element.toggleAttribute("inert", covered);
  element.dataset.value = value;
  if (role === "text" || role === "alert") {
    element.textContent = label;
    return;
  }
  element.setAttribute("aria-label", label);
  element.toggleAttribute("disabled", !enabled);
  if (role === "toggle") element.setAttribute("aria-checked", String(selected));
  if (role === "button") element.setAttribute("aria-pressed", String(selected));
  if (role === "button") element.setAttribute("aria-description", value);
  if (role === "slider") element.setAttribute("aria-valuetext", value);
  if (["field", "number", "lines"].includes(role) && element !== document.activeElement) {
    /** @type {HTMLInputElement} */ (element).value = value;
  }
}

/**
 * Tab and screen readers follow the order of drawing. The focused element stays put, as moving it would blur it.
 * @type {(layer: HTMLElement, elements: HTMLElement[]) => void}
 */
function putInOrder(layer, elements) {
  let next = layer.firstElementChild;
  for (const element of elements) {
    if (element === next || element === document.activeElement) next = element.nextElementSibling;
    else layer.insertBefore(element, next);
  }
}

/**
 * Returns the function that takes each frame's controls. One that has not changed comes as its id.
 * @param {HTMLElement} layer
 * @param {Actions} actions
 */
export function mirrorControls(layer, actions) {
  /** @type {Map<number, HTMLElement>} */
  const elements = new Map();
  // An on-screen keyboard shrinks the page, and may leave the field that raised it out of sight.
  addEventListener("resize", () => {
    for (const [id, element] of elements) if (element === document.activeElement) actions.focus(id);
  });
  return (/** @type {(Control | number)[]} */ controls) => {
    const present = new Set(controls.map((control) => (typeof control === "number" ? control : control.id)));
    for (const [id, element] of elements) {
      if (present.has(id)) continue;
      elements.delete(id);
      element.remove();
    }
    for (const control of controls) {
      if (typeof control === "number") continue;
      let element = elements.get(control.id);
      if (element?.dataset.kind !== control.role) {
        element?.remove();
        elements.set(control.id, (element = create(control, actions)));
      }
      update(element, control);
    }
    putInOrder(
      layer,
      [...present].flatMap((id) => elements.get(id) ?? []),
    );
  };
}
