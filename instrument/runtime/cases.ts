// Written by hapscope: tells which probes each test case hits.
// The counts start from nothing in each case, so that its first hit of a probe calls `write`.

import { counters } from './journal';

let hits: number[] = [];
let append: (records: string) => void = () => undefined;

export function trackProbes(): void {
  const journaled = new Uint8Array(counters.counts.length);
  counters.counts.forEach((count, probe) => count > 0 && hits.push(probe));
  append = counters.write ?? append;
  counters.write = (records): void => {
    const probe = Number(records);
    if (Number.isNaN(probe)) return append(records);
    hits.push(probe);
    // Only the first hit in the process must outlive a crash. The rest can wait for the case's end.
    if (journaled[probe]) counters.reported[probe] = 0;
    else append(records);
    journaled[probe] = 1;
  };
}

/** The probes that were hit since the last call. Their counts go to the journal. */
export function takeProbes(): number[] {
  const { counts, reported, settled } = counters;
  const taken = hits;
  let gains = '';
  for (const probe of taken) {
    if (counts[probe] > reported[probe]) gains += ` ${probe}:${counts[probe] - reported[probe]}`;
    settled[probe] -= counts[probe];
    counts[probe] = reported[probe] = 0;
  }
  if (gains !== '') append(`+${gains.slice(1)}\n`);
  hits = [];
  return taken;
}
