// Every page downloads the XML parser and the encoding sniffer. These Rolldown plugins make them 2 kB smaller.
import { transform } from 'esbuild';

/** saxes and its character tables are CommonJS. As ES modules, the tables that saxes does not use can be dropped. */
const asModules = {
  name: 'saxes-as-modules',
  transform: {
    filter: { id: /node_modules[\\/](saxes|xmlchars)[\\/]/ },
    handler: (code) =>
      code
        .replaceAll(/^Object\.defineProperty\(exports.*|^exports\.\w+ = exports\..*void 0;/gm, '')
        .replaceAll(/^const (\w+) = require\((.*)\);/gm, 'import * as $1 from $2;')
        .replaceAll(/^exports\.(\w+) = \1;/gm, 'export { $1 };')
        .replaceAll(/^exports\.(\w+) = /gm, 'export const $1 = ')
        .replaceAll('= new RegExp', '= /* @__PURE__ */ new RegExp')
        .replaceAll('exports.', ''),
  },
};

/** Both parsers have a private method for each of their many states, such as `sOpenTag` and `stateBegin`. */
const shortMethodNames = {
  name: 'short-method-names',
  transform: {
    filter: { id: /node_modules[\\/](saxes|encoding-sniffer)[\\/]/ },
    async handler(code, id) {
      const options = { loader: id.endsWith('.ts') ? 'ts' : 'js', mangleProps: /^(s|state|handle)[A-Z]/ };
      return (await transform(code, options)).code;
    },
  },
};

export const smallerParsers = [asModules, shortMethodNames];
