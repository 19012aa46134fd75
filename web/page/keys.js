const MODIFIERS = /^(Control|Meta|Shift|Alt)$/;

/** @param {KeyboardEvent} event */
function isForTheBrowser({ key, target, ctrlKey, metaKey }) {
  if (MODIFIERS.test(key)) return false;
  if (target instanceof Element && target.matches("[type=text], textarea, [role=slider]")) return true;
  if (ctrlKey || metaKey) return !/^[zy]$/i.test(key);
  return /^(Tab|Enter| |F\d+)$/.test(key);
}

/** SDL cancels every key that reaches the window, so typing, Tab and the browser's shortcuts stop short of it. */
export function shareKeyboard() {
  for (const name of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    document.addEventListener(name, (event) => isForTheBrowser(event) && event.stopPropagation());
  }
}
