// The Enter that confirms Japanese or Chinese input must not submit the form.
// Safari has ended the composition by then, and tells it apart only by key code 229.

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});
