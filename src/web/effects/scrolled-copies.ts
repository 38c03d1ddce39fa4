// SnapDOM's copy of a text field shows the start of its text. These functions make copies show what the user sees.

/** SnapDOM gives the copy of a textarea its outer size, which is too large for a content box. */
function copySize(copy: HTMLElement, textarea: HTMLTextAreaElement): void {
  const { boxSizing, width, height } = getComputedStyle(textarea);
  // The computed size of a content box leaves out the scroll bars.
  const outer = { width: `${textarea.offsetWidth}px`, height: `${textarea.offsetHeight}px` };
  Object.assign(
    copy.style,
    { boxSizing: 'border-box' },
    boxSizing === 'border-box' ? { width, height } : outer,
  );
}

/** Whether an element overflows, but its scroll bar takes no room, as on phones. A copy would draw a full bar. */
function hasOverlayScrollbar(element: HTMLElement): boolean {
  if (element.scrollHeight <= element.clientHeight) return false;
  const { borderLeftWidth, borderRightWidth } = getComputedStyle(element);
  return (
    element.offsetWidth - element.clientWidth < parseFloat(borderLeftWidth) + parseFloat(borderRightWidth) + 2
  );
}

/** A block that looks like a textarea, with the text moved by the textarea's scroll position. */
function scrolledCopyOf(textarea: HTMLTextAreaElement): HTMLElement {
  const style = getComputedStyle(textarea);
  const box = document.createElement('div');
  for (const name of style) box.style.setProperty(name, style.getPropertyValue(name));
  box.style.overflow = 'hidden';
  copySize(box, textarea);
  const { clientWidth, scrollLeft, scrollTop } = textarea;
  const width = clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  const text = box.appendChild(document.createElement('div'));
  text.style.cssText = `all:unset;direction:inherit;unicode-bidi:inherit;display:block;width:${width}px;translate:${-scrollLeft}px ${-scrollTop}px`;
  text.textContent = textarea.value;
  return box;
}

/** Corrects the copy of a node that can scroll. Returns the copy, which may be a new node. */
export function withScrollState(copy: HTMLElement, original: Node): HTMLElement {
  if (!(original instanceof HTMLElement && copy instanceof HTMLElement)) return copy;
  if (hasOverlayScrollbar(original)) copy.style.setProperty('scrollbar-width', 'none');
  if (original instanceof HTMLInputElement && original.scrollLeft) {
    const indent = parseFloat(getComputedStyle(original).textIndent) - Math.abs(original.scrollLeft);
    copy.style.textIndent = `${indent}px`;
  }
  if (!(original instanceof HTMLTextAreaElement)) return copy;
  copySize(copy, original);
  if (!original.scrollTop && !original.scrollLeft) return copy;
  const scrolled = scrolledCopyOf(original);
  copy.replaceWith(scrolled);
  return scrolled;
}
