import { InputError, type Limits } from '../../diagnostics/index.js';
import { checkFileLimit } from '../../diagnostics/limits.js';
import type { DecodedImage } from '../../properties/markup.js';
import { ByteFiles, type DecodeOptions } from '../../xaml/file-access.js';

export interface FetchOptions {
  /**
   * The folder in which a path with a leading slash is tried first, before the site's root. The default is the
   * scene's folder.
   */
  readonly root?: string | URL;
  /** Origins besides the scene's own that it may fetch from, or `['*']` for any. */
  readonly allowOrigins?: readonly string[];
  readonly signal?: AbortSignal;
  /** Is called with the bytes received so far, over all files. `total` is 0 while it is not known. */
  readonly onProgress?: (loaded: number, total: number) => void;
}

const NOT_FOUND = [404, 410];

/** The files of one scene, by URL, each fetched once. */
export class FetchedFiles extends ByteFiles {
  private readonly files = new Map<string, Uint8Array>();
  private loaded = 0;

  constructor(
    /** The scene's URL, after any redirect. */
    private sceneUrl: URL,
    private readonly options: FetchOptions & { readonly encoding?: string },
    private readonly limits: Limits,
  ) {
    super(options.encoding);
  }

  /** Fetches the scene itself, and returns the URL at which it was found. */
  async open(): Promise<string> {
    const response = await this.request(this.sceneUrl);
    if (!response.ok) throw statusError(this.sceneUrl, response);
    const bytes = await this.download(response);
    if (isWebPage(response, bytes))
      throw new InputError(
        `cannot fetch ${nameOf(this.sceneUrl)}: it is not there, and the server sent a web page instead`,
        {
          wayOut: 'Check the address, and that the file is among those that the server publishes.',
        },
      );
    this.sceneUrl = new URL(response.url || this.sceneUrl);
    this.files.set(nameOf(this.sceneUrl), bytes);
    return nameOf(this.sceneUrl);
  }

  async locate(path: string, from: string): Promise<string | undefined> {
    for (const url of this.urlsFor(path, from)) {
      if (this.files.has(url.href)) return url.href;
      this.checkOrigin(url);
      const response = await this.request(url);
      if (NOT_FOUND.includes(response.status)) {
        await response.body?.cancel();
        continue;
      }
      if (!response.ok) throw statusError(url, response);
      const bytes = await this.download(response);
      if (isWebPage(response, bytes)) continue;
      this.files.set(url.href, bytes);
      return url.href;
    }
    return undefined;
  }

  async readBytes(file: string): Promise<Uint8Array> {
    const bytes = this.files.get(file) ?? this.files.get((await this.locate(file, file)) ?? '');
    if (!bytes) throw new InputError(`cannot fetch ${file}: it is not there`);
    return bytes;
  }

  async decodeImage(bytes: Uint8Array, name: string, options?: DecodeOptions): Promise<DecodedImage> {
    const { decodeImage } = await import('./images.js');
    return decodeImage(bytes, name, this.limits, options);
  }

  private urlsFor(path: string, from: string): URL[] {
    const at = (reference: string, base?: string | URL) =>
      URL.canParse(reference, base) ? [new URL(reference, base)] : [];
    if (/^[a-z]:/i.test(path)) return [];
    if (/^(\/\/|[a-z][a-z\d+.-]+:)/i.test(path)) return at(path, this.sceneUrl);
    const escaped = path.replace(/[%#]/g, encodeURIComponent);
    if (!path.startsWith('/')) return at(escaped, URL.canParse(from) ? from : this.sceneUrl);
    const root = this.options.root
      ? new URL(String(this.options.root).replace(/\/?$/, '/'), document.baseURI)
      : this.sceneUrl;
    return [...at(`.${escaped}`, root), ...at(escaped, this.sceneUrl)];
  }

  private checkOrigin({ origin, protocol, href }: URL): void {
    const { allowOrigins = [] } = this.options;
    if (protocol === 'data:' || allowOrigins.includes('*')) return;
    if (origin !== 'null' && [this.sceneUrl.origin, ...allowOrigins].includes(origin)) return;
    throw new InputError(`${href} is on another origin than the scene`, {
      wayOut: `To allow it, name ${origin} in the allow-origins attribute or the allowOrigins option.`,
    });
  }

  /** A script cannot see where a redirect leads until it has been followed, so the browser is told which to refuse. */
  private async request(url: URL): Promise<Response> {
    const { allowOrigins, signal } = this.options;
    const allowsAnyOrigin = allowOrigins?.includes('*');
    const rule: RequestInit =
      url.origin === location.origin ? { mode: 'same-origin' } : { redirect: 'error' };
    return this.explainFailure(nameOf(url), () => fetch(url, { signal, ...(allowsAnyOrigin ? {} : rule) }));
  }

  private async download({ url: href, headers, body }: Response): Promise<Uint8Array> {
    const url = nameOf(new URL(href || this.sceneUrl));
    const stated = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
    const before = this.loaded;
    const parts: Uint8Array[] = [];
    const reader = body?.getReader();
    try {
      for (let part; (part = (await this.explainFailure(url, async () => reader?.read()))?.value);) {
        parts.push(part);
        this.loaded += part.length;
        checkFileLimit(this.limits, 'fileBytes', Math.max(stated, this.loaded - before), url);
        this.options.onProgress?.(this.loaded, stated && Math.max(before + stated, this.loaded));
      }
    } finally {
      reader?.cancel().catch(() => undefined);
    }
    return concatenate(parts);
  }

  private async explainFailure<Result>(url: string, request: () => Promise<Result>): Promise<Result> {
    try {
      return await request();
    } catch {
      this.options.signal?.throwIfAborted();
      throw new InputError(`cannot fetch ${url}`, {
        wayOut:
          'Check the address and the connection. Another origin must allow it by CORS, and a redirect to or on another origin needs allow-origins="*".',
      });
    }
  }
}

/** A file's name in messages. A data URL is the whole file, so only its start is kept. */
function nameOf({ protocol, href }: URL): string {
  return protocol === 'data:' ? `${href.slice(0, href.search(/[;,]/))},…` : href;
}

/**
 * Many sites answer an unknown address with their front page. The header alone does not show that, because scripts
 * on a server often send other files as text/html. XAML and XML model formats declare a namespace, and HTML seldom does.
 */
function isWebPage({ headers }: Response, bytes: Uint8Array): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, 4096)).trimStart();
  if (/^(<!--.*?-->\s*)?<(!doctype html|html)\b/is.test(start)) return true;
  const isLabelledHtml = headers.get('content-type')?.includes('text/html') ?? false;
  return (
    isLabelledHtml && /<(head|body|script|meta|title|div|h1|p)\b/.test(start) && !start.includes('xmlns')
  );
}

/** Concatenates the chunks directly, because a Blob would send the bytes to another process and back. */
function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function statusError({ href }: URL, { status, statusText }: Response): InputError {
  return new InputError(`cannot fetch ${href}: ${status} ${statusText}`.trim());
}
