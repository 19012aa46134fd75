/**
 * A service's answer to C++.
 * @param {() => unknown} work
 * @param {(error: unknown) => string} explain
 */
export function attempt(work, explain = causeOf) {
  try {
    return { value: work() };
  } catch (error) {
    return { error: explain(error) };
  }
}

/**
 * Whatever was thrown, as words.
 * @param {unknown} error
 */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
