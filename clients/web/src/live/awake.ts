import { effect } from "@preact/signals";
import { visible } from "./tabs";

/** Keeps the screen on while the page is visible, and returns a function that stops. */
export function keepAwake(): () => void {
  return effect(() => {
    if (visible.value) return "wakeLock" in navigator ? holdWakeLock() : playBlankVideo();
  });
}

function holdWakeLock(): () => void {
  // A phone that is saving its battery refuses.
  const lock = navigator.wakeLock.request("screen").catch(() => undefined);
  return () => void lock.then((held) => held?.release());
}

/** An address that is not secure has no wake lock, but Chromium stays awake for a live video. */
function playBlankVideo(): () => void {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const video = Object.assign(document.createElement("video"), {
    className: "keep-awake",
    ariaHidden: "true",
    muted: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
  canvas.getContext("2d")?.clearRect(0, 0, 2, 2); // the one frame
  document.body.append(video);
  video.play().catch(() => undefined);
  return () => video.remove();
}
