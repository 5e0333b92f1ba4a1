// Draws the page's diagrams. They are always drawn light: book.css darkens them with the charts.
/* global mermaid */
"use strict";

mermaid.initialize({
  startOnLoad: false,
  theme: "neutral",
  themeVariables: { lineColor: "#333" },
  fontFamily: "system-ui, sans-serif",
  flowchart: { rankSpacing: 24, nodeSpacing: 30, padding: 8 },
  sequence: { width: 90, height: 40, actorMargin: 20, diagramMarginX: 10, mirrorActors: false },
});

mermaid.run().then(() => {
  // A diagram may shrink to fit, but only while its words can be read. After that it scrolls.
  for (const drawing of document.querySelectorAll("svg")) {
    if (drawing.matches(".mermaid > *")) {
      drawing.style.minWidth = `${0.6 * drawing.viewBox.baseVal.width}px`;
    }
  }
  // The drawings have moved whatever is below them.
  document.querySelector(":target")?.scrollIntoView();
});
