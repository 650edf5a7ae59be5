const stories = [...document.querySelectorAll("article")];
const index = document.getElementById("index");
const nameOf = (story) => story.querySelector("h1").textContent;

// Picking a trope or a character marks its sentences.
function pick(control) {
  const story = control.closest("article"), text = story.querySelector(".text");
  const isOn = control.getAttribute("aria-pressed") === "false";
  for (const other of story.querySelectorAll("[aria-pressed]")) other.setAttribute("aria-pressed", isOn && other === control);
  const numbers = isOn ? (control.dataset.sentences.match(/\d+/g) ?? []).map(Number) : [];
  const sentences = text.querySelectorAll("span"), marked = new Set(numbers);
  sentences.forEach((sentence, number) => sentence.classList.toggle("marked", marked.has(number)));
  text.style.setProperty("--tint", control.closest("section").style.getPropertyValue("--tint"));
  const first = sentences[numbers[0]];
  if (first) scrollToSee(first, story.querySelector(".findings"));
}

function scrollToSee(sentence, findings) {
  const box = sentence.getBoundingClientRect(), panel = findings.getBoundingClientRect();
  const covered = panel.right > box.left ? panel.height : 0;
  if (box.top < covered || box.bottom > innerHeight) scrollBy(0, box.top - covered - (innerHeight - covered) / 4);
}

addEventListener("click", ({ target }) => target.closest("[aria-pressed]") && pick(target.closest("[aria-pressed]")));
addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("g") && pick(target));

// A batch opens on an index, and shows one story at a time.
const [chosen, typed] = index.querySelectorAll("select, input");
const entries = stories.map((story, number) => {
  const buttons = [...story.querySelectorAll("[data-trope]")].sort((a, b) => b.dataset.value - a.dataset.value);
  return { story, number, name: nameOf(story), tropes: new Map(buttons.map((one) => [one.dataset.trope, one])) };
});

function list() {
  const trope = chosen.value, part = typed.value.toLowerCase();
  const shown = entries.filter(({ name, tropes }) => name.toLowerCase().includes(part) && (!trope || tropes.has(trope)));
  if (trope) shown.sort((a, b) => b.tropes.get(trope).dataset.value - a.tropes.get(trope).dataset.value);
  index.querySelector("ol").replaceChildren(...shown.map(({ number, name, tropes }) => {
    const [row, link, summary] = ["li", "a", "small"].map((tag) => document.createElement(tag));
    const named = trope ? [tropes.get(trope)] : [...tropes.values()].slice(0, 5);
    Object.assign(link, { href: `#${number + 1}`, textContent: name });
    summary.textContent = named.map(({ dataset }) => `${dataset.trope} ${dataset.figure}`).join(" · ");
    row.append(link, summary);
    return row;
  }));
  index.querySelector("[role=status]").textContent = `${shown.length} of ${entries.length}`;
}

function route() {
  const open = entries.length === 1 ? entries[0] : entries[Number(location.hash.slice(1)) - 1];
  for (const entry of entries) entry.story.hidden = entry !== open;
  for (const note of document.querySelectorAll(".unread")) note.hidden = Boolean(open) && entries.length > 1;
  index.hidden = Boolean(open);
  document.getElementById("back").hidden = !open || entries.length === 1;
  document.title = `${open?.name ?? "Stories"} · Tropeline`;
  const control = open?.tropes.get(chosen.value);
  if (open) scrollTo(0, 0);
  if (control?.getAttribute("aria-pressed") === "false") pick(control);
}

const counts = new Map();
for (const { tropes } of entries) for (const trope of tropes.keys()) counts.set(trope, (counts.get(trope) ?? 0) + 1);
for (const trope of [...counts.keys()].sort()) chosen.add(new Option(`${trope} (${counts.get(trope)})`, trope));
chosen.closest("label").hidden = !counts.size;
index.addEventListener("input", list);
addEventListener("hashchange", route);
list();
route();
