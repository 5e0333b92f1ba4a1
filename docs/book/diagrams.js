// Draws the page's diagrams. They are always drawn light: book.css darkens them with the charts.
/* global mermaid */
"use strict";

mermaid.initialize({ startOnLoad: false, theme: "neutral", fontFamily: "system-ui, sans-serif" });

mermaid.run().then(() => {
  // A diagram may shrink to fit, but only while its words can be read. After that it scrolls.
  for (const drawing of document.querySelectorAll("svg")) {
    if (drawing.matches(".mermaid > *")) {
      drawing.style.minWidth = `${0.7 * drawing.viewBox.baseVal.width}px`;
    }
  }
  // The drawings have moved whatever is below them.
  document.querySelector(":target")?.scrollIntoView();
});
