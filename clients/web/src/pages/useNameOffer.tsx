import { PlayerService } from "@api/players_pb";
import { useState } from "preact/hooks";
import { client, explain, me } from "../api";
import { remember } from "../api/login";
import { Field } from "../ui";
import { t } from "./messages";

export async function rename(name: string) {
  const { player } = await client(PlayerService).updateMe({ name });
  remember(player);
}

/** Lets a player with a made-up name choose one on the way to a seat. `save` says whether to go on. */
export function useNameOffer() {
  const [name, setName] = useState("");
  const [error, setError] = useState<string>();
  const isNamed = me.value && !me.value.madeUpName;

  async function save(): Promise<boolean> {
    try {
      if (name.trim()) await rename(name.trim());
      setError(undefined);
      return true;
    } catch (refusal) {
      setError(explain(refusal));
      return false;
    }
  }

  const field = (!isNamed || name !== "") && (
    <Field
      label={t.yourName}
      hint={t.yourNameHint}
      placeholder={me.value?.name}
      value={name}
      onValue={setName}
      error={error}
      autocomplete="nickname"
    />
  );
  return { field, save };
}
