// A control with `data-uploads` posts its file, if it has one, and the rest of its data to that address.
import { ask } from "./ask.js";
import { newKey } from "./commands.js";
import { complain, hush } from "./notices.js";

const PATIENCE = 3_600_000;

const doubts = new Map(); // The keys of uploads that may have arrived, so that one sent again counts once.
const described = (_name, value) => (value instanceof File ? [value.name, value.size] : value);

// Resolves to the answer's text.
export async function upload(address, fields) {
  const what = JSON.stringify([address, fields], described);
  const key = doubts.get(what) ?? newKey();
  const body = new FormData();
  for (const [name, value] of Object.entries({ key, ...fields })) body.append(name, value);
  document.body.classList.add("uploading");
  const { status, text } = await ask(address, { method: "POST", headers: { "X-CSRFToken": document.body.dataset.csrf }, body }, PATIENCE);
  document.body.classList.remove("uploading");
  if (!status || status >= 500) doubts.set(what, key);
  else doubts.clear();
  if (!status) throw new Error("The file did not get through. The table is out of reach, or the file is far too large.");
  if (status >= 500 && status !== 503) throw new Error(`Shadowtable failed with error ${status}.`);
  if (status >= 400) throw new Error(text);
  return text;
}

// Its files go end to end as one, because a server takes only so many at a time.
function folder(files) {
  const wanted = files.filter((each) => !/\/\.[^/]/.test(each.webkitRelativePath));
  const listing = wanted.map((each) => [each.webkitRelativePath, each.size]);
  return { file: new File(wanted, files[0].webkitRelativePath.split("/")[0]), listing: new File([JSON.stringify(listing)], "listing") };
}

async function send({ form, dataset: { uploads, withForm, ...fields } }, chosen) {
  if (withForm !== undefined) Object.assign(fields, Object.fromEntries(new FormData(form)));
  hush();
  try {
    const address = await upload(uploads, { ...fields, ...chosen });
    if (address) location.assign(address);
  } catch (problem) {
    complain(problem);
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.uploads || !target.files.length) return;
  send(target, target.webkitdirectory ? folder([...target.files]) : { file: target.files[0] });
  target.value = "";
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-uploads]");
  if (button) send(button, {});
});
