import type { ReactNode } from "react";

export function Panel(props: {
  title: string;
  tools?: ReactNode;
  grow?: boolean;
  children?: ReactNode;
}) {
  return (
    <section className={props.grow ? "panel grow" : "panel"} aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.tools}
      </header>
      <div className="body">{props.children}</div>
    </section>
  );
}

/** Fills a view that has nothing to show. */
export function Empty(props: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <h2>{props.title}</h2>
      <div>{props.children}</div>
    </div>
  );
}

/** A small button. `label` is for those who do not see its sign. */
export function Tool(props: {
  label: string;
  onClick: () => void;
  disabled?: boolean;
  children: string;
}) {
  const { label, ...button } = props;
  return <button type="button" className="tool" aria-label={label} title={label} {...button} />;
}
