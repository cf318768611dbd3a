/** The compiled files of the app. Implemented in `src/native/compiled.rs`. */
declare const __bytecode: {
  /** Whether there are any. */
  readonly isUsed: boolean;
  has(path: string): boolean;
  /** The module `bytecode/support/support.js`. */
  support(): ModuleBody;
  /** The JSON of the support's `Description` of a file. */
  describe(path: string): string;
  /** Where a file's blocks count their runs. */
  counts(path: string): Uint32Array;
  /** Translates and compiles one method of a file. */
  method(path: string, method: number, role: number): unknown;
  /** `@ohos.router` for `@ohos:router`, and `libentry.so` for a native library. */
  asWritten(specifier: string): string;
  /** The `type.name` of the system's resource with this place among them. */
  systemResource(order: number): string | undefined;
  /** Set by the runtime: the body of a compiled file. */
  bodyOf(path: string): ModuleBody;
};
