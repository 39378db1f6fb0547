import { type Game, type Option, OptionKind } from "@api/games_pb";
import { Field, Segments, Select, Switch } from "../../ui";
import { capitalised } from "../wording";
import { t } from "./messages";

const MOST_SEGMENTS = 3;

interface Props {
  game: Game;
  option: Option;
  value: string;
  onValue: (value: string) => void;
}

export function labelOf(game: Game, name: string): string {
  return capitalised(game.labels[name] ?? name);
}

function sentence(text: string): string {
  return /[\p{Script=Latin}\d)]$/u.test(text) ? `${capitalised(text)}.` : capitalised(text);
}

/** The control that suits a house rule, worked out from what the server says of it. */
export function OptionField({ game, option, value, onValue }: Props) {
  const { kind, min, max, defaultValue } = option;
  const words = { label: labelOf(game, option.name), hint: sentence(option.meaning) };

  if (kind === OptionKind.FLAG && defaultValue) {
    return <Switch {...words} value={value === "true"} onValue={(on) => onValue(String(on))} />;
  }
  if (kind === OptionKind.NUMBER && max - min >= MOST_SEGMENTS) {
    return (
      <Field
        label={words.label}
        hint={`${words.hint} ${t.range(min, max)}`}
        type="number"
        inputMode="numeric"
        min={min}
        max={max}
        required={Boolean(defaultValue)}
        placeholder={defaultValue || t.automatic}
        value={value}
        onValue={onValue}
      />
    );
  }
  const items = valuesOf(option).map((each) => ({ value: each, label: valueLabel(game, each) }));
  if (!defaultValue) items.unshift({ value: "", label: t.automatic });
  const Control = items.length > MOST_SEGMENTS ? Select : Segments<string>;
  return <Control {...words} items={items} value={value} onValue={onValue} />;
}

function valuesOf({ kind, min, max, choices }: Option): string[] {
  if (kind === OptionKind.FLAG) return ["true", "false"];
  if (kind !== OptionKind.NUMBER) return choices;
  return Array.from({ length: max - min + 1 }, (_, place) => String(min + place));
}

export function valueLabel(game: Game, value: string): string {
  if (value === "true" || value === "false") return value === "true" ? t.on : t.off;
  return labelOf(game, value);
}
