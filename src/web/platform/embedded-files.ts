// Some bundlers move this code but not the files that it names: esbuild does, and so does Vite 7's dev server.
// The package therefore has a copy of each kernel and font as JavaScript, which is fetched only if the file is not found.

/** The copy of a kernel or a font. */
export async function embeddedFile(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const { default: files } = await (name.endsWith('.wasm')
    ? import('./embedded-kernels.js')
    : import('./embedded-fonts.js'));
  return Uint8Array.from(atob(files[name]), (byte) => byte.charCodeAt(0));
}

/** Fetches a kernel or a font from its URL, or else takes its copy. */
export async function fetchPackageFile(url: URL, name: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  // A development server answers an unknown address with the front page.
  if (response.ok && !response.headers.get('content-type')?.includes('text/html'))
    return new Uint8Array(await response.arrayBuffer());
  return embeddedFile(name).catch((cause: unknown) => {
    throw new Error(`${url.href} was not found`, { cause });
  });
}
