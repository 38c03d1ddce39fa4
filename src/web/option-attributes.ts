// The options that <viewport-3d> takes as attributes. To add one, add a row to OPTION_ATTRIBUTES.
import { InputError, quote } from '../diagnostics/input-error.js';
import type { LoadOptions } from './load.js';
import type { PresenterOptions } from './presenter.js';

/** The options of `load` and of `Presenter`. */
export type ElementOptions = Omit<LoadOptions, 'data' | 'signal' | 'onProgress'> & PresenterOptions;

/** How an attribute gives an option. */
export type OptionAttribute<Value = unknown> = {
  /** A change to a 'load' option reads the scene again. A change to a 'draw' option only draws it again. */
  readonly stage: 'load' | 'draw';
} & (
  | { readonly isFlag: true }
  | { readonly parse: (text: string) => Value }
  /** For an attribute that names a file. The scene waits for the file. */
  | { readonly fetch: (url: string, options: LoadOptions) => Promise<Value> }
);

function oneOf<const Choice extends string>(...choices: Choice[]): (text: string) => Choice {
  return (text) => {
    if (choices.includes(text as Choice)) return text as Choice;
    throw new InputError(`it must be ${choices.join(' or ')}, not ${quote(text)}`);
  };
}

function positive(text: string): number {
  if (Number(text) > 0 && Number(text) < Infinity) return Number(text);
  throw new InputError(`it must be a number above 0, not ${quote(text)}`);
}

/** Each option by its name in the library. The attribute has that name in kebab case, and a property reflects it. */
export const OPTION_ATTRIBUTES = {
  allowOrigins: { stage: 'load', parse: (text) => text.split(/[\s,]+/) },
  code: {
    stage: 'load',
    fetch: (url) => import(/* @vite-ignore */ new URL(url, document.baseURI).href) as Promise<object>,
  },
  encoding: { stage: 'load', parse: String },
  lenient: { stage: 'load', isFlag: true },
  animation: { stage: 'draw', parse: String },
  loop: { stage: 'draw', isFlag: true },
  variant: { stage: 'draw', parse: String },
  camera: { stage: 'draw', parse: String },
  pointSize: { stage: 'draw', parse: positive },
  cut: { stage: 'draw', parse: String },
  backend: { stage: 'draw', parse: oneOf('cpu', 'gpu') },
  environment: {
    stage: 'draw',
    fetch: async (url, options) => (await import('./environment.js')).fetchEnvironment(url, options),
  },
  exposure: { stage: 'draw', parse: positive },
  shading: { stage: 'draw', parse: oneOf('wpf', 'pixel') },
  castShadows: { stage: 'draw', isFlag: true },
} as const satisfies { [Name in keyof ElementOptions]?: OptionAttribute<ElementOptions[Name]> };

/** The name of an option that is also an attribute. */
export type OptionName = keyof typeof OPTION_ATTRIBUTES;

export const OPTION_NAMES = Object.keys(OPTION_ATTRIBUTES) as OptionName[];

/** The element's properties that reflect these attributes. */
export type OptionProperties = {
  [Name in OptionName]: (typeof OPTION_ATTRIBUTES)[Name] extends { isFlag: true } ? boolean : string;
};

/** The attribute for a property or an option, such as allow-origins for allowOrigins. */
export function attributeNameOf(property: string): string {
  return property.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}
