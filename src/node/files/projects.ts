// Finds the Visual Studio project that a scene belongs to.
import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { decodeText } from '../../diagnostics/text-encoding.js';
import { namesIn } from './folder-names.js';

const PROJECT_FILE = /\.(cs|vb|fs)proj$/i;
const LARGEST_PROJECT_FILE = 16 << 20;
const XML_COMMENT = /<!--[^]*?(?:-->|$)/g;
/** The property of an SDK project; the assembly or project type of a .NET Framework project. */
const USES_WPF =
  /<UseWPF(\s[^<>]*)?>\s*true\s*<|<Reference\s+Include\s*=\s*["']PresentationFramework\b|60dc8134-eba5-43b8-bcc9-bb4bc16c2548/i;
/** The SDK, framework or project type of a web application or a service, which may use WPF to draw its visitors' files. */
const SERVES_WEB =
  /Microsoft\.NET\.Sdk\.(Web|Razor|Blazor|Worker)|Microsoft\.AspNetCore\.App\b|349c5851-65df-11da-9384-00065b846f21/i;

async function projectFilesIn(folder: string): Promise<string[]> {
  return (await namesIn(folder)).filter((name) => PROJECT_FILE.test(name)).map((name) => join(folder, name));
}

/** The nearest folder at or above `folder` that has a project file of any kind. */
export async function projectFolderOf(folder: string): Promise<string | undefined> {
  if ((await projectFilesIn(folder)).length > 0) return folder;
  return dirname(folder) === folder ? undefined : projectFolderOf(dirname(folder));
}

/**
 * The folder from which a scene in `folder` may read by default: its project's if that is a WPF program, and
 * otherwise its own. Any other project may hold an upload folder, with one user's files beside another's.
 */
export async function defaultRoot(folder: string): Promise<string> {
  const project = await projectFolderOf(folder);
  if (project === undefined || project === folder) return folder;
  const texts = await Promise.all((await projectFilesIn(project)).map(readProject));
  const isWpf = texts.some((text) => USES_WPF.test(text)) && !texts.some((text) => SERVES_WEB.test(text));
  return isWpf ? project : folder;
}

/** The text without its comments, or '' if the file cannot be read. */
async function readProject(path: string): Promise<string> {
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size > LARGEST_PROJECT_FILE) return '';
    return decodeText(await readFile(path)).replace(XML_COMMENT, '');
  } catch {
    return '';
  }
}
