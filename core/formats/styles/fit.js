// Find how far things must shrink to print well, by laying them out at the paper's width. The styles do the rest.
const PAGE = (245 * 96) / 25.4;

function shrink(element, property, least, fits, beside = () => "") {
  for (let size = 100; size >= least; size -= 2) {
    element.style.cssText = `${property}: ${size / 100}; ${beside(size / 100)}`;
    if (fits(size / 100)) return true;
  }
  return false;
}

const asPrinted = (size) => `width: ${180 / size}mm`;
for (const page of document.querySelectorAll(".one-page")) {
  shrink(page, "--fit", 60, (size) => page.offsetHeight * size <= PAGE + 1, asPrinted);
  for (const picture of page.querySelectorAll(".picture > div")) {
    shrink(picture, "--scale", 40, () => picture.scrollHeight <= picture.clientHeight + 1);
  }
  page.style.width = "";
}

// A book that runs a little over its last full page is set a little smaller. The allowance is for page breaks.
for (const book of document.querySelectorAll(".booklet")) {
  const pages = (size) => Math.ceil((book.offsetHeight * size) / (0.97 * PAGE));
  book.style.cssText = asPrinted(1);
  const atFullSize = pages(1);
  if (!shrink(book, "--fit", 88, (size) => pages(size) < atFullSize, asPrinted)) book.style.cssText = "";
  book.style.width = "";
}
