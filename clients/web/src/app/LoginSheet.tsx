import { useState } from "preact/hooks";
import { becomeGuest, forget, me, question } from "../api/login";
import { Button, Field, Form, Sheet, useAction } from "../ui";
import { LoginForm } from "./LoginForm";
import { t } from "./messages";

/** Asks for the password that a call is waiting for. The call then goes on by itself. */
export function LoginSheet() {
  const asked = question.value;
  if (!asked) return null;
  if (asked.what === "join-password") return <JoinPasswordSheet onClose={asked.decline} />;
  return (
    <Sheet title={t.logIn} onClose={asked.decline}>
      <div class="stack">
        <p>{t.loginEnded}</p>
        <LoginForm knownName={me.value?.name} />
        <Button kind="quiet" onClick={forget}>
          {t.asGuest}
        </Button>
      </div>
    </Sheet>
  );
}

function JoinPasswordSheet({ onClose }: { onClose: () => void }) {
  const [hasAccount, setHasAccount] = useState(false);
  const [password, setPassword] = useState("");
  const submit = useAction(() => becomeGuest(password), { inline: true });
  if (hasAccount) {
    return (
      <Sheet key="account" title={t.logIn} onClose={onClose}>
        <LoginForm />
      </Sheet>
    );
  }
  return (
    <Sheet title={t.joinTitle} onClose={onClose}>
      <Form onSubmit={submit.run}>
        <p>{t.joinText}</p>
        <Field
          label={t.joinPassword}
          type="password"
          value={password}
          onValue={setPassword}
          error={submit.error}
          autocomplete="off"
          autofocus
          required
        />
        <Button type="submit" kind="main" busy={submit.busy}>
          {t.comeIn}
        </Button>
        <Button kind="quiet" onClick={() => setHasAccount(true)}>
          {t.haveAccount}
        </Button>
      </Form>
    </Sheet>
  );
}
