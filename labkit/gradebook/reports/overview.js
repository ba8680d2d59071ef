"use strict";
// A click on a column's heading sorts the table by it, and a second click reverses the order.

const headings = [...document.querySelectorAll("th:has(button)")];
const body = document.querySelector("tbody");

headings.forEach((heading, column) => heading.addEventListener("click", () => {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const compare = "numbers" in heading.dataset
    ? (first, second) => Number(first || -1) - Number(second || -1)
    : new Intl.Collator(undefined, { numeric: true }).compare;
  const text = (row) => row.cells[column].textContent;
  body.append(...[...body.rows].sort((first, second) => direction * compare(text(first), text(second))));
}));
