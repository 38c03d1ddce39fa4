import { modelFormatOf } from '../src/formats/model-formats.js';
import type { Revision, Session } from '../src/node/view/protocol.js';
import { importServedCode } from './documents/code.js';
import type { Content, Draft } from './documents/draft.js';
import { unpack } from './documents/links.js';
import { draftOfModel } from './documents/open-files.js';
import { requestJson } from './documents/requests.js';
import { SceneFiles } from './documents/scene-files.js';
import { attempt } from './page.js';
import { type Example, startGallery } from './panels/gallery.js';
import { startTheme } from './theme.js';
import { Workbench } from './workbench.js';

/** A document that is not on disk. It can read only the files that the user drops for it. */
function standaloneDraft(content: Content): Draft {
  return { ...content, files: new SceneFiles() };
}

async function workbenchOn(file: string, session: Session): Promise<Workbench> {
  const files = new SceneFiles(true, session.encoding);
  const revision = modelFormatOf(file) ? undefined : await requestJson<Revision>('file');
  const readData = session.dataFile === undefined ? undefined : () => requestJson<unknown>('data.json');
  const draft = {
    ...session,
    // If the data is not JSON just now, following the file reports that.
    data: await readData?.().catch(() => undefined),
    importCode: session.code === undefined ? undefined : importServedCode,
    ...(revision
      ? { file, files, text: revision.text }
      : await draftOfModel(file, files, session.cut !== undefined)),
  };
  const workbench = new Workbench(draft);
  workbench.follow(draft, revision?.version, readData);
  return workbench;
}

async function start(): Promise<void> {
  startTheme();
  const [session, examples] = await Promise.all([
    requestJson<Session | null>('session.json'),
    requestJson<Example[]>('gallery.json'),
  ]);
  const drafts = new Map(examples.map((example) => [example.name, standaloneDraft(example)]));
  const workbench = session?.file
    ? await workbenchOn(session.file, session)
    : new Workbench([...drafts.values()][0]);
  const openExample = (name: string | null) => {
    const draft = drafts.get(name ?? '');
    if (!draft) return;
    workbench.open(draft);
    history.replaceState(null, '', `#example=${name ?? ''}`);
  };
  const followLink = async () => {
    const link = new URLSearchParams(location.hash.slice(1));
    const packed = link.get('scene');
    openExample(link.get('example'));
    if (packed === null) return;
    workbench.open(standaloneDraft(await unpack(packed)));
    history.replaceState(null, '', `#scene=${packed}`);
  };
  startGallery(examples, ({ name }) => openExample(name));
  addEventListener('hashchange', () => attempt(followLink));
  await followLink();
}

attempt(start);
