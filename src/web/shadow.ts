const STYLE = `
:host{display:block;position:relative;width:100%;aspect-ratio:4/3;contain:content}
:host([hidden]){display:none}
canvas{position:absolute;inset:0}
pre{position:absolute;inset:auto 0 0;max-height:100%;box-sizing:border-box;margin:0;padding:.75em 1em;overflow:auto;
white-space:pre-wrap;overflow-wrap:anywhere;font:12px/1.4 ui-monospace,monospace;text-align:left;color:#fff;background:#8b1a1af0}
pre:empty{display:none}`;

let sheet: CSSStyleSheet | undefined;

/** Gives an element its shadow tree, and returns the place for messages. A constructed sheet passes any style policy. */
export function buildShadow(host: HTMLElement): HTMLElement {
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
  const shadow = host.attachShadow({ mode: 'open' });
  shadow.adoptedStyleSheets = [sheet];
  const message = document.createElement('pre');
  message.part.add('error');
  message.role = 'alert';
  shadow.append(message);
  return message;
}
