import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Button, Sheet, useAction } from "../ui";

interface Props {
  title: string;
  /** The words on the button that saves. */
  action: string;
  save: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** A form in a sheet. Its button stays in view, and a refusal leaves it open with the reason. */
export function FormSheet({ title, action, save, onClose, children }: Props) {
  const id = useId();
  const submit = useAction(() => save().then(onClose), { inline: true });
  const footer = (
    <div class="form-foot">
      <p class="field-error" role="alert">
        {submit.error}
      </p>
      <Button type="submit" form={id} kind="main" wide busy={submit.busy}>
        {action}
      </Button>
    </div>
  );
  return (
    <Sheet title={title} footer={footer} onClose={onClose}>
      <form
        id={id}
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit.run();
        }}
      >
        {children}
      </form>
    </Sheet>
  );
}
