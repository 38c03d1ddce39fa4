// XML that is still well-formed, with its parts in places where they do not belong.
import { DOMParser, XMLSerializer } from '@xmldom/xmldom';

const attributesOf = (element) =>
  Array.from(element.attributes).filter(({ name }) => !name.startsWith('xmlns'));
const isProperty = ({ tagName }) => tagName.includes('.');

/** Each changes `host`, with an element and an attribute from elsewhere in the file. */
const GRAFTS = [
  (host, element) => host.appendChild(element.cloneNode(true)),
  (host, element) => host.parentNode.replaceChild(element.cloneNode(true), host),
  (host) => host.parentNode.removeChild(host),
  (host, _, { name, value }) => host.setAttribute(name, value),
  (host, _, { value }) => (host.textContent = value),
  (host, _, { value }, dice) => host.setAttribute(dice.pick(attributesOf(host))?.name ?? 'Tag', value),
  (host, _, { value }, dice) => host.setAttribute(dice.pick(attributesOf(host))?.name ?? 'Tag', value),
  (host, _, __, dice) => host.removeAttribute(dice.pick(attributesOf(host))?.name),
  function attributeForElement(host, _, { value }) {
    if (!isProperty(host)) return;
    host.parentNode.setAttribute(host.tagName.split('.')[1], value);
    host.parentNode.removeChild(host);
  },
  function elementForAttribute(host, element, _, dice) {
    const { name } = dice.pick(attributesOf(host)) ?? { name: 'Tag' };
    const property = host.ownerDocument.createElement(
      name.includes('.') ? name : `${host.tagName}.${name.split(':').at(-1)}`,
    );
    property.appendChild(element.cloneNode(true));
    host.removeAttribute(name);
    host.insertBefore(property, host.firstChild);
  },
];

export function grafted(dice, text) {
  const document = new DOMParser().parseFromString(text, 'text/xml');
  dice.some(1, 2, () => {
    const elements = Array.from(document.documentElement.getElementsByTagName('*'));
    const attribute = dice.pick(elements.flatMap(attributesOf));
    if (attribute) dice.pick(GRAFTS)(dice.pick(elements), dice.pick(elements), attribute, dice);
  });
  return new XMLSerializer().serializeToString(document);
}
