// The server writes times in UTC. Show them, and filter by day, in the reader's own zone.

const format = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = format.format(new Date(time.dateTime));
}

const zone = document.querySelector("input[name=zone]");
if (zone instanceof HTMLInputElement) zone.value = format.resolvedOptions().timeZone;
