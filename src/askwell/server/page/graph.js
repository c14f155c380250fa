// A question's concepts as coloured nodes, and its transitions as dashed arrows.

import { svg } from "./dom.js";
import { chain, NODE_HEIGHT, ring } from "./layout.js";
import { conceptName, say, transitionName } from "./words.js";

// Concepts that often meet are kept far apart. One of the user's own takes a hue from its name.
const HUES = new Map(
  Object.entries({
    symptom: 65,
    disease: 15,
    medicine: 250,
    treatment: 185,
    surgery: 305,
    examine: 100,
    diet: 145,
    department: 340,
    cause: 280,
    definition: 205,
    diagnosis: 230,
    fee: 125,
    instruction: 160,
    interaction: 325,
    prevention: 170,
    recover: 135,
    risk: 290,
    sequela: 215,
    side_effect: 40,
    syndrome: 85,
  }),
);

export function tint(concept) {
  const own = [...concept].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 0);
  return { "--hue": HUES.get(concept) ?? own };
}

const ruler = document.createElement("canvas").getContext("2d");

function sized(name) {
  ruler.font = `600 14px ${getComputedStyle(document.body).fontFamily}`;
  return { name, width: Math.ceil(ruler.measureText(conceptName(name)).width) + 26 };
}

const arrowhead = (kind, size) =>
  svg(
    "marker",
    {
      id: `${kind}-head`,
      viewBox: "0 0 10 10",
      refX: 9,
      refY: 5,
      orient: "auto",
      markerUnits: "userSpaceOnUse",
      markerWidth: size,
      markerHeight: size,
    },
    svg("path", { d: "M0 0L10 5L0 10z", class: `head ${kind}` }),
  );

/** `whole`, if given, is the model's full graph, and is drawn faintly behind the question's. */
export function drawGraph({ concepts, transitions }, room, whole) {
  const asked = new Set(transitions.map(String));
  const possible = Object.entries(whole ?? {}).flatMap(([from, ends]) =>
    ends.map((to) => [from, to]),
  );
  const edges = [...possible.filter((edge) => !asked.has(String(edge))), ...transitions];
  const names = whole ? Object.keys(whole) : [...new Set([...transitions.flat(), ...concepts])];
  const { nodes, arrows, left, top, width, height } = (whole ? ring : chain)(
    names.map(sized),
    edges,
    room,
  );

  const drawArrow = ({ edge, path }) => {
    const kind = asked.has(String(edge)) ? "asked" : "possible";
    return svg("path", { d: path, class: `arrow ${kind}`, "marker-end": `url(#${kind}-head)` });
  };
  const drawNode = ({ name, x, y, width }) =>
    svg(
      "g",
      { class: `node ${concepts.includes(name) ? "tinted" : "possible"}`, style: tint(name) },
      [
        svg("rect", {
          x: x - width / 2,
          y: y - NODE_HEIGHT / 2,
          width,
          height: NODE_HEIGHT,
          rx: NODE_HEIGHT / 2,
        }),
        svg("text", { x, y }, conceptName(name)),
      ],
    );
  const spoken = transitions.length ? transitions.map(transitionName) : concepts.map(conceptName);
  return svg(
    "svg",
    {
      role: "img",
      "aria-label": `${say("graph")}: ${spoken.join("; ")}`,
      viewBox: [left, top, width, height].join(" "),
      width,
      height,
    },
    [
      svg("defs", {}, arrowhead("asked", 11), arrowhead("possible", 6)),
      arrows.map(drawArrow),
      nodes.map(drawNode),
    ],
  );
}
