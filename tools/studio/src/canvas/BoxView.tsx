import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { memo } from "react";
import type { Box } from "./graph";

export type BoxNode = Node<{ box: Box }, "box">;

export const BoxView = memo(({ data: { box }, isConnectable }: NodeProps<BoxNode>) => {
  // Lines need both ports, even where none can be drawn from them.
  const port = (open = false) => ({
    isConnectable: open && isConnectable,
    className: open && isConnectable ? "port" : "port closed",
  });
  return (
    <div className={`box ${box.look}`} title={[box.text, box.note].filter(Boolean).join("\n\n")}>
      <Handle type="target" position={Position.Left} {...port(box.input)} />
      <div className="title">
        <span>{box.title}</span>
        {box.note && <i className="has-note" />}
        {box.badge && <span className="badge">{box.badge}</span>}
      </div>
      {box.text && <div className="text">{box.text}</div>}
      {!!box.hidden && (
        <span className="folded" title="Double-click to unfold">
          +{box.hidden}
        </span>
      )}
      <Handle type="source" position={Position.Right} {...port(box.output)} />
    </div>
  );
});
