import { describe, expect, it } from 'vitest';
import { OrthographicCamera, pick, project } from 'viewport3d';
import { load, parse, render } from 'viewport3d/node';
import { NAMESPACES, reasons } from '../support/markup.js';
import { expectNear } from '../support/numbers.js';
import { pixelAt } from '../support/scenes.js';
import { flatImage, workspace } from '../support/workspace.js';

const SIZE = { width: 300, height: 200 };
const WHITE = [255, 255, 255, 255];
const HELIX = 'http://helix-toolkit.org/wpf';

/** The content starts on line 2. */
const helix = (content, attributes = '', uri = HELIX) =>
  `<h:HelixViewport3D ${NAMESPACES} xmlns:h="${uri}" ${attributes}>\n${content}</h:HelixViewport3D>`;
const AMBIENT =
  '<ModelVisual3D><ModelVisual3D.Content><AmbientLight /></ModelVisual3D.Content></ModelVisual3D>';
const draw = async (xaml) => render(await parse(xaml), SIZE);

describe('HelixViewport3D', () => {
  it('is the same under every spelling of its namespace, and ours', async () => {
    const content = '<h:SunLight /><h:BoxVisual3D Length="6" Width="4" Material="{h:Material Red}" />';
    const first = await draw(helix(content));
    expect(pixelAt(first)[1]).toBeLessThan(30);
    for (const uri of [
      'clr-namespace:HelixToolkit.Wpf;assembly=HelixToolkit.Wpf',
      'clr-namespace:HelixToolkit.Wpf',
      'urn:viewport3d',
    ])
      expect(Buffer.compare((await draw(helix(content, '', uri))).data, first.data)).toBe(0);
  });

  it('starts at 2,16,20 with Z up, or where DefaultCamera says', async () => {
    const { root } = await parse(helix(''));
    expectNear(
      [...root.camera.position.toArray(), ...root.camera.upDirection.toArray()],
      [2, 16, 20, 0, 0, 1],
    );
    const scene = await parse(
      helix('', 'Orthographic="True" DefaultCamera="{h:PerspectiveCamera 20,10,10}"'),
    );
    await render(scene, SIZE);
    expect(scene.root.camera).toBeInstanceOf(OrthographicCamera);
    expectNear(scene.root.camera.lookDirection.toArray(), [-20, -10, -10]);
  });

  it.each(['False', 'True'])(
    'fits each shape of picture until the camera is moved (Orthographic %s)',
    async (orthographic) => {
      const scene = await parse(
        helix(
          '<h:LinesVisual3D Points="500,0,0 700,0,0" />',
          `ZoomExtentsWhenLoaded="True" Orthographic="${orthographic}"`,
        ),
      );
      const ends = (size) => [700, 500].map((x) => project(scene, [x, 0, 0], size).x);
      const [left, right] = ends(SIZE);
      expect([left > 30, right < 270, right - left > 180]).toEqual([true, true, true]);
      const wide = { width: 4000, height: 100 };
      expect(ends(wide)[0]).toBeGreaterThan(1000);
      scene.root.camera.position = [1, 2, 3];
      ends(SIZE);
      expectNear(scene.root.camera.position.toArray(), [1, 2, 3]);
    },
  );

  it('fits the scene as it is at time 0, whichever time is drawn first', async () => {
    const xaml = helix(
      `<h:HelixViewport3D.Triggers><EventTrigger RoutedEvent="FrameworkElement.Loaded"><BeginStoryboard><Storyboard>
        <DoubleAnimation Storyboard.TargetName="ball" Storyboard.TargetProperty="Radius" To="0.1" Duration="0:0:1" />
      </Storyboard></BeginStoryboard></EventTrigger></h:HelixViewport3D.Triggers>
      <h:SphereVisual3D x:Name="ball" />`,
      'ZoomExtentsWhenLoaded="True"',
    );
    const scene = await parse(xaml);
    expect(pixelAt(await render(scene, { ...SIZE, time: 1 }), 150, 60)).toEqual(WHITE);
    expect(pixelAt(await render(scene, { ...SIZE, time: 0 }), 150, 60)).not.toEqual(WHITE);
  });

  it('lights what faces the camera while its headlight is on', async () => {
    const scene = await parse(
      helix(
        '<h:SphereVisual3D Radius="5" Material="{h:Material Red, SpecularIntensity=0}" />',
        'IsHeadLightEnabled="True"',
      ),
    );
    expect(pixelAt(await render(scene, SIZE))[0]).toBeGreaterThan(250);
    scene.root.isHeadLightEnabled = false;
    expect(pixelAt(await render(scene, SIZE))).toEqual([0, 0, 0, 255]);
  });

  it('draws its background, title and a view cube that turns with the camera and is not picked', async () => {
    const scene = await parse(
      helix(
        '',
        'Background="Black" Title="■■■" TitleBackground="Yellow" ViewCubeOpacity="1" Camera="{h:PerspectiveCamera 9,0,0}"',
      ),
    );
    const picture = await render(scene, SIZE);
    expect([pixelAt(picture), pixelAt(picture, 6, 6), pixelAt(picture, 236, 150)]).toEqual([
      [0, 0, 0, 255],
      [255, 255, 0, 255],
      [255, 0, 0, 255],
    ]);
    scene.root.camera.lookDirection = [0, -1, 0];
    expect(pixelAt(await render(scene, SIZE), 236, 150)).toEqual([0, 128, 0, 255]);
    expect(pick(scene, [250, 150], SIZE)).toEqual([]);
    scene.root.showViewCube = false;
    expect(pixelAt(await render(scene, SIZE), 236, 150)).toEqual([0, 0, 0, 255]);
  });
});

describe("Helix's elements", () => {
  it.each([
    ['<h:SphereVisual3D Radius="-1" />', 'out of range'],
    ['<h:SphereVisual3D Radios="1" />', 'Did you mean Radius'],
    ['<h:RectangleVisual3D Normal="0,0,0" />', 'not a direction'],
    ['<h:GridLinesVisual3D MinorDistance="1e-9" />', 'shapeTriangles'],
    ['<h:SphereVisual3D ThetaDiv="100000" PhiDiv="100000" />', 'shapeTriangles'],
  ])('refuses %s at its line', async (content, cause) => {
    const error = await draw(helix(content, 'ZoomExtentsWhenLoaded="True"')).catch((thrown) => thrown);
    expect([error.location?.line, error.message]).toEqual([2, expect.stringContaining(cause)]);
  });

  it('warns of a letter that a label has no font for', async () => {
    const scene = await parse(helix('<h:BillboardTextVisual3D Text="三" />'));
    await render(scene, SIZE);
    expect(reasons(scene)).toEqual([expect.stringContaining('三')]);
  });

  it('paints an ImageMaterial, and warns of one that is absent', async () => {
    const cube = (image) =>
      `<h:CubeVisual3D Material="{h:ImageMaterial ${image}}" Transform="{h:Translate 0,0,0.1}" />`;
    const { path } = workspace({
      'a.xaml': helix(AMBIENT + cube('lime.png') + cube('gone.png')),
      'lime.png': await flatImage('lime').png().toBuffer(),
    });
    const scene = await load(path('a.xaml'));
    expect(pixelAt(await render(scene, SIZE))).toEqual([0, 255, 0, 255]);
    expect(reasons(scene)).toEqual([expect.stringContaining('"gone.png"')]);
  });
});

describe('CuttingPlaneGroup', () => {
  const sheetCut = (attributes, normals = ['1,0,0', '0,1,0']) =>
    parse(
      helix(
        `${AMBIENT}<h:CuttingPlaneGroup x:Name="group" ${attributes}><h:CuttingPlaneGroup.CuttingPlanes>
          ${normals.map((normal, i) => `<h:Plane3D x:Name="plane${i}" Normal="${normal}" />`).join('')}
        </h:CuttingPlaneGroup.CuttingPlanes>
        <h:BoxVisual3D x:Name="box" Length="8" Width="8" Fill="{h:LinearGradientBrush Red, Blue}">
          <h:BoxVisual3D.Transform><TranslateTransform3D x:Name="move" OffsetX="1" /></h:BoxVisual3D.Transform>
        </h:BoxVisual3D></h:CuttingPlaneGroup>`,
        'ShowViewCube="False" Camera="{h:PerspectiveCamera 0,-0.001,30}"',
      ),
    );
  const quarters = async (scene) => {
    const picture = await render(scene, SIZE);
    return [
      [160, 90],
      [140, 90],
      [140, 110],
      [160, 110],
    ].map(([x, y]) => pixelAt(picture, x, y));
  };

  it('keeps what is in front of every plane, or the rest, painted as before', async () => {
    const [first, ...others] = await quarters(await sheetCut('IsEnabled="False"'));
    expect([first, ...others]).not.toContainEqual(WHITE);
    expect(await quarters(await sheetCut(''))).toEqual([first, WHITE, WHITE, WHITE]);
    expect(await quarters(await sheetCut('Operation="Subtract"'))).toEqual([WHITE, ...others]);
  });

  it('follows its planes and children, and leaves the children whole', async () => {
    const scene = await sheetCut('', ['1,0,0']);
    const shown = async () => (await quarters(scene)).map((pixel) => Number(pixel[1] < 255)).join('');
    expect(await shown()).toBe('1001');
    scene.findName('plane0').normal = [0, -1, 0];
    expect(await shown()).toBe('0011');
    for (const [offset, expected] of [
      [4, '0001'],
      [-4, '0010'],
      [0, '0011'],
    ]) {
      scene.findName('move').offsetX = offset;
      expect(await shown()).toBe(expected);
    }
    expect(pick(scene, [160, 110], SIZE)[0].visualHit.name).toBe('box');
    expect(scene.findName('box').visual3DModel.geometry.triangleIndices.count).toBe(36);
  });

  it('counts its work against the limit', async () => {
    const planes = '<h:Plane3D Normal="0,0,1" Position="0,0,-9" />'.repeat(10);
    const xaml = helix(
      `<h:CuttingPlaneGroup><h:CuttingPlaneGroup.CuttingPlanes>${planes}</h:CuttingPlaneGroup.CuttingPlanes><h:CubeVisual3D /></h:CuttingPlaneGroup>`,
    );
    await expect(parse(xaml, { limits: { shapeTriangles: 100 } }).then(render)).rejects.toThrow('limit');
  });
});

describe('FileModelVisual3D', () => {
  const TRIANGLE = 'v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n';
  const naming = (source, more = '') => helix(`${AMBIENT}<h:FileModelVisual3D Source="${source}" ${more} />`);

  it('shows a model file, in blue or its default material', async () => {
    const { path } = workspace({
      'blue.xaml': naming('Models\\part.obj'),
      'red.xaml': naming('Models/part.obj', 'DefaultMaterial="{h:Material Red}"'),
      'Models/part.obj': TRIANGLE,
    });
    expect(pixelAt(await render(await load(path('blue.xaml')), SIZE))).toEqual([0, 0, 255, 255]);
    expect(pixelAt(await render(await load(path('red.xaml')), SIZE))).toEqual([255, 0, 0, 255]);
  });

  it.each([
    ['gone.obj', 'not among the files'],
    ['../part.obj', 'outside'],
    ['bad.obj', 'bad.obj'],
  ])('refuses %s at its line, or leaves it out when lenient', async (source, cause) => {
    const { path } = workspace({
      'app/a.xaml': naming(source),
      'app/bad.obj': 'v 0 0 0\nf 1 2 3\n',
      'part.obj': TRIANGLE,
    });
    const error = await load(path('app/a.xaml')).catch((thrown) => thrown);
    expect([error.location?.line, error.reason]).toEqual([2, expect.stringContaining(cause)]);
    expect(reasons(await load(path('app/a.xaml'), { lenient: true }))).toEqual([
      expect.stringContaining('left out'),
    ]);
  });
});

describe('3DTools and Petzold.Media3D', () => {
  const within = (decorator, content) =>
    `<t:${decorator} ${NAMESPACES} xmlns:t="clr-namespace:_3DTools;assembly=3DTools" xmlns:p="clr-namespace:Petzold.Media3D;assembly=Petzold.Media3D">
      <Viewport3D><Viewport3D.Camera><OrthographicCamera Position="0,0,5" Width="6" /></Viewport3D.Camera>${AMBIENT}${content}</Viewport3D>
    </t:${decorator}>`;

  it('draws ScreenSpaceLines3D and Axes inside a TrackballDecorator', async () => {
    const picture = await draw(
      within(
        'TrackballDecorator',
        '<t:ScreenSpaceLines3D Points="-3,1.5,0 3,1.5,0" Color="Red" Thickness="4" /><p:Axes Color="Blue" Thickness="2" />',
      ),
    );
    expect([pixelAt(picture, 20, 25), pixelAt(picture, 22, 100)]).toEqual([
      [255, 0, 0, 255],
      [0, 0, 255, 255],
    ]);
  });

  it.each([
    '',
    '<t:InteractiveVisual3D.Material><EmissiveMaterial t:InteractiveVisual3D.IsInteractiveMaterial="True" /></t:InteractiveVisual3D.Material>',
  ])('shows the element of an InteractiveVisual3D %s', async (material) => {
    const content = `<t:InteractiveVisual3D>${material}
        <t:InteractiveVisual3D.Geometry><MeshGeometry3D Positions="-1,-1,0 3,-1,0 -1,3,0" TextureCoordinates="0,1 1,1 0,0" /></t:InteractiveVisual3D.Geometry>
        <t:InteractiveVisual3D.Visual><Border Width="9" Height="9" Background="Lime" /></t:InteractiveVisual3D.Visual>
      </t:InteractiveVisual3D>`;
    const picture = await render(await parse(within('Interactive3DDecorator', content)), {
      ...SIZE,
      background: 'Black',
    });
    expect(pixelAt(picture)).toEqual([0, 255, 0, 255]);
  });

  it.each([
    ['Planar', [1, 1, 0.5, 1, 0, 0]],
    ['Cylindrical', [0.5, 1, 0.5, 0, 0.875, 1]],
    ['Spherical', [0.5, 0.5, 0.5, 0, 0.875, 0.5]],
  ])('generates %s texture coordinates', async (kind, expected) => {
    const scene = await parse(`<ResourceDictionary ${NAMESPACES} xmlns:t="clr-namespace:_3DTools">
      <t:${kind}TextureCoordinateGenerator x:Key="map" />
      <MeshGeometry3D x:Key="mesh" Positions="1,0,0 0,1,0 -1,0,-1"
        TextureCoordinates="{Binding RelativeSource={RelativeSource Self}, Converter={StaticResource map}}" />
    </ResourceDictionary>`);
    expectNear([...scene.root.get('mesh').textureCoordinates.numbers], expected);
  });
});
