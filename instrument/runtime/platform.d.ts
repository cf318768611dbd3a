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
