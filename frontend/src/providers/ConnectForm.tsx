import { type SubmitEvent, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { API, Provider } from "../api/generated";
import { useAction } from "../api/useAction";
import { Button } from "../ui/Button";
import { Input, Select } from "../ui/fields";
import { Link } from "../ui/Link";
import { ProblemNotice, Spinner } from "../ui/Status";
import styles from "./providers.module.css";

const protocols: Record<API, string> = {
  "openai-chat": "OpenAI Chat",
  "openai-responses": "OpenAI Responses",
  anthropic: "Anthropic",
  gemini: "Gemini",
  ollama: "Ollama",
};

interface Props {
  /** The provider whose key is wanted. Without one, the form takes a server's address. */
  provider?: Provider;
  onDone(): void;
  onCancel?(): void;
}

export function ConnectForm({ provider, onDone, onCancel }: Props) {
  const { t } = useTranslation();
  const id = useId();
  const [key, setKey] = useState("");
  const [baseUrl, setBaseUrl] = useState("");
  const [protocol, setProtocol] = useState<API>("openai-chat");
  const connecting = useAction();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const target = provider ? { id: provider.id } : { api: protocol, baseUrl: baseUrl.trim() };
    void connecting.run(() => api.connect({ ...target, key: key.trim() }).then(onDone));
  }

  return (
    <form className={styles.form} onSubmit={submit}>
      {!provider && (
        <div className={styles.pair}>
          <label htmlFor={`${id}address`}>{t("connect.address")}</label>
          <Input
            id={`${id}address`}
            autoFocus={Boolean(onCancel)}
            placeholder="http://127.0.0.1:8080/v1"
            value={baseUrl}
            onChange={(event) => setBaseUrl(event.target.value)}
          />
          <label htmlFor={`${id}protocol`}>{t("connect.protocol")}</label>
          <Select id={`${id}protocol`} value={protocol} onChange={(event) => setProtocol(event.target.value as API)}>
            {Object.entries(protocols).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </Select>
        </div>
      )}
      <div className={styles.pair}>
        <label htmlFor={`${id}key`}>{t(provider ? "connect.key" : "connect.optionalKey")}</label>
        <Input
          id={`${id}key`}
          type="password"
          autoFocus={Boolean(provider && onCancel)}
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
      </div>
      {provider?.keyPage && (
        <p className="dim small">
          <Link to={provider.keyPage}>{t("connect.makeKey", { provider: provider.label })}</Link>{" "}
          {t("connect.subscription")}
        </p>
      )}
      <ProblemNotice problem={connecting.problem} />
      <div className={styles.buttons}>
        <Button type="submit" look="primary" disabled={connecting.busy || (provider ? key : baseUrl).trim() === ""}>
          {t("connect.submit")}
        </Button>
        {onCancel && <Button onClick={onCancel}>{t("common.cancel")}</Button>}
        {connecting.busy && (
          <>
            <Spinner /> <span className="dim">{t("connect.testing")}</span>
          </>
        )}
      </div>
    </form>
  );
}
