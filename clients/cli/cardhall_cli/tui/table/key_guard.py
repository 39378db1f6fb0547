"""Stops a key that was meant for the last screen from answering a new prompt."""

import math
import time

PAUSE_SECONDS = 0.8  # longer than a keyboard waits before it repeats a held key


class KeyGuard:
    """Refuses a key that was pressed before the prompt was drawn.

    Enter also skips ahead and closes screens, and any key may be held down or hit twice. So Enter,
    and the last key from before the prompt, count only after a pause or after some other key.
    """

    def __init__(self) -> None:
        self.prompt_id = ""
        self._shown_at = math.inf
        self._last_key, self._last_key_at = "", -math.inf
        self._is_answering = False  # the player has pressed a key that was meant for this prompt

    def show(self, prompt_id: str) -> None:
        """Call this on each redraw. The id is empty while no prompt is in sight."""
        if prompt_id != self.prompt_id:
            self.prompt_id, self._is_answering = prompt_id, False
            self._shown_at = time.monotonic() if prompt_id else math.inf

    def allows(self, key: str, pressed_at: float) -> bool:
        """Call this for every key, with a time from `time.monotonic`."""
        pause = pressed_at - max(self._shown_at, self._last_key_at)
        is_deliberate = key not in ("enter", self._last_key) or pause >= PAUSE_SECONDS
        self._last_key, self._last_key_at = key, pressed_at
        if pressed_at < self._shown_at:
            return False
        self._is_answering |= is_deliberate
        return self._is_answering
