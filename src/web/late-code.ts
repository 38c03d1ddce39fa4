// The browser build leaves out of a page's first download the modules that plain 3D scenes never call, and puts
// stand-ins in their place. tools/late-modules.js lists them. Importing `viewport3d` itself brings them all.

let fetching: Promise<unknown> | undefined;

/** What a stand-in does while its module is not here. */
export function fetchLateCode(load: () => Promise<unknown>): never {
  fetching = load();
  throw new Error(
    "This needs code that is still being fetched. Try again, or import 'viewport3d' beforehand.",
  );
}

/** Does the work again for as long as it fails for want of code. */
export async function withLateCode<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  for (;;) {
    const before = fetching;
    try {
      return await work();
    } catch (error) {
      if (fetching === before) throw error;
      await fetching;
    }
  }
}
