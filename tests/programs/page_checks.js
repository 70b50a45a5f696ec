// Checks on the layout of an open page. Each gives a list of what is wrong.

function describe(element) {
  return `<${element.localName} class="${element.className}"> ${element.textContent.trim().slice(0, 40)}`;
}

// On a screen, a table may scroll inside its own box. Nothing else may be wider than the page or than its own box.
function overflows() {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const isScreen = matchMedia("screen").matches;
  const width = document.documentElement.clientWidth;
  const found = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
  for (const element of document.querySelectorAll("body *:not(svg *)")) {
    if (!element.checkVisibility()) continue;
    const box = element.getBoundingClientRect();
    const isInScroller = isScreen && element.parentElement.closest(".scrolls");
    if (!isInScroller && (box.right > width + 1 || box.left < -1)) found.push(`off the page: ${describe(element)}`);
    const mayScroll = isScreen && element.matches(".scrolls");
    if (!mayScroll && element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1) {
      found.push(`wider than its box: ${describe(element)}`);
    }
    if (!isScreen && getComputedStyle(element).overflowY != "visible" && element.scrollHeight > element.clientHeight + 1) {
      found.push(`taller than its box: ${describe(element)}`);
    }
  }
  return found.slice(0, 5);
}

// Whether the start of the element is on the screen, with nothing on top of it.
function isSeen(element) {
  const box = element.getClientRects()[0];
  return !!box && element.contains(document.elementFromPoint(box.left + Math.min(8, box.width / 2), box.top + 8));
}

// Scrolls the first table to its last cell. The name of that row and the heading of that column must still be seen.
function lostHeadings() {
  const box = document.querySelector(".scrolls");
  box.scrollIntoView();
  box.scrollTo(box.scrollWidth, box.scrollHeight);
  if (box.scrollLeft == 0 || box.scrollTop == 0) return ["the table does not scroll both ways"];
  const wanted = [box.querySelector("tbody tr:last-child th"), box.querySelector("thead th:last-child")];
  return wanted.filter(element => !isSeen(element)).map(describe);
}

function deadLinks() {
  return [...document.links].filter(link => !document.getElementById(link.hash.slice(1))).map(describe);
}
