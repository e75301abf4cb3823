// The answers to a practical. They do not depend on the engine, so they can be saved even if that fails.
/* exported setUpAnswers */

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

/**
 * @param {HTMLElement} section
 * @param {(message: ToWorker) => void} askWorker
 */
function setUpAnswers(section, askWorker) {
  const practical = section.dataset.practical ?? "";
  const student = element("#student", HTMLInputElement);
  const boxes = /** @type {Box[]} */ ([...section.querySelectorAll(".answer")]);
  let isAtRisk = false;

  /**
   * An answer is kept under its question, so it is still there in a page whose other questions have changed.
   * @param {Box} box
   * @returns {string}
   */
  function keyOf(box) {
    const question = box.dataset.question;
    const repeat = boxes.filter((other) => other.dataset.question === question).indexOf(box);
    return JSON.stringify(["petrilab", practical, question ?? null, repeat]);
  }

  /** @param {Box} box */
  function showReading(box) {
    if (box instanceof HTMLInputElement && box !== student) {
      askWorker({ kind: "read", id: box.getAttribute("aria-describedby") ?? "", text: box.value, question: box.dataset.question ?? "" });
    }
  }

  /**
   * A browser may refuse to keep anything, as it does inside some course sites.
   * @param {(storage: Storage) => void} use
   */
  function withStorage(use) {
    try {
      use(localStorage);
      say("#handed-in", "This browser keeps your answers as you type. When you have finished, save them as a file, and hand that in.");
    } catch {
      isAtRisk = true;
      say("#handed-in", "This browser cannot keep your answers. Save them as a file before you leave the page.");
    }
  }

  /**
   * @param {Storage} storage
   * @returns {string[]} The keys of all that is kept for this practical.
   */
  function keysIn(storage) {
    const start = JSON.stringify(["petrilab", practical]).replace(/]$/, ",");
    return Object.keys(storage).filter((key) => key.startsWith(start));
  }

  /** @param {Storage} storage */
  function showEarlier(storage) {
    const present = [student, ...boxes].map(keyOf);
    const earlier = keysIn(storage).filter((key) => !present.includes(key) && storage.getItem(key) !== "");
    const entries = earlier.flatMap((key) => [
      Object.assign(document.createElement("dt"), { textContent: JSON.parse(key)[2] }),
      Object.assign(document.createElement("dd"), { textContent: storage.getItem(key) }),
    ]);
    element("#earlier dl", HTMLElement).replaceChildren(...entries);
    element("#earlier", HTMLElement).hidden = earlier.length === 0;
  }

  function load() {
    withStorage((storage) => {
      for (const box of [student, ...boxes]) {
        box.value = storage.getItem(keyOf(box)) ?? "";
        showReading(box);
      }
      showEarlier(storage);
    });
  }

  /**
   * @param {string} lead
   * @param {(box: Box) => boolean} isListed
   * @returns {string} A sentence with the numbers of some questions, if there are any.
   */
  function listOf(lead, isListed) {
    const numbers = boxes.flatMap((box, i) => (isListed(box) ? [i + 1] : []));
    return numbers.length > 0 ? ` ${lead}: ${numbers.join(", ")}.` : "";
  }

  function handIn() {
    const name = student.value.trim();
    student.ariaInvalid = String(name === "");
    if (name === "") {
      say("#handed-in", "Type your name first. It goes in the file.");
      student.focus();
      return;
    }
    // This is the file of Answers in package practical.
    const answers = boxes.map((box) => ({ question: box.dataset.question, answer: box.value }));
    offerFile(`${practical} - ${name}.answers`, JSON.stringify({ "petrilab answers": 1, practical, student: name, answers }, null, 2));
    isAtRisk = false;
    const empty = listOf("These questions have no answer yet", (box) => box.value.trim() === "");
    const unclear = listOf("These have no clear number", (box) => box.matches(":has(+ .problem)"));
    say("#handed-in", `The file is among your downloads. Hand it in as your teacher has asked.${empty}${unclear}`);
  }

  function forget() {
    if (confirm("Clear your name and all your answers from this page? A file that you have saved will stay.")) {
      for (const box of [student, ...boxes]) {
        box.value = "";
      }
      withStorage((storage) => keysIn(storage).forEach((key) => storage.removeItem(key)));
      load();
    }
  }

  for (const box of [student, ...boxes]) {
    box.addEventListener("input", () => {
      box.ariaInvalid = null;
      withStorage((storage) => storage.setItem(keyOf(box), box.value));
      showReading(box);
    });
  }
  element("#hand-in", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    handIn();
  });
  element("#forget", HTMLButtonElement).addEventListener("click", forget);
  element("#to-questions", HTMLButtonElement).addEventListener("click", () => {
    section.scrollIntoView();
    element("#questions-heading", HTMLElement).focus();
  });
  addEventListener("storage", load); // the page is open in another tab too
  addEventListener("beforeunload", (event) => {
    if (isAtRisk && boxes.some((box) => box.value !== "")) {
      event.preventDefault();
    }
  });
  load();
}
