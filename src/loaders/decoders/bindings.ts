// The Basis transcoder writes these two kinds of function as text and compiles them, which a strict
// Content-Security-Policy forbids. src/build/decoders-plugin.ts puts these closures in their place.

type Cleanup = unknown[];
type AnyFunction = (...args: unknown[]) => unknown;

/** Emscripten's description of how a C++ type crosses to and from JavaScript. */
interface WireType {
  isVoid?: boolean;
  argPackAdvance: number;
  toWireType(cleanup: Cleanup, value: unknown): unknown;
  fromWireType(wired: unknown): unknown;
  readValueFromPointer(address: number): unknown;
}

/** Lets JavaScript call a C++ function or method. */
export function callIntoWasm(
  [resultType, selfType, ...argumentTypes]: WireType[],
  isMethod: boolean,
  invoke: AnyFunction,
  target: number,
  runCleanup: (cleanup: Cleanup) => void,
) {
  return function (this: unknown, ...args: unknown[]) {
    const cleanup: Cleanup = [];
    const self = isMethod ? [selfType.toWireType(cleanup, this)] : [];
    const result = invoke(target, ...self, ...argumentTypes.map((type, i) => type.toWireType(cleanup, args[i])));
    runCleanup(cleanup);
    return resultType.fromWireType(result);
  };
}

/** Lets C++ call a JavaScript method or constructor. */
export function callOutOfWasm(
  argumentTypes: WireType[],
  resultType: WireType,
  isConstructor: boolean,
  wireResult: (type: WireType, cleanupAddress: number, result: unknown) => unknown,
) {
  return (self: unknown, callee: AnyFunction, cleanupAddress: number, address: number) => {
    const args = argumentTypes.map((type) => {
      const value = type.readValueFromPointer(address);
      address += type.argPackAdvance;
      return value;
    });
    const result: unknown = isConstructor ? Reflect.construct(callee, args) : callee.apply(self, args);
    return resultType.isVoid ? undefined : wireResult(resultType, cleanupAddress, result);
  };
}
