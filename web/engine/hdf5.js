/**
 * The first of `datasets` that an HDF5 file has, with the numeric attributes of its root.
 * @param {Awaited<ReturnType<import("./types.js").Platform["mountHdf5"]>>} mounted
 * @param {string[]} datasets
 * @param {number} maxValues
 */
export function readHdf5({ h5wasm, path }, datasets, maxValues) {
  h5wasm.Module.activate_throwing_error_handler();
  let file;
  try {
    file = new h5wasm.File(path, "r");
  } catch {
    throw new Error("this is not a whole HDF5 file; copy it again from where it was made.");
  }
  try {
    const present = new Set(file.paths().map((name) => `/${name}`));
    const name = datasets.find((candidate) => present.has(candidate) || present.has(`/${candidate}`));
    const dataset = name && file.get(name);
    if (!(dataset instanceof h5wasm.Dataset)) throw new Error(`the file has none of ${datasets.join(", ")}.`);
    const shape = dataset.shape ?? [];
    if (shape.reduce((count, length) => count * length, 1) > maxValues) {
      throw new Error(`${name} has ${shape.join(" x ")} values, and the limit is ${maxValues}.`);
    }
    const values = dataset.value;
    if (!(values instanceof Float32Array || values instanceof Float64Array)) {
      throw new Error(`${name} is not an array of floating-point numbers.`);
    }
    const attributes = Object.entries(file.attrs)
      .map(([key, attribute]) => [key, [attribute.json_value].flat(4).filter((value) => typeof value === "number")])
      .filter(([, numbers]) => numbers.length);
    return { shape, values, attributes };
  } finally {
    file.close();
  }
}
