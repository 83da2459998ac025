// Leads back to the table once it has been started again.
const EVERY = 2_000;
const { table, start } = document.getElementById("stopped").dataset;

async function look() {
  const page = await fetch(`${table}stop`).then((answer) => answer.ok && answer.text()).catch(() => "");
  if (page && !page.includes(start)) location.replace(table);
  else setTimeout(look, EVERY);
}

history.replaceState(null, "", table); // A reload then asks for the table, and does not send the form again.
setTimeout(look, EVERY);
