import { parse } from 'viewport3d/node';

/** A page whose Loaded trigger has these actions, on line 4, with a few named things to animate. */
export function parseActions(actions, { resources = '', elements = '' } = {}) {
  return parse(`<Page xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
    xmlns:x="http://schemas.microsoft.com/winfx/2006/xaml"><Page.Resources>${resources}</Page.Resources>
  <Page.Triggers><EventTrigger RoutedEvent="Page.Loaded">
    ${actions}
  </EventTrigger></Page.Triggers>
  <Grid>${elements}<Border x:Name="border" /><Viewport3D><ModelVisual3D x:Name="visual"><ModelVisual3D.Transform>
    <Transform3DGroup>
      <TranslateTransform3D x:Name="move" OffsetX="10" />
      <RotateTransform3D x:Name="turn"><RotateTransform3D.Rotation>
        <AxisAngleRotation3D Axis="1,0,0" Angle="30" />
      </RotateTransform3D.Rotation></RotateTransform3D>
      <RotateTransform3D><RotateTransform3D.Rotation>
        <QuaternionRotation3D x:Name="tilt" Quaternion="0.6,0,0,0.8" />
      </RotateTransform3D.Rotation></RotateTransform3D>
    </Transform3DGroup>
  </ModelVisual3D.Transform></ModelVisual3D></Viewport3D></Grid>
</Page>`);
}

/** Its animations aim at `move.OffsetX`, which is 10, unless they say otherwise. */
export const begin = (timelines, attributes = '', timing = '') =>
  `<BeginStoryboard ${attributes}><Storyboard TargetName="move" TargetProperty="OffsetX" ${timing}>${timelines}</Storyboard></BeginStoryboard>`;

export const aim = (name, path) => `Storyboard.TargetName="${name}" Storyboard.TargetProperty="${path}"`;
