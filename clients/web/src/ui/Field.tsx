import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";
import "./Field.css";

interface Labelled<Value> {
  label: string;
  hint?: string;
  value: Value;
  onValue: (value: Value) => void;
}

export interface Item<Value> {
  value: Value;
  label: string;
}

type FieldProps = Labelled<string> & { error?: string; list?: string } & Omit<
    InputHTMLAttributes<HTMLInputElement>,
    "value" | "label" | "role" | "list"
  >;

function Hint({ id, children }: { id: string; children: ComponentChildren }) {
  return children ? (
    <p id={id} class="field-hint">
      {children}
    </p>
  ) : null;
}

/** A line of text, with its label, and its hint or error. */
export function Field({ label, hint, error, onValue, ...input }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...(input as object)}
        id={id}
        aria-invalid={error ? true : undefined}
        aria-describedby={error || hint ? `${id}-note` : undefined}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
      {error ? (
        <p id={`${id}-note`} class="field-error" role="alert">
          {error}
        </p>
      ) : (
        <Hint id={`${id}-note`}>{hint}</Hint>
      )}
    </div>
  );
}

/** On or off. */
export function Switch({ label, hint, value, onValue }: Labelled<boolean>) {
  const id = useId();
  return (
    <div class="field field-switch">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="checkbox"
        role="switch"
        checked={value}
        aria-checked={value}
        aria-describedby={hint && `${id}-note`}
        onChange={(event) => onValue(event.currentTarget.checked)}
      />
      <Hint id={`${id}-note`}>{hint}</Hint>
    </div>
  );
}

type OneOf<Value> = Labelled<Value> & { items: readonly Item<Value>[] };

/** One of a few short choices, side by side. */
export function Segments<Value extends string | number>(props: OneOf<Value>) {
  const id = useId();
  return (
    <fieldset class="field" aria-describedby={props.hint && `${id}-note`}>
      <legend>{props.label}</legend>
      <div class="segments">
        {props.items.map((item) => (
          <label key={item.value}>
            <input
              type="radio"
              name={id}
              checked={item.value === props.value}
              onChange={() => props.onValue(item.value)}
            />
            {item.label}
          </label>
        ))}
      </div>
      <Hint id={`${id}-note`}>{props.hint}</Hint>
    </fieldset>
  );
}

/** One of many or long choices. */
export function Select({ label, hint, value, items, onValue }: OneOf<string>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        aria-describedby={hint && `${id}-note`}
        onChange={(event) => onValue(event.currentTarget.value)}
      >
        {items.map((item) => (
          <option key={item.value} value={item.value}>
            {item.label}
          </option>
        ))}
      </select>
      <Hint id={`${id}-note`}>{hint}</Hint>
    </div>
  );
}
