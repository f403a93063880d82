import { useEffect } from "react";

const FIELDS = "input:not([type=checkbox], [type=range]), textarea, select";
const UNDOING = ["mod+z", "mod+shift+z", "mod+y"];

/** Takes the focus from a field, which commits what was typed there. */
export function leaveField(): void {
  const active = document.activeElement;
  if (active instanceof HTMLElement && active.matches(FIELDS)) active.blur();
}

/** Binds keys such as "delete" and "mod+shift+z". In a field, only saving is, and undoing if nothing is being typed. */
export function useKeys(bindings: Record<string, (() => unknown) | undefined>): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const modifiers = [
        (event.ctrlKey || event.metaKey) && "mod",
        event.shiftKey && "shift",
        event.altKey && "alt",
      ];
      const chord = [...modifiers, event.key.toLowerCase()].filter(Boolean).join("+");
      const action = bindings[chord];
      const typing = event.target instanceof Element && event.target.matches(FIELDS);
      const isClean =
        event.target instanceof Element && event.target.matches('[data-draft="false"]');
      const isTaken = typing && chord !== "mod+s" && !(isClean && UNDOING.includes(chord));
      if (!action || isTaken || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      leaveField();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
