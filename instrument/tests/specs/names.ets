// A function or class takes its name from its place, which a probe around it would hide.
// result: ["given","first","second","retry","again","then","Inner","","x"]
function nameOf(given: () => void = () => {}): string { //> f1 f0 no-branch
  return given.name; //> 1
}

class Outer {
  static Inner = class {};
  static readonly URL: string = 'x'; //> 1
}

export function run() { //> f1
  const { first = (): void => {} } = {} as Record<string, Function>; //> f0 1 no-branch
  const [second = (() => {}) as Function] = [] as Function[]; //> f0 1 no-branch
  let retry: Function | undefined;
  retry ??= () => {}; //> f0 1 no-branch
  let again: Function | undefined;
  again ||= class {}; //> 1 no-branch
  let then: Function = retry; //> 1
  then &&= () => {}; //> f0 1 no-branch
  const holder: Record<string, Function> = {}; //> 1
  holder.unnamed ??= () => {}; //> f0 1 logical=1/0
  const all = [first, second, retry, again, then, Outer.Inner, holder.unnamed]; //> 1
  return [nameOf(), ...all.map((it) => it.name), Outer.URL]; //> f7 1 7
}
