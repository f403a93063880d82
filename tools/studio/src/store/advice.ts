// The library tells how to mend a file's text. Where the studio has another way, this tells that.

const ADVICE: [RegExp, string][] = [
  [/write root: and under it the top node$/, "drag from the root's port to add a node"],
  [/add states:$/, "right-click the canvas to add one"],
  [/add to: STATE$/, "choose the state that it leads to"],
  [/leave out from to mean any state$/, "name a state, or draw it from any state"],
  [/write subtree: (.*)$/, 'add "$1" from the Subtrees of the menu'],
  [/put several under sequence:$/, "put them in a sequence"],
  [/add one, such as sequence: or wait: 1$/, "choose its kind"],
  [/write .*: \{.*: \.\.\.\} if it is a parameter$/, "rename or remove the key"],
  [/put .* beside .*, not under it$/, "clear that field"],
  [/put a space after the colon$/, "choose its kind"],
  [/add do: beside it$/, "drag from its port to add one"],
  [/add tree: NAME$/, "name one in its field"],
  [/put it in a sequence with them$/, "delete the edges, and put all in a sequence"],
];

export function studioAdvice(message: string): string {
  const found = ADVICE.find(([cure]) => cure.test(message));
  return found ? message.replace(...found) : message;
}
