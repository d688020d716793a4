import { Component, type ReactNode } from "react";
import { problemOf } from "../api/bridge";
import type { Problem } from "../api/generated";
import { ProblemNotice } from "./Status";

/** Confines a fault in drawing to its children, and shows the fallback or else the fault in their place. */
export class Boundary extends Component<{ fallback?: ReactNode; children: ReactNode }, { problem?: Problem }> {
  override state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown) {
    return { problem: problemOf(error) };
  }

  override render() {
    const { problem } = this.state;
    return problem ? (this.props.fallback ?? <ProblemNotice problem={problem} />) : this.props.children;
  }
}
