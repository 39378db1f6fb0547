import type { Occupant } from "@api/table_pb";
import { useEffect } from "preact/hooks";
import { Button, Select } from "../ui";
import { t } from "./messages";
import type { Replay } from "./replay";
import type { Viewpoint } from "./steps";
import "./Controls.css";

interface Props {
  replay: Replay;
  occupants: readonly Occupant[];
  viewpoint: Viewpoint;
  onViewpoint: (viewpoint: Viewpoint) => void;
}

export function Controls({ replay, occupants, viewpoint, onViewpoint }: Props) {
  useKeys(replay);
  const [step, steps] = [replay.position.value + 1, replay.steps.value.length];
  const playing = replay.playing.value;
  const viewpoints = [
    { value: "open", label: t.openHands },
    ...occupants.map(({ name }, seat) => ({ value: String(seat), label: t.seat(name) })),
    { value: "spectator", label: t.spectator },
  ];

  return (
    <section class="replay" aria-label={t.controls}>
      <div class="replay-slider">
        <input
          type="range"
          min={1}
          max={steps}
          value={step}
          aria-label={t.step}
          aria-valuetext={t.position(step, steps)}
          onInput={(event) => replay.goTo(event.currentTarget.valueAsNumber - 1)}
        />
        <span aria-hidden="true">
          {step} / {steps}
        </span>
      </div>
      <div class="replay-buttons">
        <Button icon="back" label={t.back} onClick={() => replay.step(-1)} />
        <Button
          kind="main"
          icon={playing ? "pause" : "play"}
          label={playing ? t.pause : t.play}
          onClick={() => replay.playOrPause()}
        />
        <Button icon="next" label={t.forward} onClick={() => replay.step(1)} />
      </div>
      <Select label={t.seenBy} value={viewpoint} items={viewpoints} onValue={onViewpoint} />
    </section>
  );
}

function useKeys(replay: Replay) {
  useEffect(() => {
    const actions: Record<string, () => void> = {
      ArrowLeft: () => replay.step(-1),
      ArrowRight: () => replay.step(1),
      Home: () => replay.goTo(0),
      End: () => replay.goTo(Number.POSITIVE_INFINITY),
      " ": () => replay.playOrPause(),
    };
    function onKey(event: KeyboardEvent) {
      const action = actions[event.key];
      const usesKey = event.key === " " ? "button, select, dialog" : "input, select, dialog";
      const isTaken = event.defaultPrevented || (event.target as Element).closest(usesKey);
      if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [replay]);
}
