import { load } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { startView } from '../playground/support.js';
import { flatImage, texturedScene, workspace } from '../support/workspace.js';

const PNG = await flatImage('red').png().toBuffer();
const sdk = (name, content) => `<Project Sdk="${name}"><PropertyGroup>${content}</PropertyGroup></Project>`;
const USE_WPF = '<UseWPF>true</UseWPF>';
const WPF = sdk('Microsoft.NET.Sdk', USE_WPF);
const REFERENCE = '<Reference Include="PresentationFramework" />';

const uploads = (files) =>
  workspace({ 'up/ann/a.xaml': texturedScene('../bob/b.png'), 'up/bob/b.png': PNG, ...files });

test.each([
  ['an SDK project', { 'App.csproj': WPF }],
  [
    'one in UTF-16, with a condition',
    { 'App.fsproj': Buffer.from('\ufeff<UseWpf Condition="1"> True </UseWpf>', 'utf16le') },
  ],
  ['a .NET Framework project', { 'App.VBPROJ': `<Project>${REFERENCE}</Project>` }],
])('the root widens to %s that uses WPF', async (_, files) => {
  expect((await load(uploads(files).path('up/ann/a.xaml'))).warnings).toEqual([]);
});

test.each([
  ['a solution', { 'Site.sln': '', 'Desktop/App.csproj': WPF }],
  ['an empty project', { 'App.csproj': '' }],
  ['a web project', { 'Site.csproj': sdk('Microsoft.NET.Sdk.Web', '') }],
  ['a web project that draws with WPF', { 'Site.csproj': sdk('Microsoft.NET.Sdk.Web', USE_WPF) }],
  ['a service that draws with WPF', { 'Jobs.csproj': sdk('Microsoft.NET.Sdk.Worker', USE_WPF) }],
  [
    'a WPF project that hosts ASP.NET Core',
    { 'Host.csproj': `${WPF}<FrameworkReference Include="Microsoft.AspNetCore.App" />` },
  ],
  [
    'an ASP.NET project that draws with WPF',
    { 'Site.csproj': `{349C5851-65DF-11DA-9384-00065B846F21}${REFERENCE}` },
  ],
  [
    'a web project beside a WPF project',
    { 'App.csproj': WPF, 'Site.csproj': sdk('Microsoft.NET.Sdk.Web', '') },
  ],
  [
    'a WPF project above a nearer project',
    { 'App.csproj': WPF, 'up/Service.csproj': sdk('Microsoft.NET.Sdk', '') },
  ],
  ['a project with WPF turned off', { 'App.csproj': `<UseWPF>false</UseWPF><!-- ${USE_WPF} -->` }],
  ['a folder named like a project', { 'App.csproj/a': WPF }],
])('the root does not widen to %s', async (_, files) => {
  await expect(load(uploads(files).path('up/ann/a.xaml'))).rejects.toThrow('is outside');
});

test.each(['render', 'check', 'probe --at 1,1', 'convert -o a.glb', 'effect flip'])(
  '%s keeps a scene under a solution to its own folder',
  async (command) => {
    const { status, stdout, stderr } = await uploads({ 'Site.sln': '' }).run(`${command} up/ann/a.xaml`);
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('is outside')]);
  },
);

test.each([
  ['Site.sln', 422],
  ['App.csproj', 200],
])('view has the same root, under %s', async (project, status) => {
  const files = { 'up/ann/a.xaml': '<Grid />', 'up/bob/b.png': PNG, [project]: WPF };
  const { url } = await startView(files, 'up/ann/a.xaml');
  const query = new URLSearchParams({ path: '../bob/b.png', from: 'up/ann/a.xaml' });
  expect((await fetch(`${url}locate?${query}`)).status).toBe(status);
});
