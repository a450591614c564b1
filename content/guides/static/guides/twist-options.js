// Shows only the options of the game that is chosen. Disabled fields are not sent.
document.addEventListener("DOMContentLoaded", () => {
  const guide = document.getElementById("id_guide");
  if (!guide) return;
  const show = () => {
    for (const options of document.querySelectorAll("fieldset.options")) {
      options.hidden = options.disabled = !options.classList.contains(`for-guide-${guide.value}`);
    }
  };
  guide.addEventListener("change", show);
  show();
});
