// Helix's markup extensions and converters. This module is a table of XAML types, so it exports nothing else.
import {
  BitmapImage,
  ImageBrush,
  ImageSource,
  LinearGradientBrush,
  SolidColorBrush,
} from '../../paint/brushes/index.js';
import { Color } from '../../math/index.js';
import { doNothing, type ValueConverter } from '../../properties/binding/converters.js';
import {
  boolean,
  declareClass,
  DependencyObject,
  double,
  enumeration,
  nullable,
  property,
  string,
} from '../../properties/index.js';
import type { MarkupContext } from '../../properties/markup.js';
import {
  DiffuseMaterial,
  EmissiveMaterial,
  type Material,
  MaterialGroup,
  PerspectiveCamera,
  SpecularMaterial,
  TranslateTransform3D,
} from '../../scene/index.js';
import { gray } from '../materials/color-helper.js';
import { GradientBrushes } from '../materials/presets.js';
import { finite, point, vector } from '../visuals/value-types.js';

/** `{h:Material Red, Opacity=0.5}` */
export class MaterialExtension extends declareClass(
  'MaterialExtension',
  DependencyObject,
  {
    color: property(Color, 'White'),
    opacity: property(double, 1),
    specularIntensity: property(finite, 1),
    specularPower: property(double, 100),
  },
  { positional: ['color'] },
) {
  provideValue(): Material {
    const { color, opacity } = this;
    return new MaterialGroup([
      new DiffuseMaterial(new SolidColorBrush({ color, opacity })),
      new SpecularMaterial(
        new SolidColorBrush({ color: gray(this.specularIntensity), opacity }),
        this.specularPower,
      ),
    ]);
  }
}

/** `{h:ImageBrush earth.jpg}` */
export class ImageBrushExtension extends declareClass(
  'ImageBrushExtension',
  DependencyObject,
  {
    path: property(string, ''),
    uriKind: property(
      enumeration('UriKind', ['RelativeOrAbsolute', 'Absolute', 'Relative']),
      'RelativeOrAbsolute',
    ),
  },
  { positional: ['path'] },
) {
  provideValue(context: MarkupContext): ImageBrush {
    return new ImageBrush(ImageSource.fromMarkup(this.path, context));
  }
}

/** `{h:ImageMaterial earth.jpg}`. An image that is absent gets a warning, and paints nothing. */
export class ImageMaterialExtension extends declareClass(
  'ImageMaterialExtension',
  DependencyObject,
  {
    path: property(string, ''),
    uriKind: property(string, ''),
    opacity: property(double, 1),
    isEmissive: property(boolean, false),
  },
  { positional: ['path'] },
) {
  provideValue(context: MarkupContext): Material {
    const imageSource = new BitmapImage();
    context.loadImage(this.path, (bitmap) => imageSource.shareBitmap(bitmap), { isOptional: true });
    return this.isEmissive
      ? new MaterialGroup([new DiffuseMaterial('Black'), new EmissiveMaterial(new ImageBrush(imageSource))])
      : new DiffuseMaterial(new ImageBrush({ imageSource, opacity: this.opacity }));
  }
}

const coordinates = () => ({ x: property(finite, 0), y: property(finite, 0), z: property(finite, 0) });

/** `{h:Translate 1,2,3}` */
export class TranslateExtension extends declareClass('TranslateExtension', DependencyObject, coordinates(), {
  positional: ['x', 'y', 'z'],
}) {
  provideValue(): TranslateTransform3D {
    return new TranslateTransform3D({ offsetX: this.x, offsetY: this.y, offsetZ: this.z });
  }
}

/** `{h:PerspectiveCamera 20,10,10}` looks at the origin; three more numbers give its direction. */
export class PerspectiveCameraExtension extends declareClass(
  'PerspectiveCameraExtension',
  DependencyObject,
  {
    ...coordinates(),
    dx: property(nullable(finite), null),
    dy: property(nullable(finite), null),
    dz: property(nullable(finite), null),
    position: property(nullable(point), null),
    lookDirection: property(nullable(vector), null),
    upDirection: property(vector, [0, 0, 1]),
    fieldOfView: property(double, 60),
  },
  { positional: ['x', 'y', 'z', 'dx', 'dy', 'dz'] },
) {
  provideValue(): PerspectiveCamera {
    const { x, y, z, dx, dy, dz } = this;
    return new PerspectiveCamera(
      this.position ?? [x, y, z],
      this.lookDirection ?? [dx ?? -x, dy ?? -y, dz ?? -z],
      this.upDirection,
      this.fieldOfView,
    );
  }
}

/** `{h:LinearGradientBrush White, Blue}` runs down; a third value gives its angle. */
export class LinearGradientBrushExtension extends declareClass(
  'LinearGradientBrushExtension',
  DependencyObject,
  { startColor: property(Color, 'White'), endColor: property(Color, 'White'), angle: property(finite, 90) },
  { positional: ['startColor', 'endColor', 'angle'] },
) {
  provideValue(): LinearGradientBrush {
    return new LinearGradientBrush(this.startColor, this.endColor, this.angle);
  }
}

/** `{h:Gradient Rainbow}` */
export class GradientExtension extends declareClass(
  'GradientExtension',
  DependencyObject,
  { type: property(enumeration('GradientBrushType', ['Hue', 'Rainbow']), 'Hue') },
  { positional: ['type'] },
) {
  provideValue(): LinearGradientBrush {
    return this.type === 'Hue' ? GradientBrushes.hue : GradientBrushes.rainbow;
  }
}

/** `{h:KeyGesture Ctrl+E}` */
export class KeyGestureExtension extends declareClass(
  'KeyGestureExtension',
  DependencyObject,
  { gesture: property(string, '') },
  { positional: ['gesture'] },
) {
  provideValue(): string {
    return this.gesture;
  }
}

/** The base of converters that can also be written as markup extensions: `Converter={h:LinearConverter M=2}`. */
export class SelfProvider extends declareClass('SelfProvider', DependencyObject, {}, { abstract: true }) {}

/** Gives M times the value, plus B. A converter parameter takes the place of M. */
export class LinearConverter
  extends declareClass('LinearConverter', SelfProvider, {
    m: property(double, 0),
    b: property(double, 0),
  })
  implements ValueConverter
{
  convert(value: unknown, _type: string, parameter: unknown): number {
    return Number(parameter ?? this.m) * Number(value) + this.b;
  }

  convertBack(value: unknown, _type: string, parameter: unknown): number {
    return (Number(value) - this.b) / Number(parameter ?? this.m);
  }
}

/** Gives Collapsed for null and Visible for any other value, or the reverse if Inverted. */
export class NotNullToVisibilityConverter
  extends declareClass('NotNullToVisibilityConverter', DependencyObject, {
    inverted: property(boolean, false),
  })
  implements ValueConverter
{
  convert(value: unknown): string {
    return (value === null || value === undefined) === this.inverted ? 'Visible' : 'Collapsed';
  }
}

/** Gives true if the value is the word given as the parameter. A radio button that is checked writes the word back. */
export class EnumToBooleanConverter
  extends declareClass('EnumToBooleanConverter', DependencyObject, {})
  implements ValueConverter
{
  convert(value: unknown, _type: string, parameter: unknown): boolean {
    return String(value).toLowerCase() === String(parameter).toLowerCase();
  }

  convertBack(value: unknown, _type: string, parameter: unknown): unknown {
    return value === true ? parameter : doNothing;
  }
}

/** The same as EnumToBooleanConverter, since an enumeration's value is a string here. */
export class StringToBooleanConverter extends declareClass(
  'StringToBooleanConverter',
  EnumToBooleanConverter,
  {},
) {}
