// Tells a screen reader what is new, so that it need not read a whole part again at each change.

const SPOKEN = [
  "#latest article > :not(details), #latest summary",
  "#reveal .verdict",
  "#news p",
  "#ask :is(hgroup > *, .waiting, .taken p)",
].join(", ");
const MOST_KEPT = 200;

const log = document.getElementById("spoken");
let said = [];

export function speakWhatIsNew() {
  const earlier = said;
  const heading = document.querySelector("#latest h2")?.textContent;
  said = [...document.querySelectorAll(SPOKEN)].map((each) => ({ heading, text: each.textContent }));
  for (const { text } of said) {
    const index = earlier.findIndex((each) => each.heading === heading && each.text === text);
    if (index >= 0) earlier.splice(index, 1);
    else log.append(Object.assign(document.createElement("p"), { textContent: text }));
  }
  while (log.childElementCount > MOST_KEPT) log.firstElementChild.remove();
}
