import type { Signal } from "@preact/signals";
import { preferences } from "../preferences";
import { Segments, Switch } from "../ui";
import { t } from "./messages";

function bound<T>(preference: Signal<T>) {
  return {
    value: preference.value,
    onValue: (value: T) => {
      preference.value = value;
    },
  };
}

export function PreferenceFields() {
  const automatic = { value: "auto", label: t.automatic } as const;
  return (
    <div class="stack">
      <Segments
        label={t.language}
        items={[
          automatic,
          { value: "en", label: "English" },
          { value: "zh-Hant", label: "繁體中文" },
        ]}
        {...bound(preferences.language)}
      />
      <Segments
        label={t.theme}
        items={[automatic, { value: "light", label: t.light }, { value: "dark", label: t.dark }]}
        {...bound(preferences.theme)}
      />
      <Segments
        label={t.motion}
        items={[
          automatic,
          { value: "full", label: t.full },
          { value: "reduced", label: t.reduced },
        ]}
        {...bound(preferences.motion)}
      />
      <Switch label={t.fourColours} hint={t.fourColoursHint} {...bound(preferences.fourColours)} />
      <Switch label={t.sound} {...bound(preferences.sound)} />
    </div>
  );
}
