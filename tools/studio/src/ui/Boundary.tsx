import { Component, type ReactNode } from "react";
import { messageOf } from "../store/store";
import { Empty } from "./Panel";

/** Keeps a view that fails to draw from taking the page, and its unsaved work, with it. */
export class Boundary extends Component<
  { title: string; children: ReactNode },
  { failure?: string }
> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ failure: messageOf(error) });

  override render() {
    const { failure } = this.state;
    return failure === undefined ? (
      this.props.children
    ) : (
      <Empty title={this.props.title}>{failure}</Empty>
    );
  }
}
