// The JavaScript half of Basis Universal's transcoder, as three.js ships it, makes functions from text, which a
// strict content security policy forbids, and reaches for Node's modules. This plugin replaces those parts with plain
// closures. The build fails if a new version no longer has the code that is replaced.
import { readFile, writeFile } from 'node:fs/promises';

/** Calls a C++ function or method. The parameters are those of Emscripten's `craftInvokerFunction`. */
function invoker(name, [returnType, thisType, ...types], classType, call, target) {
  return function (...args) {
    const destructors = [];
    const self = thisType !== null && classType !== null ? [thisType.toWireType(destructors, this)] : [];
    const wired = types.map((type, index) => type.toWireType(destructors, args[index]));
    const result = call(target, ...self, ...wired);
    while (destructors.length) {
      const pointer = destructors.pop();
      destructors.pop()(pointer);
    }
    return returnType.name === 'void' ? undefined : returnType.fromWireType(result);
  };
}

/** Calls a JavaScript method or constructor from C++. */
function methodCaller(types, kind, returnValue) {
  return (object, method, destructors, pointer) => {
    const args = types.map((type) => {
      const value = type.readValueFromPointer(pointer);
      pointer += type.argPackAdvance;
      return value;
    });
    return returnValue(destructors, kind === 1 ? new method(...args) : method.apply(object, args));
  };
}

const REPLACEMENTS = [
  [/var ENVIRONMENT_IS_NODE=[^;]+;/, 'const ENVIRONMENT_IS_NODE=false;'],
  [/require\("(fs|path)"\)/g, 'undefined'],
  [
    /let\[args,invokerFnBody\]=createJsInvoker.+?\(\.\.\.closureArgs\);/,
    `var invokerFn=(${invoker})(humanName,argTypes,classType,cppInvokerFunc,cppTargetFunc);`,
  ],
  [
    /newFunc\(Function,params\)\(\.\.\.args\)/,
    `(${methodCaller})(types,kind,(destructors,value)=>retType.isVoid?undefined:emval_returnValue(retType,destructors,value))`,
  ],
  [/if \(typeof exports === 'object'[^]+/, 'export default BASIS;'],
];

/** The Rolldown plugin. */
export const portableBasis = {
  name: 'portable-basis',
  transform: {
    filter: { id: /basis_transcoder\.js$/ },
    handler: (source) =>
      REPLACEMENTS.reduce((code, [pattern, replacement]) => {
        if (code.search(pattern) < 0) throw new Error(`basis_transcoder.js no longer matches ${pattern}`);
        return code.replace(pattern, () => replacement);
      }, source),
  },
};

const NOTICE = `playground/libraries/basis.js holds the transcoder of Basis Universal (https://github.com/BinomialLLC/basis_universal),
copyright Binomial LLC. Its JavaScript has been changed so that it makes no functions from text. It includes the
decoder of Zstandard, copyright Meta Platforms, Inc. and affiliates, under the BSD licence
(https://github.com/facebook/zstd/blob/dev/LICENSE). Basis Universal has the following licence.
`;

/** Writes the transcoder's notice. three.js ships no text of the Apache licence, so TypeScript's copy is used. */
export async function writeBasisNotice(file) {
  await writeFile(file, `${NOTICE}\n${await readFile('node_modules/typescript/LICENSE.txt', 'utf8')}`);
}
