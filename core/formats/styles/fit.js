// Find how far each section that must print on one page has to shrink, by laying it out at the paper's width.
const MM = 96 / 25.4;
for (const section of document.querySelectorAll(".one-page")) {
  for (let fit = 1; fit > 0.6; fit -= 0.02) {
    section.style.cssText = `--fit: ${fit}; width: ${180 / fit}mm`;
    if (section.offsetHeight * fit <= 245 * MM) break;
  }
  section.style.width = "";
}
