// Only the browser knows where the site is hosted.
const inColabLine = document.querySelector("#colab span");
if (inColabLine) inColabLine.textContent = document.querySelector("#zip").href;

// On a narrow screen the theme's two menus open from labels, which a keyboard cannot reach.
for (const label of document.querySelectorAll(".nav-overlay-icon, .toc-overlay-icon")) {
  const toggle = document.getElementById(label.htmlFor);
  const menu = document.querySelector(toggle.id === "__toc" ? ".toc-drawer" : ".sidebar-drawer");
  Object.assign(label, { tabIndex: 0, role: "button", ariaLabel: toggle.ariaLabel });
  label.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle.checked = true;
    menu.querySelector("a").focus();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !toggle.checked || !label.offsetParent) return;
    toggle.checked = false;
    label.focus();
  });
}

// A student in another time zone also gets the due date by their own clock.
for (const time of document.querySelectorAll(".due time")) {
  const due = new Date(time.dateTime);
  const own = due.toLocaleString("sv", { dateStyle: "short", timeStyle: "short" }); // 2027-01-31 23:59
  if (!time.textContent.includes(own)) time.after(`, which is ${own} by your device's clock`);
}

// What scrolls sideways must be within the keyboard's reach.
const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});
document.querySelectorAll("article :is(pre, .formula, .html, .table-wrapper)").forEach((box) => widths.observe(box));
