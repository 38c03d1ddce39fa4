import { InputError } from '../diagnostics/input-error.js';

/** The paths that a URI in XAML may mean, the likeliest first, in the form that `FileAccess.locate` takes. */
export function pathsFor(uri: string): string[] {
  const written = uri.trim().replaceAll('\\', '/');
  if (written === '') throw new InputError('the name of a file is missing here');
  const packed = /^pack:\/\/(application|siteoforigin):,,,(.*)$/i.exec(written);
  if (!packed && /^(?!file:)[a-z][a-z\d+.-]+:/i.test(written)) return [written];
  const path = packed?.[2] ?? written.replace(/^file:(\/+(?=[a-z]:)|(?!\/\/\/))/i, '');
  return [...new Set([unescaped(path), path])].flatMap((spelling) => {
    const component = /^\/?([^/;]+)(?:;[^/;]*)*;component(\/.*)$/i.exec(spelling);
    // When the project's folder is not known, the assembly's files are most likely beside the XAML file.
    if (component) return [component[2], `.${component[2]}`, `/${component[1]}${component[2]}`];
    // The site of origin is a loose file's folder, or the output folder into which a build copies the project's
    // files.
    if (packed?.[1].toLowerCase() === 'siteoforigin') return [`.${spelling}`, spelling];
    return [spelling];
  });
}

function unescaped(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
