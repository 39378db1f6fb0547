/**
 * Adds a style sheet, imported as `./name.css?url`, and resolves once it applies. Any other import
 * of a style sheet puts it in the one that every visitor loads first.
 */
export function loadStyles(href: string): Promise<void> {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve) => {
    link.onload = () => resolve();
    // As when a script fails to load: the page is reloaded once the server answers.
    link.onerror = () => dispatchEvent(new Event("vite:preloadError"));
  });
}
