// The view of the questions and the upload. Each of its buttons and forms says what it would save.

import { inTurn, post, typedAnswers } from "./saving.js";

/** Make a view's controls work. `reload()` shows it afresh. */
export function connectUpload(element, reload) {
  let isBusy = false; // until it is shown afresh, its controls stand for what is past

  async function send(saves) {
    if (isBusy) return;
    isBusy = true;
    isBusy = await inTurn("answer", () => post("answer", saves));
    if (isBusy) reload();
  }

  element.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-saves]");
    if (button && event.detail < 2) send(JSON.parse(button.dataset.saves));
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const [save] = JSON.parse(event.target.dataset.saves);
    const answers = typedAnswers(event.target);
    if (answers) send([{ ...save, answers }]);
  });
}
