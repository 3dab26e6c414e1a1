// Find how far things must shrink to print well, by laying them out at the paper's width. The styles do the rest.
const PAGE = (245 * 96) / 25.4;

function shrink(element, property, [most, least], fits, beside = () => "") {
  for (let size = most; size >= least; size -= 2) {
    element.style.cssText = `${property}: ${size / 100}; ${beside(size / 100)}`;
    if (fits(size / 100)) return true;
  }
  return false;
}

const asPrinted = (size) => `width: ${180 / size}mm`;
for (const page of document.querySelectorAll(".one-page")) {
  shrink(page, "--fit", [100, 60], (size) => page.offsetHeight * size <= PAGE + 1, asPrinted);
  for (const picture of page.querySelectorAll(".picture > div")) {
    const fits = () => picture.scrollHeight <= picture.clientHeight + 1 && picture.scrollWidth <= picture.clientWidth + 1;
    shrink(picture, "--scale", [120, 40], fits);
  }
  page.style.width = "";
}

// A book that runs a little over its last full page is set a little smaller. The allowance is for page breaks.
for (const book of document.querySelectorAll(".booklet")) {
  const pages = (size) => Math.ceil((book.offsetHeight * size) / PAGE / 0.97 - 0.03);
  book.style.cssText = asPrinted(1);
  const atFullSize = pages(1);
  if (!shrink(book, "--fit", [100, 86], (size) => pages(size) < atFullSize, asPrinted)) book.style.cssText = "";
  book.style.width = "";
}
