// What the probes' runtime uses of the platform, so that it can be type-checked without an SDK.

declare module '@ohos.file.fs' {
  const fs: {
    OpenMode: { WRITE_ONLY: number; CREATE: number; APPEND: number };
    accessSync(path: string): boolean;
    closeSync(file: { fd: number }): void;
    openSync(path: string, mode: number): { fd: number };
    writeSync(fd: number, text: string): number;
  };
  export default fs;
}

declare module '@ohos.systemDateTime' {
  const systemDateTime: {
    TimeType: { STARTUP: number };
    getUptime(type: number, inNanoseconds: boolean): number;
  };
  export default systemDateTime;
}

declare module '@ohos.app.ability.abilityDelegatorRegistry' {
  interface Context {
    createModuleContext(module: string): Context;
    resourceManager: { getRawFileContentSync(path: string): Uint8Array };
  }
  const registry: {
    getArguments(): { bundleName: string; parameters: Record<string, string | undefined> };
    getAbilityDelegator(): {
      executeShellCommand(...args: unknown[]): unknown;
      finishTest(...args: unknown[]): unknown;
      getAppContext(): Context;
      getCurrentTopAbility(): Promise<{ context: object }>;
      printSync(message: string): void;
      setMockList(mocks: Record<string, string>): void;
      startAbility(want: object): Promise<void>;
    };
  };
  export default registry;
}

declare module '@ohos.multimedia.image' {
  const image: { createImagePacker(): { packing(pixels: object, options: object): Promise<ArrayBuffer> } };
  export default image;
}

declare module '@ohos.util' {
  const util: { Base64Helper: new () => { encodeToStringSync(bytes: Uint8Array): string } };
  export default util;
}

declare module '@ohos.window' {
  interface PixelMap {
    getImageInfo(): Promise<{ size: { width: number } }>;
    release(): Promise<void>;
    scale(x: number, y: number): Promise<void>;
  }
  const window: { getLastWindow(context: object): Promise<{ snapshot(): Promise<PixelMap> }> };
  export default window;
}

declare module '@ohos/hypium' {
  export const Core: { getInstance(): Record<string, unknown> };
  export const Hypium: { hypiumTest(this: unknown, delegator: object, given: object, list: () => void): void };
}
