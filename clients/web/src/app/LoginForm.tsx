import { useState } from "preact/hooks";
import { logIn } from "../api/login";
import { Button, Field, Form, useAction } from "../ui";
import { t } from "./messages";

export function LoginForm({ knownName = "", onDone }: { knownName?: string; onDone?: () => void }) {
  const [name, setName] = useState(knownName);
  const [password, setPassword] = useState("");
  const submit = useAction(() => logIn(name, password).then(onDone), { inline: true });
  return (
    <Form onSubmit={submit.run}>
      <Field
        label={t.name}
        value={name}
        onValue={setName}
        autocomplete="username"
        autocapitalize="off"
        required
      />
      <Field
        label={t.password}
        type="password"
        value={password}
        onValue={setPassword}
        autocomplete="current-password"
        error={submit.error}
        required
      />
      <Button type="submit" kind="solid" busy={submit.busy}>
        {t.logIn}
      </Button>
    </Form>
  );
}
