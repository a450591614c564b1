// Adds "Show password" under a form's last password box. Signing up asks for it only once.
const template = document.querySelector("template#show-password");
const boxes = [...document.querySelectorAll("input[type=password]")];

if (template && boxes.length) {
  const choice = template.content.firstElementChild.cloneNode(true);
  const show = (shown) => boxes.forEach((box) => box.setAttribute("type", shown ? "text" : "password"));
  choice.addEventListener("change", (event) => show(event.target.checked));
  boxes.at(-1).after(choice);
  // A browser remembers what is sent from a text box, and would offer it to the next person.
  template.closest("form").addEventListener("submit", () => show(false));
}
