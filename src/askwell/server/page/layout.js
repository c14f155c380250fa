// Where a graph's nodes and arrows go. A node is {name, width}, and an edge is [source, target].

export const NODE_HEIGHT = 32;

const MARGIN = 14;
const ARROW_ROOM = 64;
const ROW = 46;

/** How far each node is from the start of its chain. An edge that closes a loop is passed over. */
function depths(nodes, edges) {
  const depth = new Map(nodes.map(({ name }) => [name, 0]));
  const kept = [];
  const reaches = (from, to) => from === to || kept.some(([a, b]) => a === from && reaches(b, to));
  for (const [source, target] of edges) if (!reaches(target, source)) kept.push([source, target]);
  for (const _ of nodes) {
    for (const [a, b] of kept) depth.set(b, Math.max(depth.get(b), depth.get(a) + 1));
  }
  return depth;
}

function framed(nodes, edges, bendOf) {
  const at = new Map(nodes.map((node) => [node.name, node]));
  const arrows = edges.map((edge) => ({
    edge,
    ...arrow(at.get(edge[0]), at.get(edge[1]), bendOf),
  }));
  const points = arrows.map(({ middle }) => middle);
  const xs = [
    ...nodes.flatMap(({ x, width }) => [x - width / 2, x + width / 2]),
    ...points.map(({ x }) => x),
  ];
  const ys = [
    ...nodes.flatMap(({ y }) => [y - NODE_HEIGHT / 2, y + NODE_HEIGHT / 2]),
    ...points.map(({ y }) => y),
  ];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  const [width, height] = [Math.max(...xs) + MARGIN - left, Math.max(...ys) + MARGIN - top];
  return { nodes, arrows, left, top, width, height };
}

/** Where the line from a node's centre towards a point leaves the node. */
function rim(node, towards) {
  const [dx, dy] = [towards.x - node.x, towards.y - node.y];
  const share = Math.min((node.width / 2 + 3) / Math.abs(dx), (NODE_HEIGHT / 2 + 3) / Math.abs(dy));
  return { x: node.x + dx * share, y: node.y + dy * share };
}

function arrow(source, target, bendOf) {
  if (source === target) {
    const [x, y] = [source.x, source.y - NODE_HEIGHT / 2];
    return { path: `M${x - 12} ${y}q12 -44 24 -3`, middle: { x, y: y - 24 } };
  }
  const pull = bendOf(source, target);
  const [from, to] = [rim(source, pull), rim(target, pull)];
  const middle = { x: (from.x + 2 * pull.x + to.x) / 4, y: (from.y + 2 * pull.y + to.y) / 4 };
  return { path: `M${from.x} ${from.y}Q${pull.x} ${pull.y} ${to.x} ${to.y}`, middle };
}

function layered(nodes, edges, across) {
  const depth = depths(nodes, edges);
  const layers = [];
  for (const node of nodes) (layers[depth.get(node.name)] ??= []).push(node);
  let reached = 0;
  const placed = layers.flatMap((layer) => {
    const widest = Math.max(...layer.map(({ width }) => width));
    const thickness = across ? widest : NODE_HEIGHT;
    const along = reached + thickness / 2;
    reached += thickness + ARROW_ROOM;
    return layer.map((node, place) => {
      const aside = (place - (layer.length - 1) / 2) * (across ? ROW : widest + 10);
      return { ...node, x: across ? along : aside, y: across ? aside : along };
    });
  });
  // An arrow that skips a layer or runs backwards swings round whatever lies between.
  return framed(placed, edges, (source, target) => {
    const steps = depth.get(target.name) - depth.get(source.name);
    const pull = { x: (source.x + target.x) / 2, y: (source.y + target.y) / 2 };
    const axis = across ? "y" : "x";
    const swing = steps === 1 ? 0 : (across ? 40 : 75) * Math.abs(steps) + 15;
    pull[axis] += swing * (pull[axis] > 0 === steps > 0 ? 1 : -1);
    return pull;
  });
}

/** Left to right, or top to bottom where that fits the room better. */
export function chain(nodes, edges, room) {
  const [across, down] = [layered(nodes, edges, true), layered(nodes, edges, false)];
  return across.width <= Math.max(room * 1.1, down.width) ? across : down;
}

/** Two facing arcs, with the arrows between them. */
export function ring(nodes, edges, room) {
  const half = Math.ceil(nodes.length / 2);
  const widest = Math.max(...nodes.map(({ width }) => width));
  const radius = Math.max(50, Math.min(room, 620) / 2 - widest - MARGIN);
  const placed = nodes.map((node, place) => {
    const row = (place % half) - (half - 1) / 2;
    const inner = radius * Math.sqrt(1 - (row / (half / 2 + 0.1)) ** 2);
    return {
      ...node,
      x: (place < half ? -1 : 1) * (inner + node.width / 2),
      y: row * (NODE_HEIGHT + 6),
    };
  });
  // Each arrow runs between the inner ends of its nodes, and so crosses no other node.
  const drawing = framed(placed, [], null);
  const tips = new Map(
    placed.map(({ name, x, y, width }) => [
      name,
      { x: x - (Math.sign(x) * (width - NODE_HEIGHT)) / 2, y, width: NODE_HEIGHT },
    ]),
  );
  const bendOf = (a, b) => ({
    x: a.x * b.x > 0 ? -a.x * 0.15 : 0,
    y: (a.y + b.y) / 2 + Math.sign(b.x - a.x) * 8,
  });
  const arrows = edges.map((edge) => ({
    edge,
    ...arrow(tips.get(edge[0]), tips.get(edge[1]), bendOf),
  }));
  return { ...drawing, arrows };
}
