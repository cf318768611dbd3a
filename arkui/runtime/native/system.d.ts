/** The app's files (`src/native/files.rs`). An error's message is the name of its `errno`. */
declare const __files: {
  open(path: string, flags: number): number;
  /** Opens a file of the package for reading. */
  openAsset(source: string): number;
  close(fd: number): void;
  /** Without `at`, it reads at the file's position, which then moves on. */
  read(fd: number, length: number, at: number | undefined): ArrayBuffer;
  write(fd: number, bytes: Uint8Array | string, at: number | undefined): number;
  /** Gives the position, after moving it to `at`. */
  position(fd: number, at: number | undefined): number;
  size(fd: number): number;
  truncate(fd: number, length: number): void;
  /** A file's size, or -1 for a folder. */
  stat(path: string): number;
  /** The same without an error, which costs more than the look. */
  statIfAny(path: string): number | undefined;
  list(path: string): string[];
  makeFolder(path: string, parents: boolean): void;
  /** Removes a file, or a folder with all that it holds. */
  remove(path: string): void;
  rename(from: string, to: string): void;
};

type SqlValue = string | number | Uint8Array | null;

/** SQLite (`src/native/sql.rs`). An error's message starts with SQLite's result code. */
declare const __sql: {
  /** Runs one statement, after opening the database if need be. */
  run(
    path: string,
    sql: string,
    args: SqlValue[],
  ): { columns: string[]; rows: SqlValue[][]; changes: number; lastRowId: number };
  close(path: string): void;
};

/** Text encodings by their WHATWG labels (`src/native/codec.rs`). An unknown label gives `undefined`. */
declare const __codec: {
  decode(bytes: Uint8Array, label: string): string | undefined;
  encode(text: string, label: string): ArrayBuffer | undefined;
};

/** Hashes, block ciphers and modular powers (`src/native/crypto.rs`). What they do not know gives `undefined`. */
declare const __crypto: {
  digest(algorithm: string, bytes: Uint8Array): ArrayBuffer | undefined;
  /** With more than one round, it gives a block of PBKDF2. */
  hmac(algorithm: string, key: Uint8Array, message: Uint8Array, rounds: number): ArrayBuffer | undefined;
  /** Numbers have their most significant byte first. */
  power(base: Uint8Array, exponent: Uint8Array, modulus: Uint8Array): ArrayBuffer | undefined;
  /** Whole blocks, each by itself. `cipher` is `AES`, `SM4`, `3DES` or `DES`. */
  blocks(cipher: string, key: Uint8Array, blocks: Uint8Array, encrypts: boolean): ArrayBuffer | undefined;
};

/** Pictures as RGBA pixels (`src/native/image.rs`). */
declare const __image: {
  /** Decodes a picture and scales it to this size. */
  decode(encoded: Uint8Array, width: number, height: number): ArrayBuffer | undefined;
  /** `format` is `jpeg` or `png`. */
  encode(rgba: Uint8Array, width: number, height: number, format: string, quality: number): ArrayBuffer;
  /** Turns clockwise, then mirrors left to right. */
  turn(rgba: Uint8Array, width: number, height: number, quarterTurns: number, mirrored: boolean): ArrayBuffer;
  swapChannels(pixels: Uint8Array): ArrayBuffer;
};

/** Zip files as lists of names and contents (`src/native/archive.rs`). A bad or huge one gives `undefined`. */
declare const __zip: {
  unpack(archive: Uint8Array): [string, ArrayBuffer][] | undefined;
  pack(entries: [string, Uint8Array][]): ArrayBuffer | undefined;
};

/** Streams of zlib (`src/native/zlib.rs`). */
declare const __zlib: {
  open(deflates: boolean): number | undefined;
  copy(stream: number): number | undefined;
  close(stream: number): void;
  /** `name` is that of zlib's function, without `deflate` or `inflate`. `data` is a dictionary or a header's texts. */
  call(
    stream: number,
    name: string,
    numbers: number[],
    input: Uint8Array,
    room: number,
    data: Uint8Array[],
  ): [
    status: number,
    output: ArrayBuffer,
    facts: [left: number, adler: number, dataType: number, length: number, bits: number],
    dictionary: ArrayBuffer,
  ];
};

/** What `Intl` and `i18n` need to know of the world (`src/native/locale.rs`). Times are in milliseconds. */
declare const __locale: {
  /** The JSON of a file in `sdk/cldr/`. */
  data(name: string): string | undefined;
  zones(): string[];
  /** The zone's own spelling of its name, its offset at that time, and whether that is summer time. */
  zone(name: string, time: number): [name: string, offset: number, isSummer: boolean] | undefined;
  /** When the zone's offset next changes. */
  transition(name: string, time: number): number | undefined;
  /** Where a line may end, in UTF-16 units. */
  lineBreaks(text: string): number[];
};

/** URLs (`src/native/url.rs`). Each call gives the JSON of a URL's parts, or `undefined` for what is no URL. */
declare const __url: {
  parse(text: string, base: string | undefined): string | undefined;
  change(href: string, part: string, value: string): string | undefined;
};
