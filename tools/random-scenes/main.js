// Holds random scenes against real WPF. See README.md.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, Option, program } from 'commander';
import { sideBySide, writePicture } from '../../test/support/pictures.js';
import { randomScene } from './generate/scene.js';
import { coveredShare, judge } from './judge.js';
import { toXaml } from './markup.js';
import { askWpf, prepareCache } from './oracle.js';
import { excuseUnsteady } from './retakes.js';
import { shrink } from './shrink.js';

const OUTPUT = fileURLToPath(new URL('../../test/output/random-scenes', import.meta.url));
const VERDICTS = ['match', 'minified', 'driver', 'unsteady', 'different', 'refused'];

function addSeeds(text, seeds = []) {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (!(Number(first) <= Number(last)))
    throw new InvalidArgumentError('Give a seed, or a range such as 1-300.');
  return [...seeds, ...Array.from({ length: last - first + 1 }, (_, index) => Number(first) + index)];
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;

async function keepEvidence(name, { scene: { root, ...settings }, wpf, ours, wrong, reason }) {
  console.log(`${name}: ${reason}; ${JSON.stringify(settings)}`);
  if (!wrong) return;
  await writePicture(join(OUTPUT, `${name}.png`), sideBySide(wpf, ours, wrong));
  await writeFile(join(OUTPUT, `${name}.xaml`), toXaml(root));
}

async function survey(seeds, backend, shrinks) {
  const judgements = [];
  for (const seed of seeds) {
    const judgement = await judge(randomScene(seed), backend);
    judgements.push(
      judgement.verdict === 'different' ? { seed, ...judgement } : { verdict: judgement.verdict },
    );
  }
  await excuseUnsteady(judgements, backend);
  const withVerdict = (wanted) => judgements.filter(({ verdict }) => verdict === wanted);
  const different = withVerdict('different');
  for (const [index, judgement] of (shrinks ? await shrink(different, backend) : different).entries())
    await keepEvidence(`${backend}/${different[index].seed}`, judgement);
  console.log(
    `${backend}: ${VERDICTS.map((verdict) => `${withVerdict(verdict).length} ${verdict}`).join(', ')}`,
  );
  if (different.length) process.exitCode = 1;
}

async function reportCoverage(seeds) {
  const shares = [];
  for (const seed of seeds) shares.push(await coveredShare(randomScene(seed)));
  const blank = shares.filter((share) => share === 0).length / shares.length;
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  console.log(`${percent(blank)} of the scenes show no 3D; it covers ${percent(mean)} of the mean picture`);
}

program
  .argument('<seeds...>', 'numbers, or ranges such as 1-300', addSeeds)
  .addOption(new Option('--backend <names...>').choices(['cpu', 'gpu']).default(['cpu']))
  .option('--shrink', 'cut each disagreement down to a small scene')
  .option('--coverage', 'also measure how much the scenes show')
  .action(async (seeds, options) => {
    await prepareCache();
    await askWpf(seeds.map(randomScene));
    for (const backend of options.backend) await survey(seeds, backend, options.shrink);
    if (options.coverage) await reportCoverage(seeds);
  });
await program.parseAsync();
