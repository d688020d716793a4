import { type ComponentType, createElement, type ReactNode, useEffect } from "react";
import { createStore, useStore } from "../api/store";
import { attempt } from "./Alerts";

/**
 * A component whose code is fetched when it is first drawn. Unlike React.lazy it appears as soon as it has
 * come: Suspense holds a fallback for 300 ms, many times as long as the fetch.
 */
export function deferred<Props extends object>(load: () => Promise<ComponentType<Props>>, fallback: ReactNode = null) {
  const loaded = createStore<ComponentType<Props> | undefined>(undefined);
  // biome-ignore lint/correctness/noComponentHookFactories: like React.lazy, it is called once, at the top of a module
  return function Deferred(props: Props) {
    const component = useStore(loaded);
    useEffect(() => attempt(load().then(loaded.set)), []);
    return component ? createElement(component, props) : fallback;
  };
}
