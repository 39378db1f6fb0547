import { signal } from "@preact/signals";

interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

/** Set while the browser is willing to put Cardhall on the home screen at our request. */
export const installOffer = signal<InstallOffer | undefined>(undefined);

/** A browser has service workers, and installs pages, only on a secure address. */
export function makeInstallable() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault(); // or the browser's banner could cover a hand of cards
    installOffer.value = event as InstallOffer;
  });
  navigator.serviceWorker?.register("/sw.js").catch((error) => console.warn(error));
}
