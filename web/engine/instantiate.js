/**
 * Starts one of the C++ modules from code that is compiled already.
 * @param {(options: object) => Promise<any>} create
 * @param {WebAssembly.Module} code
 * @returns {Promise<{module: any, memory: WebAssembly.Memory}>}
 */
export function instantiate(create, code) {
  return new Promise((resolve, reject) => {
    /** @type {WebAssembly.Memory} */
    let memory;
    create({
      /** @param {WebAssembly.Imports} imports @param {Function} receive */
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(code, imports).then((instance) => {
          memory = Object.values(instance.exports).filter((value) => value instanceof WebAssembly.Memory)[0];
          receive(instance, code);
        }, reject);
      },
    }).then((module) => resolve({ module, memory }), reject);
  });
}
