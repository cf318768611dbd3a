/** What the loader hands to each lowered module. */
interface ModuleScope {
  require(specifier: string): object;
  import(specifier: string): Promise<object>;
  /** The module's namespace, to which a file of the runtime assigns. */
  exports: object;
  define(getters: Record<string, () => unknown>): void;
  reexport(namespace: object): void;
  settle(names: string[]): void;
  commonJs(body: (module: object, exports: object, require: (specifier: string) => unknown) => void): void;
}

/** What the loader adds for a module of the app. */
interface ThreadScope {
  /** The module runs once for all threads. */
  share(): void;
  concurrent(work: object): object;
  sendable(work: object): object;
  /** The `require` of the thread that is running. */
  thread(): (specifier: string) => object;
}

type ModuleBody = (scope: ModuleScope & Partial<ThreadScope>, ...stamps: Float64Array[]) => void;

/** The process's link to the device. Implemented in `src/native/host.rs` and `faults.rs`. */
declare const __host: {
  /** The profile, as JSON. */
  profile(): string;
  /** The installed app's manifests, as JSON. */
  manifest(): string;
  readonly pid: number;
  readonly uid: number;
  /** The device's clock when the process began. */
  readonly startedAt: number;
  /** The device's clock when it was switched on. */
  readonly bootedAt: number;
  readonly utcOffsetMinutes: number;
  /** The next number of the seeded sequence, from 0 up to 1. */
  random(): number;
  /** `level` is hilog's: 3 for debug up to 7 for fatal. */
  log(level: number, domain: number, tag: string, text: string): void;
  /** One line of `sdk/facts.tsv`, as JSON. */
  facts(key: string): string | undefined;
  /** The names of the facts of one kind, such as `enum`. */
  factNames(kind: string): string[];
  /** The limits of the device's own that the process has reached since the last call. */
  capsReached(): string[];

  /** Compiles a file of the runtime, or of the app. */
  compile(path: string, inRuntime: boolean): ModuleBody;
  /** The app's file that `specifier` names when `importer` imports it. */
  resolve(importer: string, specifier: string): string | undefined;
  resolveRuntime(importer: string, specifier: string): string | undefined;
  hasRuntimeFile(path: string): boolean;
  /** Loads a module of the runtime by its path from this folder, such as `system/@ohos.hilog.ts`. */
  requireRuntime(path: string): Record<string, unknown>;
  /** Makes the scope and the namespace of a new module. */
  link(
    require: (specifier: string) => object,
    load: (specifier: string) => Promise<object>,
  ): [ModuleScope, Record<string, unknown>];

  /** `file:line` of the app's innermost frame in a stack trace. */
  appPlace(stack: string): string | undefined;
  /** `file:line` of the innermost frame, if that is the runtime's own code. */
  runtimeOrigin(stack: string): string | undefined;
  /** Starts a fresh work budget, and tells the device the time. Gives the operations of the process so far. */
  beginTask(time: number): number;
  /** The operations that stand for the six seconds of the system's watchdog. */
  readonly taskBudget: number;
  /** Calls `work` with a budget of its own. If it overruns that, it is cut off, and this gives its `file:line`. */
  inBackground(work: () => void): string | undefined;
  /** Runs promise jobs until none is left. */
  drainJobs(): void;
  /** Set by the runtime. The engine calls it when a promise is rejected with no handler, or gains one later. */
  trackRejection(promise: Promise<unknown>, reason: unknown, handled: boolean): void;
  /** Set by the runtime: what the device calls, with JSON both ways. */
  call(method: string, args: string): string;
  /** Where the statements of a compiled file note when they run, and the clock that they read. */
  stamps(path: string): Float64Array[];
  /** Notes something that the app was given: the JSON of a `Given` in `src/blame/history.rs`. */
  gave(given: string): void;
  /** The gaps and simulated calls that led to an error. */
  suspects(message: string, stack: string): string[];
  /** Whether the process is to log its signs. */
  readonly isWatched: boolean;
  /** As `suspects`, for an error that may come at every step: the answer for a line is remembered. */
  causes(message: string, stack: string): string[];
  /** Set by the runtime. The engine calls it as it makes an error that comes of a mistake in the code. */
  noteMistake?: (error: Error) => void;
  /** The app's statements so far, with so many more for each call on a file or a database. */
  work(): number;
  /** The function in which the present task has mostly been, and its `file:line`. */
  hotSpot(): [string, string] | undefined;
  /** Notes what the user has typed into a field. */
  typed(field: number, text: string, isPassword: boolean): void;
  /** Which of `a password`, `a token`, `an identifier` and `the location` a text holds. */
  secretsIn(text: string): string[];
  /** Reports a fault that does not end the process: the JSON of a `Thrown` in `src/engine/mod.rs`. */
  asyncError(thrown: string): void;
  /** These three end the process. No `catch` or `finally` runs. */
  crash(thrown: string): never;
  freeze(): never;
  exit(): never;
  /** Tells the device which abilities run, as JSON. */
  setAbilities(abilities: string): void;
  /** Asks the device to start another app's ability. False if there is no such ability. */
  startAbility(want: string): boolean;
  /** Passes on what a test process asks for: the JSON of a `TestRequest` in `src/device/testing.rs`. */
  requestForTest(request: string): void;
  /** Tells the device that the app has turned the screen. */
  rotate(quarterTurns: number): void;
  /** Has the scene take up the device's settings, in the colour mode that the app has chosen. */
  showProfile(dark: boolean): void;
  heapBytes(): number;

  /** The best value for the configuration, as JSON; a media resource gives its path in the package. */
  resource(type: string, name: string, configuration: string): string | undefined;
  resourceId(type: string, name: string): number | undefined;
  /** `type.name` */
  resourceName(id: number): string | undefined;
  /** The path in the package of a raw file. */
  rawFile(name: string): string | undefined;
  rawFileNames(folder: string): string[];
  /** Reads a file of the package, a stored image, a sandbox path or a `file://` URI. */
  asset(source: string): ArrayBuffer | undefined;
  /** Keeps encoded image bytes where the painter finds them, and gives their source key. */
  storeImage(bytes: Uint8Array): string;
  /** Small values that the system keeps for the app until its data is cleared. */
  setting(key: string): string | undefined;
  setSetting(key: string, value: string | undefined): void;
};
