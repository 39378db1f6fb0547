import { PlayerService } from "@api/players_pb";
import { useState } from "preact/hooks";
import { client, me } from "../../api";
import { forget, logOut, remember } from "../../api/login";
import { LoginForm } from "../../app/LoginForm";
import { Button, Confirm, Field, Form, Sheet, toast, useAction } from "../../ui";
import { t } from "./messages";

interface Props {
  /** The player has a password. */
  isMember: boolean;
  onClose: () => void;
}

export function PasswordSheet({ isMember, onClose }: Props) {
  const [currentPassword, setCurrentPassword] = useState("");
  const [password, setPassword] = useState("");
  const save = useAction(
    async () => {
      remember((await client(PlayerService).updateMe({ password, currentPassword })).player);
      toast(t.passwordSaved);
      onClose();
    },
    { inline: true },
  );
  return (
    <Sheet title={isMember ? t.changePassword : t.setPassword} onClose={onClose}>
      <Form onSubmit={save.run}>
        <p>{isMember ? t.changePasswordText : t.setPasswordText}</p>
        {/* A password manager files the password under this name. */}
        <input hidden readOnly autocomplete="username" value={me.value?.name} />
        {isMember && <CurrentPassword value={currentPassword} onValue={setCurrentPassword} />}
        <Field
          label={t.newPassword}
          hint={isSecureContext ? t.passwordHint : `${t.passwordHint} ${t.notEncrypted}`}
          type="password"
          autocomplete="new-password"
          value={password}
          onValue={setPassword}
          error={save.error}
          required
        />
        <Button type="submit" kind="main" busy={save.busy}>
          {t.savePassword}
        </Button>
      </Form>
    </Sheet>
  );
}

function CurrentPassword(props: { value: string; onValue: (value: string) => void }) {
  const label = t.currentPassword;
  return (
    <Field {...props} label={label} type="password" autocomplete="current-password" required />
  );
}

export function LogInSheet({ onClose }: Props) {
  const onDone = () => {
    toast(t.welcomeBack);
    onClose();
  };
  return (
    <Sheet title={t.logIn} onClose={onClose}>
      <div class="stack">
        {me.value && <p>{t.guestIsLost}</p>}
        <LoginForm onDone={onDone} />
      </div>
    </Sheet>
  );
}

export function LogOutSheet({ isMember, onClose }: Props) {
  const confirm = useAction(logOut);
  return (
    <Confirm
      title={t.logOut}
      action={t.logOut}
      danger={!isMember}
      busy={confirm.busy}
      onConfirm={() => confirm.run()}
      onClose={onClose}
    >
      <p>{isMember ? t.logOutText : t.logOutGuestText}</p>
    </Confirm>
  );
}

export function DeleteSheet({ isMember, onClose }: Props) {
  const [password, setPassword] = useState("");
  const confirm = useAction(
    async () => {
      await client(PlayerService).deleteMe({ password });
      forget();
      toast(t.deleted);
    },
    { inline: true },
  );
  return (
    <Sheet title={t.delete} onClose={onClose}>
      <Form onSubmit={confirm.run}>
        <p>{t.deleteText}</p>
        {isMember && <CurrentPassword value={password} onValue={setPassword} />}
        {confirm.error && (
          <p class="field-error" role="alert">
            {confirm.error}
          </p>
        )}
        <Button type="submit" kind="danger" busy={confirm.busy}>
          {t.delete}
        </Button>
      </Form>
    </Sheet>
  );
}
