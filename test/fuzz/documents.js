// Whole XAML files, made from the declarations, so that a new class or property is covered as it is added.
import * as library from 'viewport3d';
import { parse } from 'viewport3d/node';
import { NAMESPACES } from '../support/workspace.js';
import { damagedText } from './damage.js';
import { Dice } from './dice.js';
import { GRAMMARS, propertyPath, stringFormat } from './values.js';

const { AnimationTimeline, DependencyObject, FrameworkElement, Timeline, Visual3D } = library;
const HEADER = `${NAMESPACES} xmlns:v="urn:viewport3d"`;
const DEEPEST = 5;
const MOST_ELEMENTS = 8;
/** Without these, most objects show nothing. */
const ESSENTIAL =
  /^(geometry|material|brush|positions|textureCoordinates|content|data|fill|stroke|points|visual|drawing|imageSource|background|to|value|keyTime|text|pen|routedEvent)$/;

const CLASSES = Object.entries(library).filter(
  ([, type]) => type.prototype instanceof DependencyObject && !type.isAbstract,
);
const tags = new Map();
for (const [name, type] of CLASSES) {
  const isOwn = await parse(`<${name} ${HEADER} />`).then(
    () => false,
    ({ reason }) => / is unknown$/.test(reason),
  );
  tags.set(type, isOwn ? `v:${name}` : name);
}

function takes(type, value) {
  try {
    type.from(value);
    return true;
  } catch {
    return false;
  }
}

const SPECIMENS = CLASSES.map(([, Class]) => new Class());
const fitting = new Map();

/** The classes and the grammars whose values `type` takes. */
function waysToWrite(type) {
  const trials = new Dice(0);
  const speaks = (grammar) => trials.some(8, 8, () => grammar(trials)).some((text) => takes(type, text));
  if (!fitting.has(type))
    fitting.set(type, {
      classes: type.choices
        ? []
        : SPECIMENS.filter((object) => takes(type, object)).map((object) => object.constructor),
      grammars: type.choices || type.instancesOf ? [] : GRAMMARS.filter(speaks),
    });
  return fitting.get(type);
}

const kindsOf = (base) => [...tags.keys()].filter((type) => type.prototype instanceof base);
const escaped = (text) => text.replaceAll('"', '&quot;').replaceAll('<', '&lt;');

class Author {
  /** The names and keys given so far, each with its class. */
  named = [];
  keyed = [];
  count = 0;
  room = 0;

  constructor(dice) {
    this.dice = dice;
  }

  text(type, owner) {
    const { dice } = this;
    const { grammars } = waysToWrite(type);
    if (type.choices) return dice.pick(type.choices);
    if (type.typeName === 'ImageSource') return 'a.png';
    if (type.typeName === 'RoutedEvent') return 'FrameworkElement.Loaded';
    if (type.typeName === 'Type') return tags.get(owner);
    if (type.typeName === 'DependencyProperty')
      return `${tags.get(owner)}.${this.propertyOf(owner).xamlName}`;
    const tries = grammars.length ? dice.some(4, 4, () => dice.pick(grammars)(dice)) : [];
    const text = tries.find((each) => takes(type, each));
    return text !== undefined && dice.oneIn(200) ? damagedText(dice, text) : text;
  }

  propertyOf(type) {
    return this.dice.pick(Object.values(type.properties)) ?? FrameworkElement.properties.width;
  }

  binding() {
    const { dice, named } = this;
    const [name, type] = dice.pick([...named, ['root', FrameworkElement]]);
    const source = dice.pick([
      '',
      `, ElementName=${name}`,
      `, ElementName=${name}`,
      ', RelativeSource={RelativeSource Self}',
      ', RelativeSource={RelativeSource AncestorType=Grid}',
    ]);
    const path = dice.pick([this.propertyOf(type).xamlName, propertyPath(dice), '.']);
    const extra = dice.pick([
      '',
      '',
      ', Mode=TwoWay',
      ', Mode=OneWayToSource',
      `, StringFormat='${stringFormat(dice)}'`,
      ', FallbackValue=1',
    ]);
    return `{Binding ${path}${source}${extra}}`;
  }

  extension(type) {
    const { dice } = this;
    const keys = this.keyed.filter(([, Class]) => waysToWrite(type).classes.includes(Class));
    if (keys.length && dice.oneIn(2)) return `{StaticResource ${dice.pick(keys)[0]}}`;
    if (dice.oneIn(4)) return `{DynamicResource k${dice.below(4)}}`;
    if (dice.oneIn(30))
      return dice.pick([
        '{x:Null}',
        '{x:Static Colors.Red}',
        '{x:Type Grid}',
        '{x:Reference root}',
        '{TemplateBinding Width}',
      ]);
    return dice.oneIn(40) ? damagedText(dice, this.binding()) : this.binding();
  }

  /** The elements that go in a property of this type. */
  children(type, depth, owner) {
    const { dice } = this;
    if (type.typeName === 'TemplateContent') return this.element(dice.pick(kindsOf(FrameworkElement)), depth);
    const choices =
      type.typeName === 'Object'
        ? [...kindsOf(FrameworkElement), ...kindsOf(Visual3D)]
        : waysToWrite(type.itemType ?? type).classes;
    if (choices.length === 0 || depth > DEEPEST) return '';
    return dice
      .some(1, type.itemType ? 3 : 1, () =>
        this.room > 0 ? this.element(dice.pick(choices), depth, { owner }) : '',
      )
      .join('');
  }

  /** Says what an animation is to change, if anything named has a property of its type. */
  targetOf(animation) {
    const { dice } = this;
    const targets = this.named.flatMap(([name, type]) =>
      Object.values(type.properties)
        .filter((property) =>
          new RegExp(`^(${property.type.typeName}|Object)Animation`).test(animation.typeName),
        )
        .map(
          (property) => `Storyboard.TargetName="${name}" Storyboard.TargetProperty="${property.xamlName}"`,
        ),
    );
    return targets.length ? dice.pick(targets) : undefined;
  }

  element(type, depth, { key, owner = this.dice.pick(kindsOf(FrameworkElement)) } = {}) {
    const { dice } = this;
    const tag = tags.get(type);
    const [attributes, inner] = [[], []];
    const name = `n${this.count++}`;
    this.room--;
    if (type.prototype instanceof AnimationTimeline) {
      const target = this.targetOf(type);
      if (!target) return '';
      attributes.push(target);
    }
    const properties = Object.values(type.properties);
    const isWanted = (property) =>
      ESSENTIAL.test(property.name) ||
      property.name === type.contentProperty ||
      /^(Type|DependencyProperty)$/.test(property.type.typeName)
        ? !dice.oneIn(16)
        : !/^target|^(name|resources|source|uriSource)$/.test(property.name) &&
          dice.below(properties.length + 2) < 3;
    for (const { xamlName, type: valueType } of properties.filter(isWanted)) {
      const text = dice.oneIn(10) ? this.extension(valueType) : this.text(valueType, owner);
      const content = text === undefined || dice.oneIn(3) ? this.children(valueType, depth + 1, owner) : '';
      if (content) inner.push(`<${tag}.${xamlName}>${content}</${tag}.${xamlName}>`);
      else if (text !== undefined) attributes.push(`${xamlName}="${escaped(text)}"`);
    }
    if (type.prototype instanceof FrameworkElement && dice.oneIn(4)) {
      const attached = dice.pick(['Grid.Row', 'Grid.ColumnSpan', 'Canvas.Left', 'Panel.ZIndex']);
      attributes.push(`${attached}="${escaped(this.text(library.int32) ?? '1')}"`);
    }
    if (key) this.keyed.push([key, type]);
    else if (!(type.prototype instanceof Timeline)) this.named.push([name, type]);
    const identity = key ? `x:Key="${key}"${dice.oneIn(4) ? ' x:Shared="False"' : ''}` : `x:Name="${name}"`;
    return `<${tag} ${identity} ${attributes.join(' ')}>${inner.join('')}</${tag}>\n`;
  }

  /** Up to `most` elements of these classes, each with room for others inside. */
  several(most, types, keyOf = () => undefined) {
    const write = (index) => {
      this.room = MOST_ELEMENTS;
      return this.element(this.dice.pick(types), 1, { key: keyOf(index) });
    };
    return this.dice.some(0, most, write).join('');
  }
}

export function randomDocument(dice) {
  const author = new Author(dice);
  const resources = author.several(2, [...tags.keys()], (index) => `k${index}`);
  const camera = author.several(1, kindsOf(library.Camera)) || '<PerspectiveCamera Position="0,0,5" />';
  const visuals = author.several(2, kindsOf(Visual3D));
  const models = author.several(2, [...kindsOf(library.Model3D), ...Array(8).fill(library.GeometryModel3D)]);
  const elements = author.several(2, kindsOf(FrameworkElement));
  const timelines = author.several(3, kindsOf(Timeline));
  return `<Grid ${HEADER} x:Name="root"><Grid.Resources>${resources}</Grid.Resources>
<Viewport3D><Viewport3D.Camera>${camera}</Viewport3D.Camera>${visuals}
<ModelVisual3D><ModelVisual3D.Content><Model3DGroup><AmbientLight />${models}</Model3DGroup></ModelVisual3D.Content></ModelVisual3D></Viewport3D>
${elements}<Grid.Triggers><EventTrigger RoutedEvent="Loaded"><BeginStoryboard><Storyboard>${timelines}</Storyboard></BeginStoryboard></EventTrigger></Grid.Triggers></Grid>`;
}
