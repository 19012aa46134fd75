/** What src/project/script_values.hpp reads and writes. */
export type Outcome = { reply: Uint8Array } | { error: { kind: string; cause: string; file: string } };
export type FileRef = { path: string; key: string; size: number };
export type Urgency = "interactive" | "normal" | "idle";
export type Message = { name: string; request: Uint8Array };
export type Answer = { outcome: Outcome; timings: Record<string, number>; loadingMs: number; heapBytes: number };
export type Tensor = { name: string; shape: ArrayLike<number>; values: Float32Array };

/** An engine, wherever it runs. */
export interface Runner {
  /** Settles once the engine has started. */
  ready: Promise<void>;
  answer(message: Message, onProgress: (fraction: number) => void): Promise<Answer>;
  stop(): void;
}

export interface Listener {
  onFinished(ticket: number, outcome: Outcome): void;
  onProgress(ticket: number, fraction: number): void;
}

/** What differs between a browser's worker and Node. */
export interface Platform {
  /** Fills `bytes` or throws. */
  read(key: string, offset: number, bytes: Uint8Array): void;
  /** A file of the built site. */
  asset(name: string): Promise<Uint8Array>;
  /** A path under which h5wasm can open the file. */
  mountHdf5(key: string): Promise<{ h5wasm: typeof import("h5wasm"); path: string }>;
}
