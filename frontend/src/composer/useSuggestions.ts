import { type SyntheticEvent, useEffect, useId, useRef, useState } from "react";
import { api, problemOf } from "../api/bridge";
import type { Problem } from "../api/generated";
import { isComposing } from "../ui/keys";
import type { Command } from "./commands";
import { fileOffers, narrowed, type Offer, slashOffers } from "./offers";
import { type Trigger, triggerAt } from "./trigger";

interface Asking extends Trigger {
  field: HTMLTextAreaElement;
  text: string;
}

interface Answer {
  to: Asking;
  offers: Offer[];
  problem?: Problem;
}

async function answer(to: Asking, project: string): Promise<Answer> {
  const { sign, query } = to;
  try {
    if (sign === "/") return { to, offers: slashOffers(query, await api.skills(project)) };
    return { to, offers: fileOffers(query, await api.findFiles(project, query)) };
  } catch (error) {
    return { to, offers: (sign === "/" ? slashOffers : fileOffers)(query, []), problem: problemOf(error) };
  }
}

/** Replaces the trigger, and leaves the cursor after whatever has been typed since. */
function replace({ field, text, start, end }: Asking, replacement: string) {
  const typedSince = field.value.length - text.length;
  field.setSelectionRange(start, end);
  // Unlike setting the value, this can be undone.
  document.execCommand(replacement ? "insertText" : "delete", false, replacement);
  const cursor = start + replacement.length + typedSince;
  field.setSelectionRange(cursor, cursor);
}

interface Options {
  project?: string;
  text: string;
  onCommand(command: Command): void;
  /** Called for an Enter that waited for the list, which then had nothing to pick. */
  onEnter(): void;
}

export type Suggesting = ReturnType<typeof useSuggestions>;

/** The list that typing `@` or `/` opens, and the keys that work it. */
export function useSuggestions({ project, text, onCommand, onEnter }: Options) {
  const id = useId();
  const [asked, setAsked] = useState<Asking>();
  const [answered, setAnswered] = useState<Answer>();
  const [chosen, choose] = useState<string>();
  const dismissedAt = useRef<number>(undefined);
  const coming = useRef<Promise<Answer>>(undefined);
  const asking = project !== undefined && asked?.text === text ? asked : undefined;

  useEffect(() => {
    if (!asking || project === undefined) return setAnswered(undefined);
    const call = answer(asking, project);
    coming.current = call;
    void call.then((got) => coming.current === call && setAnswered(got));
    return () => {
      coming.current = undefined;
    };
  }, [asking, project]);

  const waiting = answered?.to !== asking;
  const known = asking && answered?.to.sign === asking.sign ? answered.offers : [];
  const offers = asking && waiting ? narrowed(known, asking.query) : known;
  const active = offers.find((offer) => offer.text === chosen) ?? offers[0];
  // A message may well start with a path, which is no reason for a list.
  const open = asking && (asking.sign === "@" || offers.length > 0) ? asking : undefined;
  const close = () => setAsked(undefined);

  function follow({ currentTarget: field }: SyntheticEvent<HTMLTextAreaElement>) {
    const { value, selectionStart, selectionEnd } = field;
    const trigger = selectionStart === selectionEnd ? triggerAt(value, selectionEnd) : undefined;
    if (trigger?.start !== dismissedAt.current) dismissedAt.current = undefined;
    if (!trigger || dismissedAt.current !== undefined) return close();
    if (asking?.text === value && asking.start === trigger.start && asking.query === trigger.query) return;
    setAsked({ ...trigger, field, text: value });
    choose(undefined);
  }

  function pick(offer: Offer, at = asking) {
    if (!at || document.activeElement !== at.field || !at.field.value.startsWith(at.text.slice(0, at.end))) return;
    replace(at, offer.command ? "" : `${offer.text} `);
    close();
    if (offer.command) onCommand(offer.command);
  }

  /** A key that comes before the answer waits for it, so that typing fast picks what typing slowly would. */
  function pickBest(enter: boolean) {
    void coming.current?.then(({ to, offers: [best] }) => {
      if (best) pick(best, to);
      else if (enter && to.field.value === to.text) onEnter();
    });
  }

  /** Reports whether the key was the list's. */
  function takeKey(event: KeyboardEvent): boolean {
    const { key } = event;
    if (!asking || isComposing(event) || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (key === "Escape" && (open || waiting)) {
      dismissedAt.current = asking.start;
      close();
    } else if (active && (key === "ArrowDown" || key === "ArrowUp")) {
      choose(offers.at((offers.indexOf(active) + (key === "ArrowDown" ? 1 : -1)) % offers.length)?.text);
    } else if (key !== "Enter" && key !== "Tab") return false;
    else if (waiting && chosen === undefined) pickBest(key === "Enter");
    else if (active) pick(active);
    else return false;
    event.preventDefault();
    return true;
  }

  const problem = waiting ? undefined : answered?.problem;
  const field = {
    "aria-autocomplete": "list" as const,
    "aria-controls": active && id,
    "aria-activedescendant": active && `${id}-${offers.indexOf(active)}`,
    // Moving the cursor can close the list, but only typing opens it.
    onSelect: asking && follow,
  };
  return { id, open, offers, active, waiting, problem, field, follow, close, choose, pick, takeKey };
}
