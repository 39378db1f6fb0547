import { installOffer } from "../../app/install";
import { Page, Panel } from "../../app/Page";
import { PreferenceFields } from "../../app/PreferenceFields";
import { canNotify } from "../../live/alerts";
import { NotificationSwitch } from "../../live/NotificationSwitch";
import { Button } from "../../ui";
import { t } from "./messages";

export default function SettingsPage() {
  const offer = installOffer.value;
  const install = () => {
    installOffer.value = undefined; // an offer can be used once
    offer?.prompt();
  };
  return (
    <Page title={t.settings}>
      <div>
        <h1>{t.settings}</h1>
        <p class="soft">{t.settingsText}</p>
      </div>
      <Panel>
        <PreferenceFields />
        {canNotify && <NotificationSwitch />}
      </Panel>
      {offer && (
        <Button kind="solid" icon="download" onClick={install}>
          {t.install}
        </Button>
      )}
      <p class="field-hint">{t.translated}</p>
    </Page>
  );
}
