/** Emscripten's output, which scripts/build-site.js resolves. Embind's exports are described where they are bound. */
declare module "#wasm/*" {
  export default function create(options?: object): Promise<any>;
}

/** Of the engine and its models, which scripts/build-site.js puts into the page's code. */
declare const ENGINE_HASH: string;
