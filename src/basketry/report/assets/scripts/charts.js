// Plotly charts. The library is unpacked when the first chart comes into sight.

import { library } from "report/data.js";
import { element } from "report/elements.js";

export const [GREEN, MINT, GREY] = ["#17756a", "#a9d6cb", "#5b6b69"];

/** Plotly reads some HTML in its texts. */
const plain = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Text in lines of about `width` characters, cut with an ellipsis after `most` lines. */
export function wrapped(text, width = 36, most = 4) {
  const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{${width}}`, "gu")) ?? [];
  return lines.slice(0, most).map(plain).join("<br>") + (lines.length > most ? "…" : "");
}

/** `figure(width)` gives the traces and the layout. Call `redraw` on the result when they change. */
export function chart(label, figure, onClick) {
  const node = element("div.chart", { role: "img", ariaLabel: label });
  let isInSight = false;
  let drawnWidth = null;

  async function draw() {
    if (!isInSight || !node.clientWidth || drawnWidth === node.clientWidth) return;
    drawnWidth = node.clientWidth;
    await library("plotly");
    if (!node.isConnected) return;
    const { data, layout } = figure(node.clientWidth);
    await globalThis.Plotly.react(node, data, styled(layout, node.clientWidth), { displayModeBar: false });
    node.removeAllListeners("plotly_click");
    if (onClick) node.on("plotly_click", ({ points }) => onClick(points[0].customdata));
  }

  new ResizeObserver(draw).observe(node);
  new IntersectionObserver((entries) => {
    isInSight = entries.at(-1).isIntersecting;
    draw();
  }).observe(node);
  node.redraw = () => {
    drawnWidth = null;
    draw();
  };
  return node;
}

/** Nothing can be dragged or zoomed, so a swipe over a chart scrolls the page. */
function styled({ xaxis, yaxis, ...layout }, width) {
  const axis = { fixedrange: true, automargin: true, gridcolor: "#eceee9", zeroline: false, ticklabelstandoff: 5 };
  return {
    width,
    height: 280,
    dragmode: false,
    showlegend: false,
    margin: { l: 8, r: 8, t: 12, b: 8 },
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: GREY },
    hoverlabel: { bgcolor: "#fff", align: "left", font: { color: "#1c2b2a" } },
    xaxis: { ...axis, ...xaxis },
    yaxis: { ...axis, ...yaxis },
    ...layout,
  };
}
