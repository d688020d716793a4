import { Globe, Plug, ShieldCheck, SquareTerminal } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/bridge";
import type { Grant, Rule } from "../api/generated";
import { useLoad } from "../api/useLoad";
import { attempt } from "../ui/Alerts";
import { Button } from "../ui/Button";
import { Literal } from "../ui/Literal";
import { Empty, Entry, Group } from "../ui/layout";
import { Loading, ProblemNotice } from "../ui/Status";

const loadGrants = () => api.grants();

function describe({ kind, family, text }: Rule) {
  if (kind === "host") return { Icon: Globe, text, covers: "host" } as const;
  if (kind !== "mcp") return { Icon: SquareTerminal, text, covers: family ? "family" : "exact" } as const;
  return { Icon: Plug, text: family ? text.replace(/ \*$/, "") : text, covers: family ? "server" : "tool" } as const;
}

/** The commands, sites and MCP tools that need no asking, by project. */
export function Permissions() {
  const { t } = useTranslation();
  const [revoked, setRevoked] = useState<Grant>();
  const { value: grants, problem } = useLoad(loadGrants, revoked);
  if (problem) return <ProblemNotice problem={problem} />;
  if (!grants) return <Loading />;
  if (grants.length === 0) return <Empty icon={ShieldCheck} title={t("grants.none")} text={t("grants.noneText")} />;

  function entry(grant: Grant) {
    const { Icon, text, covers } = describe(grant.rule);
    return (
      <Entry
        key={JSON.stringify(grant)}
        icon={<Icon className="dim" />}
        title={<Literal text={text} />}
        detail={`${t(`grants.${covers}`)} · ${t(`mode.${grant.mode}`)}`}
        controls={
          <Button onClick={() => attempt(api.revoke(grant).then(() => setRevoked(grant)))}>{t("grants.revoke")}</Button>
        }
      />
    );
  }
  return (
    <>
      <p className="dim">{t("grants.text")}</p>
      {[...new Set(grants.map((grant) => grant.project))].map((project) => (
        <Group key={project} title={project}>
          {grants.filter((grant) => grant.project === project).map(entry)}
        </Group>
      ))}
    </>
  );
}
