import type { ComponentChildren } from "preact";

/** Fields in a column. Enter or a submit button calls `onSubmit`, once the fields are valid. */
export function Form({
  onSubmit,
  children,
}: {
  onSubmit: () => void;
  children: ComponentChildren;
}) {
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
