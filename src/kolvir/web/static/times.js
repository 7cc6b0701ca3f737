// Dates in the reader's own time zone, and countdowns and waits by the server's clock.

const TIME = { hour: "numeric", minute: "2-digit" };
const DATE = { day: "numeric", month: "short", ...TIME };
let ahead = 0;

export async function askTheTime() {
  const asked = Date.now();
  const response = await fetch("/", { signal: AbortSignal.timeout?.(15_000) }).catch(() => null);
  const now = Number(response?.headers.get("x-kolvir-time"));
  if (!now) return;
  // The table read its clock at some moment of the wait, so only a gap beyond the wait is real.
  const gap = now - Math.min(Math.max(now, asked), Date.now());
  ahead = Math.abs(gap) > 1000 ? gap : 0;
  countDown();
}

export function showTimes() {
  for (const time of document.querySelectorAll("time[data-date]")) {
    const date = new Date(time.dateTime);
    const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    // Tonight's lines need no date.
    const isTonight = time.closest(".line") && date.toDateString() === new Date().toDateString();
    time.textContent = date.toLocaleString([], isTonight ? TIME : { ...DATE, year });
  }
  countDown();
}

function countDown() {
  for (const time of document.querySelectorAll("time[data-waited]")) {
    const minutes = Math.floor((Date.now() + ahead - Date.parse(time.dateTime)) / 60000);
    const hours = minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : "";
    time.textContent = minutes < 1 ? "just now" : `for ${hours}${minutes % 60} min`;
  }
  for (const time of document.querySelectorAll("time[data-countdown]")) {
    const seconds = Math.max(0, Math.ceil((Date.parse(time.dateTime) - Date.now() - ahead) / 1000));
    const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(seconds / unit));
    if (days > 1) time.textContent = `${days} days ${hours % 24} h`;
    else if (hours) time.textContent = `${hours} h ${minutes % 60} min`;
    else time.textContent = `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  }
}

setInterval(countDown, 1000);
