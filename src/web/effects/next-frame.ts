/** Resolves in a hidden tab too, where no frames come. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      cancelAnimationFrame(request);
      resolve();
    };
    const [timer, request] = [setTimeout(done, 250), requestAnimationFrame(done)];
  });
}
