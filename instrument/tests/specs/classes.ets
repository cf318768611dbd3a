// Field initialisers are statements, and so are a namespace's variables.
// result: [4,"shape",2,8,7]
abstract class Shape {
  static made: number = 0; //> 1
  static readonly KIND = 'shape'; //> 1
  name?: string;
  describe = (): string => Shape.KIND; //> f1 1

  static {
    Shape.made = 0; //> 1
  }

  constructor() { //> f2
    Shape.made++; //> 2
  }

  abstract area(): number;
}

class Square extends Shape {
  private side: number = 1; //> 2
  #sides = 4; //> 2

  constructor(side: number) { //> f2
    super() //> 2
    this.side = side //> 2
  }

  get size(): number { return this.side; } //> f0 0
  set size(side: number) { this.side = side; } //> f1 1

  area(): number { //> f1
    return this.side * this.side; //> 1
  }

  #edge(): number { return this.#sides * this.side; } //> f1 1
  edge(): number { return this.#edge(); } //> f1 1
}

namespace Sizes {
  export const LARGE: number = 7; //> 1
  export class Units { static readonly NAME = `vp`; } //> 1
  export function large(): number { return LARGE; } //> f1 1
}

export function run() { //> f1
  const square = new Square(1); //> 1
  square.size = 2; //> 1
  return [square.area(), new Square(3).describe(), Shape.made, square.edge(), Sizes.large()]; //> 1
}
