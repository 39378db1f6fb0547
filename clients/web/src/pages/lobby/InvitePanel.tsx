import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { publicUrl } from "../../api/login";
import { Button, toast } from "../../ui";
import { t } from "./messages";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The address that this player uses will suit their friends too, unless it is this computer's own. */
export function inviteUrl(path: string): URL {
  const base = (LOOPBACK.test(location.hostname) && publicUrl.value) || location.origin;
  return new URL(path, base);
}

interface Props {
  code: string;
  path?: string;
  title?: string;
}

export function InvitePanel({ code, path = `/join/${code}`, title = t.invite }: Props) {
  const { href: link, hostname } = inviteUrl(path);
  const field = useRef<HTMLInputElement>(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      toast(t.copied);
    } catch {
      // An address that is not secure has no clipboard, but may still copy what is selected.
      field.current?.select();
      if (document.execCommand("copy")) toast(t.copied);
    }
  }

  return (
    <section class="invite on-felt">
      <QrCode text={link} />
      <div class="invite-code">
        <h2>{title}</h2>
        <p>
          {t.code} <strong translate={false}>{code}</strong>
        </p>
      </div>
      <input ref={field} readOnly value={link} aria-label={t.link} />
      <div class="invite-ways">
        <Button icon="copy" onClick={copy}>
          {t.copy}
        </Button>
        {"share" in navigator && (
          // It fails when the player closes the browser's sheet, which needs no answer.
          <Button icon="share" onClick={() => navigator.share({ url: link }).catch(() => {})}>
            {t.share}
          </Button>
        )}
      </div>
      {LOOPBACK.test(hostname) && <p class="invite-note">{t.localOnly}</p>}
    </section>
  );
}

export function QrCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { border: 3 });
    const squares = data.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return { size, path: squares.join("") };
  }, [text]);
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t.qr}>
      <path d={path} />
    </svg>
  );
}
