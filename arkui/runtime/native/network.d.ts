/** The device's network. Implemented in `src/native/network.rs`. */
declare const __network: {
  /** Whether the device has a connection. */
  isOnline(): boolean;
  /** Whether that leads to more than the user's own answers. */
  reachesServers(): boolean;
  /** Takes the JSON of a `Request` in the network crate, and gives the JSON of an `Answer` with its body. */
  answer(request: string, body: Uint8Array | string, stack: string): [string, ArrayBuffer];
};
