const form = document.querySelector("form");
const radios = items.map((_, number) => form.elements[`item${number}`]);
const draft = `tropeline-study-${study}`;

// A browser may refuse storage to a local file. The form then works without a draft.
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    console.warn("Answers will not survive a reload.", error);
  }
}

function update() {
  const answers = radios.map((radio) => radio.value);
  const done = answers.filter(Boolean).length;
  form.querySelector("progress").value = done;
  form.querySelector("output").textContent = `${done} of ${items.length}`;
  withStorage((storage) => storage.setItem(draft, JSON.stringify(answers)));
}

form.onchange = update;

form.onreset = (event) => {
  if (confirm("Clear all your answers?")) setTimeout(update);
  else event.preventDefault();
};

// The browser only submits a complete form, and otherwise shows the first unanswered item.
form.onsubmit = (event) => {
  event.preventDefault();
  const answers = items.map((item, number) => ({ ...item, answer: radios[number].value }));
  const file = new Blob([JSON.stringify({ study, answers }, null, 1)], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "answers.json" }).click();
};

withStorage((storage) => {
  JSON.parse(storage.getItem(draft) ?? "[]").forEach((answer, number) => (radios[number].value = answer));
});
update();
