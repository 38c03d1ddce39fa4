// Keeps the built code working when a user's bundler processes it again.

/** Writes each character beyond ASCII as an escape, which means the same in a string, a name or a regular expression. */
export function escapeNonAscii(code) {
  return code.replaceAll(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A Rolldown plugin. A page that declares no charset decodes a bundler's classic script as windows-1252. */
export const asciiOnly = {
  name: 'ascii-only',
  // This package builds regular expressions from strings. A user's minifier would write the strings' escapes out
  // as characters again, so the escapes are doubled, and left for the regular expression to read.
  transform: {
    filter: { id: /node_modules[\\/]xmlchars[\\/]/ },
    handler: (code) => code.replaceAll('\\u', '\\\\u'),
  },
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) if (chunk.code) chunk.code = escapeNonAscii(chunk.code);
  },
};

/** Marks each `import(url)` of an application's own code, so that a bundler leaves it alone. Minifying drops such marks. */
export function markComputedImports(code) {
  return code.replaceAll(/\bimport\((?!["'`])/g, 'import(/* webpackIgnore: true */ /* @vite-ignore */');
}

/** The same, as a Rolldown plugin. */
export const computedImports = {
  name: 'computed-imports',
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) if (chunk.code) chunk.code = markComputedImports(chunk.code);
  },
};
