// Plays a file from the reader's own disk. It lies outside the views, so it plays on as they change.
import { announce, button, h } from "./dom.js";

const media = h("video", { controls: true, playsinline: true, "aria-label": "The recording" });
export const player = h("aside", { id: "player", hidden: true, "aria-label": "Player" }, media);

media.addEventListener("loadedmetadata", () =>
  media.classList.toggle("sound-only", !media.videoWidth),
);
media.addEventListener("error", () => {
  closeMedia();
  announce("This browser cannot play that file. Try MP3, MP4, WebM or WAV.");
});

export function closeMedia() {
  if (player.hidden) return;
  player.hidden = true;
  URL.revokeObjectURL(media.src);
  media.removeAttribute("src");
  media.load();
}

export function openMediaButton() {
  const picker = h("input", { type: "file", accept: "audio/*,video/*", hidden: true });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (!file) return;
    URL.revokeObjectURL(media.src);
    media.src = URL.createObjectURL(file);
    player.hidden = false;
    announce(`Opened ${file.name}. Choose a chapter to play from there.`);
    picker.value = "";
  });
  return [button("Open audio or video", () => picker.click()), picker];
}

/** @param {number} ms */
export function playFrom(ms) {
  if (player.hidden) return;
  if (ms / 1000 > media.duration) return announce("The file ends before this chapter starts.");
  media.currentTime = ms / 1000;
  // A later click interrupts this one, and a file that cannot play is reported above.
  media.play().catch(() => {});
}
