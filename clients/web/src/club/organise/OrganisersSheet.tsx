import type { Organiser } from "@api/tournaments_pb";
import { useId, useState } from "preact/hooks";
import { me } from "../../api";
import { Row, Rows } from "../../app/Rows";
import { isolated } from "../../pages/wording";
import { Button, Confirm, Field, Form, Icon, Sheet, useAction } from "../../ui";
import { nameOf } from "../wording";
import { t } from "./messages";

interface Props {
  /** The owner first. */
  organisers: readonly Organiser[];
  /** Whose names the field suggests. */
  candidates: readonly { name: string }[];
  set: (player: string, dismiss: boolean) => Promise<unknown>;
  onClose: () => void;
}

/** Who runs a tournament or a season. */
export function OrganisersSheet({ organisers, candidates, set, onClose }: Props) {
  const [name, setName] = useState("");
  const [isLeaving, setLeaving] = useState(false);
  const suggestions = useId();
  const ownId = me.value?.id ?? "";
  const isOwner = organisers[0]?.playerId === ownId;
  const dismiss = useAction((playerId: string) => set(playerId, true));
  const add = useAction(() => set(name.trim(), false).then(() => setName("")), { inline: true });

  if (isLeaving) {
    return (
      <Confirm
        title={t.stepDownTitle}
        action={t.stepDown}
        danger
        busy={dismiss.busy}
        onConfirm={() => dismiss.run(ownId)}
        onClose={() => setLeaving(false)}
      >
        <p>{t.stepDownText}</p>
      </Confirm>
    );
  }
  return (
    <Sheet title={t.organisers} onClose={onClose}>
      <div class="stack">
        <Rows>
          {organisers.map((each, place) => (
            <Row
              key={each.playerId}
              badge={<Icon name="shield" />}
              title={isolated(nameOf(each))}
              details={place === 0 && t.owner}
            >
              {each.playerId === ownId && organisers.length > 1 && (
                <Button onClick={() => setLeaving(true)}>{t.stepDown}</Button>
              )}
              {each.playerId !== ownId && isOwner && (
                <Button
                  kind="danger"
                  aria-label={`${t.dismiss}: ${nameOf(each)}`}
                  onClick={() => dismiss.run(each.playerId)}
                >
                  {t.dismiss}
                </Button>
              )}
            </Row>
          ))}
        </Rows>
        {isOwner && (
          <Form onSubmit={add.run}>
            <Field
              label={t.another}
              hint={t.anotherHint}
              error={add.error}
              list={suggestions}
              autocomplete="off"
              required
              value={name}
              onValue={setName}
            />
            <datalist id={suggestions}>
              {candidates.map((each) => each.name && <option key={each.name} value={each.name} />)}
            </datalist>
            <Button type="submit" kind="solid" busy={add.busy}>
              {t.makeOrganiser}
            </Button>
          </Form>
        )}
      </div>
    </Sheet>
  );
}
