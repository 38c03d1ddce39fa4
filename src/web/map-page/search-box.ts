import { counted } from '../../diagnostics/input-error.js';
import { MapSearch, type SearchResult } from '../../geo/explore/search.js';
import type { FeatureSolid, SolidLayer } from '../../geo/map/solid-layers.js';
import { announce, byId, withText } from './dom.js';

const MAX_RESULTS = 50;

/** The search box, which follows the ARIA pattern of a combo box with a list. */
export class SearchBox {
  private readonly input = byId('search') as HTMLInputElement;
  private readonly list = byId('results');
  private readonly popup = byId('found');
  private cachedIndex: MapSearch | undefined;
  private results: readonly SearchResult[] = [];
  private active = 0;

  /** `onChoose` gets the solid of the chosen result, or undefined when the box is emptied. */
  constructor(
    private readonly solidLayers: readonly SolidLayer[],
    private readonly onChoose: (solid: FeatureSolid | undefined) => void,
  ) {
    const { input } = this;
    input.addEventListener('input', () => {
      this.search();
      if (!input.value) onChoose(undefined);
    });
    input.addEventListener('focus', () => setTimeout(() => this.index));
    input.addEventListener('click', () => this.search());
    input.addEventListener('blur', () => this.setOpen(false));
    input.addEventListener('keydown', (event) => {
      if (!event.isComposing && this.onKey(event.key)) event.preventDefault();
    });
    // A press in the list must not take the focus, which would close the list before the click.
    this.popup.addEventListener('mousedown', (event) => event.preventDefault());
    addEventListener('keydown', (event) => {
      if (event.key !== '/' || event.target === input) return;
      event.preventDefault();
      input.select();
      input.focus();
    });
    // The reader may have typed while the map was being built.
    if (input.value) this.search();
  }

  /** The index is built when the box first gets the focus, while the reader starts to type. */
  private get index(): MapSearch {
    return (this.cachedIndex ??= new MapSearch(this.solidLayers));
  }

  private search(): void {
    const { value } = this.input;
    const { results, total } = this.index.find(value, MAX_RESULTS);
    this.results = results;
    this.list.replaceChildren(
      ...results.map(({ name, detail }, i) => {
        const item = Object.assign(withText('li', name), { id: `result-${i}`, role: 'option' });
        item.append(' ', withText('small', detail));
        item.addEventListener('click', () => this.choose(i));
        return item;
      }),
    );
    const count =
      total === 0
        ? 'Nothing found'
        : `${total > MAX_RESULTS ? `The first ${MAX_RESULTS} of ` : ''}${counted(total, 'result')}`;
    byId('count').textContent = count;
    announce(value.trim() && count);
    this.setOpen(value.trim() !== '');
    this.activate(0);
  }

  /** Returns whether the key was used. */
  private onKey(key: string): boolean {
    const { length } = this.results;
    const isOpen = !this.popup.hidden;
    const step = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0;
    if (key === 'Escape' && isOpen) this.setOpen(false);
    else if (key === 'Enter' && length > 0) this.choose(this.active);
    else if (step && !isOpen) this.search();
    else if (step && length > 0) this.activate((this.active + step + length) % length);
    else return false;
    return true;
  }

  private setOpen(isOpen: boolean): void {
    this.popup.hidden = !isOpen;
    this.input.ariaExpanded = String(isOpen && this.results.length > 0);
    this.input.removeAttribute('aria-activedescendant');
  }

  private activate(index: number): void {
    this.active = index;
    for (const [i, item] of [...this.list.children].entries()) {
      item.ariaSelected = String(i === index);
      if (i !== index) continue;
      this.input.setAttribute('aria-activedescendant', item.id);
      item.scrollIntoView({ block: 'nearest' });
    }
  }

  private choose(index: number): void {
    const chosen = this.results[index];
    this.input.value = chosen.name;
    this.active = index;
    this.setOpen(false);
    // A phone's keyboard would cover the result.
    if (matchMedia('(pointer: coarse)').matches) this.input.blur();
    this.onChoose(chosen.solid);
  }
}
