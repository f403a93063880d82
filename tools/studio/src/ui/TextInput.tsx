// A field's text is committed by Enter or by leaving the field, as one step of undo. Until then it
// is a draft, which counts as unsaved work.

import { type KeyboardEvent, useEffect, useState } from "react";
import { useStore } from "../store/store";

interface Props {
  label: string;
  value: string;
  /** If this gives false, the text was refused, and stays in the field to be mended. */
  onCommit: (text: string) => unknown;
  /** False if the text is not meant for the file. */
  unsaved?: boolean;
  /** Enter leaves the focus in it, as in a list that is being filled. */
  stays?: boolean;
  placeholder?: string;
  multiline?: boolean;
  className?: string;
}

interface Draft {
  text: string;
  /** The value that it failed to replace. */
  refusedFor?: string;
}

const countDraft = (by: number) => useStore.setState(({ drafts }) => ({ drafts: drafts + by }));

/** A rename draws the inspector anew, with the field that the user was going to type in next. */
function keepFocus(next: EventTarget | null): void {
  const label = next instanceof Element && next.getAttribute("aria-label");
  if (!label) return;
  setTimeout(() => {
    if (next.isConnected || document.activeElement !== document.body) return;
    const selector = `${next.tagName}[aria-label="${CSS.escape(label)}"]`;
    document.querySelector<HTMLElement>(selector)?.focus();
  });
}

export function TextInput(props: Props) {
  const { label, value, onCommit, unsaved = true, multiline, stays, ...rest } = props;
  const [held, setDraft] = useState<Draft>();
  const draft = held && (held.refusedFor ?? value) === value ? held : undefined;
  const changed = draft !== undefined && draft.text !== value;
  useEffect(() => {
    if (!changed || !unsaved) return;
    countDraft(1);
    return () => countDraft(-1);
  }, [changed, unsaved]);

  const commit = (next: EventTarget | null) => {
    const text = multiline ? draft?.text : draft?.text.trim();
    const edits = changed && text !== undefined && text !== value;
    const refused = edits && onCommit(text) === false;
    setDraft(refused ? { text, refusedFor: value } : undefined);
    if (edits) keepFocus(next);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    // An input method takes both keys while it composes a word.
    if (event.nativeEvent.isComposing) return;
    // A note may be long, so Escape leaves it for Undo to take back.
    if (event.key === "Enter" && stays) commit(null);
    else if (event.key === (multiline ? "Escape" : "Enter")) event.currentTarget.blur();
    else if (event.key === "Escape") setDraft(undefined);
  };
  const Input = multiline ? "textarea" : "input";
  return (
    <Input
      aria-label={label}
      aria-invalid={draft?.refusedFor !== undefined}
      data-draft={changed}
      title={multiline ? undefined : value}
      spellCheck={multiline ?? false}
      value={draft?.text ?? value}
      onChange={(event) => setDraft({ text: event.target.value })}
      onBlur={(event) => commit(event.relatedTarget)}
      onKeyDown={onKeyDown}
      {...rest}
    />
  );
}
