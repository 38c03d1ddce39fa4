// Where CSS puts an element on the screen: its transforms, the ancestors that clip it, and how far it paints.
import { Rect } from '../../math/index.js';

/** An element's bounding box in the window. */
export function rectOf(element: Element): Rect {
  const { x, y, width, height } = element.getBoundingClientRect();
  return new Rect(x, y, width, height);
}

/** The elements that an element is laid out in, from the nearest, through slots and shadow roots. */
export function ancestorsOf(element: Element): Element[] {
  const parent =
    element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return parent instanceof Element ? [parent, ...ancestorsOf(parent)] : [];
}

/** Whether an element is a modal dialog or an open popover, which no ancestor transforms, clips or covers. */
export function isInTopLayer(element: Element): boolean {
  return element.matches(':modal, :popover-open');
}

/** An element, and those of its ancestors that can transform or clip it. */
function paintingChainOf(element: Element): Element[] {
  const chain = [element, ...ancestorsOf(element)];
  return chain.slice(0, chain.findIndex(isInTopLayer) + 1 || undefined);
}

/** The scale, rotation and skew with which an element appears in the window. The matrix has no translation. */
export function linearTransformOf(element: Element): DOMMatrix {
  const matrix = new DOMMatrix();
  for (const node of paintingChainOf(element)) {
    const { rotate, scale, transform, zoom } = getComputedStyle(node);
    const [x = 1, y = x] = scale === 'none' ? [] : scale.split(' ').map(Number);
    // A rotation about another axis than z starts with that axis.
    const degrees = /^\S+deg$/.test(rotate) ? parseFloat(rotate) : 0;
    const own = new DOMMatrix().rotate(degrees).scale(x, y).multiply(new DOMMatrix(transform));
    matrix.preMultiplySelf(own.scale(Number(zoom) || 1));
  }
  return new DOMMatrix([matrix.a, matrix.b, matrix.c, matrix.d, 0, 0]);
}

/** Whether an element with this style is the containing block of its descendants that have `position: fixed`. */
export function containsFixed(style: CSSStyleDeclaration): boolean {
  const properties = [
    'transform',
    'translate',
    'rotate',
    'scale',
    'perspective',
    'filter',
    'backdrop-filter',
  ];
  return (
    properties.some((name) => (style.getPropertyValue(name) || 'none') !== 'none') ||
    /layout|paint|strict|content/.test(style.contain) ||
    /transform|filter/.test(style.willChange) ||
    style.contentVisibility === 'auto'
  );
}

/** Whether an element is positioned or is a stacking context. CSS paints such elements above ordinary content. */
export function isStacked(element: Element, { ignoreOpacity = false } = {}): boolean {
  const style = getComputedStyle(element);
  return (
    style.position !== 'static' ||
    style.zIndex !== 'auto' ||
    (style.opacity !== '1' && !ignoreOpacity) ||
    style.isolation !== 'auto' ||
    style.mixBlendMode !== 'normal' ||
    style.clipPath !== 'none' ||
    style.maskImage !== 'none' ||
    /opacity/.test(style.willChange) ||
    containsFixed(style)
  );
}

/** The ancestors whose `overflow` clips an element. A positioned element escapes those inside its containing block. */
export function clippingAncestorsOf(element: Element): Element[] {
  const clipping = [];
  let { position } = getComputedStyle(element);
  for (const node of paintingChainOf(element).slice(1)) {
    if (node === document.body || node === document.documentElement) break;
    const style = getComputedStyle(node);
    const canEscape = position === 'fixed' || (position === 'absolute' && style.position === 'static');
    if (canEscape && !containsFixed(style)) continue;
    if (style.overflow !== 'visible' || /paint|strict|content/.test(style.contain)) clipping.push(node);
    position = style.position;
  }
  return clipping;
}

/** The part of the window that lies inside the borders and scroll bars of all the given elements. */
export function areaInside(elements: readonly Element[]): Rect {
  let area = new Rect(0, 0, document.documentElement.clientWidth, innerHeight);
  for (const element of elements) {
    const { x, y, width } = rectOf(element);
    const { clientLeft, clientTop, clientWidth, clientHeight, offsetWidth } = element as HTMLElement;
    const scale = width / offsetWidth || 1;
    area = area.intersect(
      new Rect(x + scale * clientLeft, y + scale * clientTop, scale * clientWidth, scale * clientHeight),
    );
  }
  return area;
}

/** An upper bound, in CSS pixels, on how far the shadows, blur and outline of a style reach outside the box. */
function shadowReach({ boxShadow, filter, outline, outlineOffset }: CSSStyleDeclaration): number {
  const reaches = [...boxShadow.split(','), filter, `${outline} ${outlineOffset}`].map((lengths) =>
    (lengths.match(/[\d.]+px/g) ?? []).reduce((sum, length) => sum + 1.5 * parseFloat(length), 0),
  );
  return Math.max(...reaches);
}

/** A box in the window that holds an element, its overhanging descendants and their shadows. */
export function paintedBounds(element: Element): Rect {
  const style = getComputedStyle(element);
  if (style.display === 'none') return Rect.empty;
  const own = rectOf(element);
  const bounds = own.width || own.height ? own.inflate(shadowReach(style)) : Rect.empty;
  if (style.overflow !== 'visible') return bounds;
  const children = [...element.children, ...(element.shadowRoot?.children ?? [])];
  return children.reduce((all, child) => all.union(paintedBounds(child)), bounds);
}
